// From the restart to Protected. The VM runs throughout, and nothing here has a deadline.
import { CLUSTER_IDS, isPaired, type DRBDResource } from '@site-recovery/api';
import { sentence } from '../estate/text';
import { awaitSites, done, RETRY_MS, waiting, type StepResult } from '../operations/step';
import { planStandby } from '../pg-sync/standby-plan';
import { isSwitched } from '../vm/disks';
import { obstaclesToRecovery } from './recoverability';
import type { ProtectionRun } from './run';

/** How much of the standby's copy is current, by the owner's count. Never 100 before the last byte. */
export function syncPercent(owner: DRBDResource | undefined): number | undefined {
  const states = owner?.status?.replica?.volumes;
  if (!owner || !states || states.some(({ outOfSyncBytes }) => outOfSyncBytes === undefined))
    return undefined;
  const total = owner.spec.volumes.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0);
  const behind = states.reduce((sum, { outOfSyncBytes = 0 }) => sum + outOfSyncBytes, 0);
  return Math.max(0, Math.floor(100 * (1 - behind / total)));
}

/** A standby is published last. So one that is there already, for a request that was adopted, proves the rest. */
function hasStandby(run: ProtectionRun): boolean {
  return isSwitched(run.at(run.replica).vm, run.resourceName);
}

export function awaitFirstSync(run: ProtectionRun): StepResult {
  const { record } = run.view;
  if ((record && isPaired(record)) || hasStandby(run)) return done;
  const away = awaitSites(run.estate, ...CLUSTER_IDS);
  if (away) return away;
  const troubled = CLUSTER_IDS.find((site) => run.resource(site).status?.replica?.problem);
  if (troubled) return run.waitFor(troubled, 'sync');
  const connected = run.resource(run.origin).status?.replica?.connection === 'Connected';
  return waiting(
    connected ? 'The first sync runs behind the VM.' : 'Waiting for the replication link to connect.',
  );
}

export function awaitBothCopies(run: ProtectionRun): StepResult {
  if (hasStandby(run)) return done;
  const behind = CLUSTER_IDS.find((site) => run.at(site).resource?.status?.replica?.usable !== 'Yes');
  return (
    awaitSites(run.estate, ...CLUSTER_IDS) ??
    (behind ? run.waitFor(behind, 'report its disks UpToDate') : done)
  );
}

/** The standby controller publishes the standby; this waits for it. */
export function awaitStandby(run: ProtectionRun): StepResult {
  const away = awaitSites(run.estate, ...CLUSTER_IDS);
  // With a standby in place, the loss of a site must not keep the VM from being recovered.
  if (away) return hasStandby(run) ? done : away;
  const plan = planStandby(run.view, run.estate.zone, run.replica);
  const obstacles = [
    ...new Set([...plan.obstacles, ...obstaclesToRecovery(run.estate, run.view, run.origin)]),
  ];
  if (hasStandby(run) && !plan.vm && obstacles.length === 0) return done;

  const cause = obstacles.length > 0 ? `: ${obstacles.join('; ')}` : '';
  // No watch shows that a standby was refused.
  return waiting(sentence(`Waiting for the standby at ${run.estate.nameOf(run.replica)}${cause}`), RETRY_MS);
}
