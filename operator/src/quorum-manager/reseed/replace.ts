// The steps after the point of no return. When one fails, the re-seed goes back to the old copy if it can.
import {
  Annotations,
  CLUSTER_IDS,
  DRBDResource,
  Finalizers,
  isBeingRemoved,
  isPaired,
  REPLACED_ANNOTATION,
} from '@site-recovery/api';
import { PersistentVolumeClaim } from '@site-recovery/kube';
import type { Site } from '../estate/site';
import { awaitSites, done, failed, RETRY_MS, waiting, type StepResult } from '../operations/step';
import { ensureNamespace } from '../pg-sync/standby-writes';
import { syncPercent } from '../protection/activate';
import { hasReached } from '../protection/run';
import { amendReseed, ordersFor } from '../witness/record';
import { changeRecord } from '../witness/store';
import { doubtAbout, isReplicating } from './admission';
import { forgetPods, isDown } from './nodes';
import { pairAgain, unlinkedButUsable } from './prepare';
import type { ReseedRun } from './run';

/** Why the re-seed no longer has the VM. */
function displacement(run: ReseedRun): StepResult | undefined {
  const { view, status, newCopy, failover } = run;
  const { request, record } = view;
  if (!record || !isReplicating(request) || request?.status?.resourceName !== status.resourceName)
    return failed('Unprotected', 'The VM was unprotected meanwhile.');
  if (record.reseeding && !run.hasRecord)
    return failed('Superseded', 'A later re-seed or rebuild took over.');
  const isNeeded = record.reseeding?.canGoBack && failover?.spec.acceptDataLoss;
  if (isNeeded && record.heldBy === failover.metadata.uid)
    return failed('OldCopyNeeded', `FailoverRequest ${failover.metadata.name} needs the old copy.`);
  return record.reseeding || newCopy
    ? undefined
    : failed('RecordChanged', 'The witness record no longer shows this re-seed. Create a new ReplicaReseed.');
}

/** For a step that changes a site. Each goes on only while the active copy is good. */
function obstacle(run: ReseedRun): StepResult | undefined {
  const { estate, view, sourceId } = run;
  const doubt = view.record?.owner === sourceId ? doubtAbout(estate, view, sourceId) : undefined;
  return (
    displacement(run) ?? awaitSites(estate, ...CLUSTER_IDS) ?? (doubt ? waiting(doubt, RETRY_MS) : undefined)
  );
}

/** Time may have passed since the last check. While the old copy is untouched, it can still be the way out. */
async function cancel(run: ReseedRun, old: DRBDResource): Promise<StepResult | undefined> {
  const { estate, view, sourceId, site, failover } = run;
  const { live, isLost } = estate.sites[sourceId];
  const why =
    (live || isLost ? doubtAbout(estate, view, sourceId) : undefined) ??
    (failover && `FailoverRequest ${failover.metadata.name} needs it.`) ??
    (site.live ? unlinkedButUsable(run) : undefined) ??
    (run.outOfTime && !site.live ? `${estate.nameOf(site.id)} cannot be reached.` : undefined);
  if (why === undefined) return undefined;
  if (site.live && old.metadata.annotations?.[REPLACED_ANNOTATION] !== undefined)
    await site.client.patch(DRBDResource, old, {
      metadata: { annotations: { [REPLACED_ANNOTATION]: null } },
    });
  await pairAgain(run);
  return failed('OldCopyNeeded', `The old copy stays as it was. ${why}`);
}

export async function releaseOldCopy(run: ReseedRun): Promise<StepResult> {
  const { site, oldCopy: old } = run;
  if (old && !isBeingRemoved(old)) {
    const hasVm = run.hasRecord && isReplicating(run.view.request);
    const stop = (hasVm ? await cancel(run, old) : undefined) ?? obstacle(run);
    return stop ?? giveUp(run, old);
  }
  const away = awaitSites(run.estate, site.id);
  if (away) return displacement(run) ?? away;
  return old ? hurry(run, old) : done;
}

/** Deletes a copy's DRBDResource in such a way that its node keeps the data. */
export async function giveUp(run: ReseedRun, copy: DRBDResource): Promise<StepResult> {
  const { client } = run.site;
  const annotations = { [REPLACED_ANNOTATION]: run.object.metadata.name };
  const { resourceVersion } = copy.metadata;
  const marked = await client.patch(DRBDResource, copy, { metadata: { annotations } }, { resourceVersion });
  // A failover changes the resource before it promotes there, so no late deletion can strike after one.
  const preconditions = { resourceVersion: marked.metadata.resourceVersion };
  await client.delete(DRBDResource, marked, { preconditions });
  return run.waitFor(marked, 'let go of its copy', 0);
}

