import {
  isPaired,
  kstatus,
  stampConditions,
  type ConditionUpdate,
  type ProtectionRequestStatus,
} from '@site-recovery/api';
import { now } from '../estate/text';
import { unreplicatedAt } from '../vm/volumes';
import { syncPercent } from './activate';
import { describeDeletions } from './deletions';
import { recoverability } from './recoverability';
import { isProtected } from './standing';
import type { ProtectionRun } from './run';

/** Completes a status with what follows from it: the message of a settled request, conditions and progress. */
export function summarise(run: ProtectionRun, status: ProtectionRequestStatus): ProtectionRequestStatus {
  const { witness, step, including } = status;
  const found = {
    unreplicated: strayDisks(run, status),
    deleted: describeDeletions(run, status),
    ...recoverability(run, status),
  };
  const updates = conditionsFor(run, { ...status, ...found });
  const percent = witness && (isPaired(witness) ? 100 : syncPercent(run.at(witness.owner).resource));
  return {
    ...status,
    ...found,
    diskChange: step ? including && status.message : status.diskChange,
    message: step ? status.message : updates[0]?.message,
    syncPercent: percent,
    observedGeneration: run.request.metadata.generation,
    conditions: stampConditions(run.request, updates, new Date()),
  };
}

/** Stored, because it matters most once the active site can no longer be asked. */
function strayDisks(
  run: ProtectionRun,
  status: ProtectionRequestStatus,
): ProtectionRequestStatus['unreplicated'] {
  const { witness, unreplicated, including, step } = status;
  if (!witness || !isProtected({ ...run.request, status })) return undefined;
  const at = run.at(witness.owner);
  if (!at.site.live || !at.vm || !at.resource) return unreplicated;
  // A disk that is being brought in counts until the standby could boot with it.
  const joining = step && including?.cluster === witness.owner ? (unreplicated?.disks ?? []) : [];
  const disks = [...new Set([...joining, ...unreplicatedAt(at)])];
  return disks.length > 0 ? { disks, since: unreplicated?.since ?? now() } : undefined;
}

function conditionsFor({ estate }: ProtectionRun, status: ProtectionRequestStatus): ConditionUpdate[] {
  const { phase, step, witness, failure = '', message = '' } = status;
  if (step) return kstatus('Reconciling', step.state, message);
  if (phase === 'Failed')
    return kstatus(
      'Stalled',
      'Failed',
      `${failure} The VM is as it was. Delete this request and create it again once that is mended.`,
    );
  if (!witness) return kstatus('Reconciling', 'Pending', message);
  const owner = estate.nameOf(witness.owner);
  if (status.deleted) return kstatus('Stalled', 'ObjectDeleted', status.deleted.join(' '));
  if (witness.awaiting) {
    return kstatus(
      'Reconciling',
      'Unconfirmed',
      `The witness record was rebuilt without ${estate.nameOf(witness.awaiting)}. It grants nothing until that site is back, or an administrator names the owner.`,
    );
  }
  if (status.unreplicated) {
    const mend =
      status.including?.failure === undefined
        ? 'List it in spec.includeDisks, which restarts the VM once, or take that change back.'
        : `Bringing it in failed: ${status.including.failure} Once that is mended, take it out of spec.includeDisks and list it again.`;
    const disks = status.unreplicated.disks.join(', ');
    return kstatus('Stalled', 'UnreplicatedDisk', `Its disk ${disks} is not replicated. ${mend}`);
  }
  if (status.obstacles) {
    const obstacles = status.obstacles.join('; ');
    return kstatus(
      'Stalled',
      'NotRecoverable',
      `It would not come up whole at the other site: ${obstacles}.`,
    );
  }
  if (status.diskChange !== undefined && isPaired(witness))
    return kstatus('Reconciling', 'GrowingDisk', status.diskChange);
  return isPaired(witness)
    ? kstatus('Ready', 'Protected', `Active at ${owner}; the other site holds every acknowledged write.`)
    : kstatus(
        'Reconciling',
        'Degraded',
        `Active at ${owner}; the other site’s copy has been behind since ${witness.unpairedSince ?? 'an unknown time'}.`,
      );
}
