// The steps before the point of no return. They change nothing but the witness record.
import { CLUSTER_IDS, mayBeOnlyCopy, resolveCluster, vmKey } from '@site-recovery/api';
import type { Estate, VmView } from '../estate/estate';
import { awaitSites, done, failed, RETRY_MS, waiting, type StepResult } from '../operations/step';
import { copiesDiffer } from '../verification/differences';
import { callOffReseed, giveUpCopy, touch } from '../witness/record';
import { changeRecord, resourceAt } from '../witness/store';
import { doubtAbout, objectionTo } from './admission';
import { blankVolumes, isDown } from './nodes';
import type { ReseedRun } from './run';

/** The failover or the drill that is using the VM's standby copy. */
export function rivalOf(estate: Estate, { ref }: VmView): string | undefined {
  const group = estate.groupOf(ref)?.metadata.name ?? '';
  const rival =
    estate.failovers.byIndex('openForVm', vmKey(ref))[0] ??
    estate.failovers.byIndex('openInGroup', group)[0] ??
    estate.drills.byIndex('group', group).find(({ status }) => status?.startedAt && !status.completedAt);
  return rival && `${rival.kind} ${rival.metadata.name}`;
}

/** Above every number that either site has been given, or is about to be. */
export function nextPairing(view: VmView): number {
  const used = CLUSTER_IDS.map((site) => resourceAt(view, site)?.spec.pairing ?? 0);
  return Math.max(...used, view.record?.reseeding?.pairing ?? 0) + 1;
}

export function check(run: ReseedRun): StepResult {
  const { estate, object, status, view } = run;
  const objection = objectionTo(estate, object);
  if (objection) return failed(objection.reason, objection.message);
  status.cluster = resolveCluster(estate.zone, object.spec.cluster);
  status.resourceName = view.request?.status?.resourceName;
  const { site, oldCopy } = run;
  const there = estate.nameOf(site.id);
  const refuse = (reason: string, message: string): StepResult =>
    run.outOfTime ? failed(reason, message) : waiting(message, RETRY_MS);

  const doubt = doubtAbout(estate, view, run.sourceId);
  if (doubt) {
    const message = `${doubt} So the copy at ${there} may be the only good one. Mend that, or fail the VM over.`;
    const isCertain = estate.sites[run.sourceId].live || estate.sites[run.sourceId].isLost;
    return isCertain ? failed('OnlyGoodCopy', message) : waiting(message, RETRY_MS);
  }
  const away = awaitSites(estate, site.id);
  if (away) return away;
  if (view.record?.awaiting)
    return refuse(
      'Unconfirmed',
      'The witness record was rebuilt without one site. Name the VM’s owner first.',
    );
  if (view.request?.status?.including && view.request.status.step)
    return refuse('AddingDisks', 'Disks are being added to the VM. Let that end first.');
  if (view.at[site.id].resource && !oldCopy)
    return refuse('NameTaken', `A DRBDResource of an earlier protection is still at ${there}. Delete it.`);

  const { nodeName } = object.spec;
  if (nodeName !== undefined && !site.nodes.get(nodeName)) {
    return failed(
      'UnknownNode',
      `spec.nodeName: ${there} has no node ${nodeName}. Name one of its DRBDNodes, or none.`,
    );
  }
  const unlinked = unlinkedButUsable(run);
  if (unlinked) return refuse('LinkDown', unlinked);
  noteOldCopy(run);
  const { problem, admits } = run.plan();
  if (problem) return refuse('NoNodeFits', problem);
  const oldNode = status.previousCopy?.nodeName;
  if (oldNode === undefined || !admits(oldNode) || object.spec.acceptDataLoss) return done;
  return failed(
    'SameNode',
    `The new copy would replace a usable one on ${oldNode}, and nothing could be booted if the active site were lost before it had synced. Make room on another node, or set acceptDataLoss.`,
  );
}

/** With the link down, a new copy may never fill, and the old one is all that would outlive the active site. */
export function unlinkedButUsable({ oldCopy, object, site, heartbeats }: ReseedRun): string | undefined {
  const { placement, replica } = oldCopy?.status ?? {};
  if (!placement || !replica || object.spec.acceptDataLoss) return undefined;
  const { nodeName } = placement;
  if (isDown(site, nodeName) || heartbeats[site.id].pulse(nodeName) === 'Silent') return undefined;
  return (replica.usable ?? 'No') === 'No' || replica.connection === 'Connected'
    ? undefined
    : `The copy on ${nodeName} has no link to the active site, and is the only one that could be booted if that were lost. Restore the link, or set acceptDataLoss to replace it regardless.`;
}

function noteOldCopy({ status, oldCopy, view, site, predecessor }: ReseedRun): void {
  const { placement, replica } = oldCopy?.status ?? {};
  status.previousNode = placement?.nodeName;
  const claims = oldCopy?.spec.volumes.flatMap(({ backingClaimName }) => backingClaimName ?? []) ?? [];
  const snapshots = (replica?.snapshots ?? []).filter(mayBeOnlyCopy).map(({ name }) => name);
  status.leftBehind = claims.length + snapshots.length > 0 ? { claims, snapshots } : undefined;

  if (!oldCopy || !placement || (replica?.usable ?? 'No') === 'No') {
    status.previousCopy = predecessor?.status?.previousCopy;
    return;
  }
  const { peer, constraints, volumes: old } = oldCopy.spec;
  const volumes = blankVolumes(oldCopy).map((volume, at) => ({
    ...volume,
    backingClaimName: old[at]?.backingClaimName,
  }));
  const isWorthHaving = !copiesDiffer(view) && !isDown(site, placement.nodeName);
  status.previousCopy = isWorthHaving
    ? { nodeName: placement.nodeName, peer, constraints, volumes }
    : undefined;
}

/**
 * Has the active site read its disks afresh, and then gives the standby's copy up in the record. A failover's hold
 * and an unprotect change that same object, so exactly one of them goes first.
 */
export async function unpair(run: ReseedRun): Promise<StepResult> {
  const { estate, status, uid } = run;
  const checked = check(run);
  if (checked.type !== 'done') return checked;
  const { view } = run;
  if (status.witnessRevision === undefined) {
    await changeRecord(estate, view, touch);
    status.witnessRevision = run.view.record?.revision;
    return run.waitFor(run.source, 'read its disks afresh', 0);
  }
  if ((run.source.status?.replica?.observedRevision ?? 0) < status.witnessRevision)
    return run.waitFor(run.source, 'read its disks afresh');

  const reseeding = {
    site: run.site.id,
    by: uid,
    pairing: nextPairing(view),
    canGoBack: status.previousCopy && true,
  };
  await changeRecord(estate, view, (record, time) => giveUpCopy(record, reseeding, time));
  const stored = run.view.record?.reseeding;
  if (stored?.by !== uid)
    return waiting('Waiting for another operation to let go of the VM’s witness record.');
  status.pairing = stored.pairing;
  return done;
}

export async function pairAgain({ estate, view, uid }: ReseedRun): Promise<StepResult> {
  if (view.record?.reseeding?.by === uid)
    await changeRecord(estate, view, (record, time) => callOffReseed(record, uid, time));
  return done;
}