/** A node that cannot answer is not waited for. It retires its copy when it finds the new one. */
export async function hurry(run: ReseedRun, old: DRBDResource): Promise<StepResult> {
  const { site } = run;
  const node = old.status?.placement?.nodeName;
  if (node !== undefined) {
    const down = isDown(site, node);
    if (down || run.outOfTime || run.heartbeats[site.id].pulse(node) === 'Silent')
      await site.client.removeFinalizer(DRBDResource, old, Finalizers.node);
    if (down) await forgetPods(site, old, node);
  }
  return run.waitFor(old, 'let go of its copy', RETRY_MS);
}

async function markClaims({ site, status, object }: ReseedRun): Promise<void> {
  const note = `ReplicaReseed ${object.metadata.name} replaced this copy, and the VM no longer uses this claim. Delete it once you have no use for what it holds.`;
  for (const name of status.leftBehind?.claims ?? []) {
    const claim = site.claims.get({ name, namespace: object.spec.virtualMachineRef.namespace });
    if (!claim) continue;
    await site.client.patch(PersistentVolumeClaim, claim, {
      metadata: { annotations: { [Annotations.stale]: note } },
    });
  }
}

export async function forgetPreviousCopy({ estate, view, status, uid }: ReseedRun): Promise<void> {
  await changeRecord(estate, view, (record, time) =>
    amendReseed(record, uid, { canGoBack: undefined }, time),
  );
  status.previousCopy = undefined;
}

export async function placeNewCopy(run: ReseedRun): Promise<StepResult> {
  const stop = obstacle(run);
  if (stop) return stop;
  const { estate, site, status, view, newCopy } = run;
  if (!newCopy) {
    const { copy } = run.plan();
    const spec = {
      ...copy.spec,
      ...(view.record && ordersFor(view.record, site.id)),
      pairing: status.pairing,
    };
    await ensureNamespace(estate.sites[run.sourceId], site, view.ref.namespace);
    return run.waitFor(await site.client.create(DRBDResource, { ...copy, spec }), 'find a node');
  }
  status.nodeName = newCopy.status?.placement?.nodeName;
  if (!status.nodeName) return run.waitFor(newCopy, 'find a node');
  if (status.nodeName === status.previousCopy?.nodeName) await forgetPreviousCopy(run);
  // Reserved is reported only once the node has put away whatever it had of an earlier copy.
  const isReady = hasReached(newCopy, 'Reserved') && !newCopy.status?.replica?.problem;
  return isReady ? done : run.waitFor(newCopy, 'take the new copy');
}

export async function instruct(
  site: Site,
  resource: DRBDResource,
  spec: Partial<DRBDResource['spec']>,
): Promise<void> {
  const { resourceVersion } = resource.metadata;
  await site.client.patch(DRBDResource, resource, { spec }, { resourceVersion });
}

/** The active copy learns first: a new number changes the link's secret, which shuts the old node out for good. */
export async function connect(run: ReseedRun): Promise<StepResult> {
  const stop = obstacle(run);
  if (stop) return stop;
  const { estate, site, source, newCopy, status } = run;
  const [here, there] = [newCopy?.status?.placement, source.status?.placement];
  if (!newCopy || !here || !there) return newCopyIsGone();
  if ((source.spec.pairing ?? 0) < (status.pairing ?? 0)) {
    const peer = { address: here.address, port: here.port };
    await instruct(estate.sites[run.sourceId], source, { peer, pairing: status.pairing });
    return run.waitFor(source, 'take its new peer');
  }
  if (newCopy.spec.state !== 'Up') {
    if (!hasReached(source, 'Up')) return run.waitFor(source, 'take its new peer');
    await instruct(site, newCopy, { peer: { address: there.address, port: there.port }, state: 'Up' });
  }
  return newCopy.status?.replica?.connection === 'Connected'
    ? done
    : run.waitFor(newCopy, `connect to ${there.address} port ${there.port}`);
}

function newCopyIsGone(): StepResult {
  return failed('NewCopyDeleted', 'The new copy’s DRBDResource was deleted. Create a new ReplicaReseed.');
}

export async function awaitSync(run: ReseedRun): Promise<StepResult> {
  const stop = displacement(run) ?? awaitSites(run.estate, ...CLUSTER_IDS);
  if (stop) return stop;
  const { status, newCopy, source, view } = run;
  if (!newCopy) return newCopyIsGone();
  const { replica, claimsReady } = newCopy.status ?? {};
  // A failover may have used the new copy already.
  if (view.record && (isPaired(view.record) || view.record.owner === run.site.id)) {
    status.syncPercent = 100;
    if (!claimsReady) return run.waitFor(newCopy, 'serve the standby’s claims');
    await markClaims(run);
    return done;
  }
  if (replica?.connection !== 'Connected' || replica.problem) return run.waitFor(newCopy, 'sync');
  const isCounting = source.status?.replica?.volumes?.some(({ replication }) => replication === 'SyncSource');
  if (isCounting) status.syncPercent = syncPercent(source);
  return waiting('The sync runs behind the VM, which is Degraded until it ends.');
}
