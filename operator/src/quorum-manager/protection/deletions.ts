// What a protected VM depends on, and was deleted past the guards or with its owner.
import {
  CLUSTER_IDS,
  isBeingRemoved,
  otherCluster,
  type ClusterId,
  type ProtectionRequestStatus,
} from '@site-recovery/api';
import { errorMessage, isConflict, type Logger } from '@site-recovery/kube';
import { sentence } from '../estate/text';
import { deletedClaims, retainDeletedClaims, successorName } from './deleted-claims';
import { recreateResources } from './deleted-resources';
import { keepOwned } from './owners';
import type { ProtectionRun } from './run';
import { isProtected } from './standing';

export interface Repairs {
  recreating: ProtectionRequestStatus['recreating'];
  /** Something failed, or is under way, and no watch will tell when to go on. */
  isUnfinished: boolean;
}

/** One repair that fails holds up neither another nor the request's own step. */
export async function repairDeletions(run: ProtectionRun, log: Logger): Promise<Repairs> {
  let { recreating } = run.request.status ?? {};
  let hasFailed = false;
  const repairs = [
    async () => void (recreating = await recreateResources(run)),
    () => retainDeletedClaims(run),
    () => keepOwned(run),
  ];
  for (const repair of repairs) {
    try {
      await repair();
    } catch (error) {
      hasFailed = true;
      if (!isConflict(error)) log.error({ problem: errorMessage(error) }, 'A repair failed; trying again');
    }
  }
  return { recreating, isUnfinished: hasFailed || recreating !== undefined };
}

function describeResource(
  run: ProtectionRun,
  id: ClusterId,
  { witness, recreating }: ProtectionRequestStatus,
): string[] {
  const { resource } = run.at(id);
  if ((resource && !resource.metadata.deletionTimestamp) || witness?.reseeding?.site === id) return [];
  const [here, there] = [id, otherCluster(id)].map((site) => run.estate.nameOf(site));
  const subject = `Its DRBDResource at ${here} has been deleted`;
  const recreation = recreating?.find(({ cluster }) => cluster === id);
  if (recreation?.problem !== undefined)
    return [
      `${subject}, and cannot be made again yet: ${sentence(recreation.problem)} DRBD runs on meanwhile. See the ProtectionZone’s status.`,
    ];
  if (recreation ?? (resource && !isBeingRemoved(resource))) return [`${subject}, and is being made again.`];
  return [
    witness?.owner === id
      ? `${subject}. Do not stop the VM: it may not start again there. Move it to ${there} by an unplanned failover, then re-seed its copy at ${here}.`
      : `${subject}, so it has no standby copy. Re-seed its copy at ${here}.`,
  ];
}

function describeClaims(run: ProtectionRun, id: ClusterId): string[] {
  const [here, there] = [id, otherCluster(id)].map((site) => run.estate.nameOf(site));
  return deletedClaims(run, id).map(({ name, volumeName }) => {
    const reseed =
      id === run.home
        ? `Fail the VM over to ${there}, then re-seed its copy at ${here}`
        : `Re-seed its copy at ${here}`;
    if (volumeName === undefined) return `Its claim ${name} at ${here} has been deleted. ${reseed}.`;
    const unprotect =
      id === run.home ? `; or unprotect it, which gives it that volume as ${successorName(run, name)}` : '';
    return `Its claim ${name} at ${here} is being deleted, and goes at the next drain or reboot of its node. Its volume ${volumeName} is retained. ${reseed}${unprotect}.`;
  });
}

/** For a request's status. */
export function describeDeletions(run: ProtectionRun, status: ProtectionRequestStatus): string[] | undefined {
  if (!isProtected({ ...run.request, status })) return undefined;
  const live = CLUSTER_IDS.filter((id) => run.estate.sites[id].live);
  const found = live.flatMap((id) => [...describeResource(run, id, status), ...describeClaims(run, id)]);
  if (found.length > 0) return found;
  // What was found at a site that is away still holds.
  return live.length < CLUSTER_IDS.length ? status.deleted : undefined;
}
