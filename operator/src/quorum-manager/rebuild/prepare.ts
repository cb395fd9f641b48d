// The steps before the point of no return. They change nothing but the witness records.
import { Annotations, otherCluster, resolveCluster, vmKey, type RebuildVmStatus } from '@site-recovery/api';
import type { VmView } from '../estate/estate';
import { listed } from '../estate/text';
import { forEachMember } from '../operations/members';
import { awaitSites, done, failed, RETRY_MS, waiting, type StepResult } from '../operations/step';
import { doubtAbout, isReplicating, unknownCluster } from '../reseed/admission';
import { nextPairing } from '../reseed/prepare';
import { callOffReseed, giveUpCopy } from '../witness/record';
import { changeRecord, resourceAt } from '../witness/store';
import type { RebuildRun } from './run';

/** The zone controller judges the cluster, and may need a moment to see a Secret that has just changed. */
function checkCluster(run: RebuildRun): StepResult | undefined {
  const { uid, replacementUID, message } = run.seen;
  const { clusterUID } = run.object.spec;
  const name = run.estate.nameOf(run.site);
  if (clusterUID === replacementUID) return undefined;
  if (clusterUID === uid && replacementUID === undefined) return awaitSites(run.estate, run.site);
  const why = replacementUID
    ? `spec.clusterUID: the Secret of ${name} leads to the cluster ${replacementUID}. If that is the one you mean, name it in a new SiteRebuild.`
    : `The zone sees no new, empty cluster for ${name}. ${message ?? 'Its Secret leads to the cluster that the zone was installed on. Put the new cluster’s kubeconfig in it.'}`;
  return run.outOfTime || replacementUID ? failed('WrongCluster', why) : waiting(why);
}

/** For a cluster that is the zone's already, a rebuild takes up what an earlier one left undone. */
function lacksCopy({ site, seen, object }: RebuildRun, view: VmView): boolean {
  const isNew = seen.uid !== object.spec.clusterUID;
  return isNew || !resourceAt(view, site) || view.record?.reseeding?.site === site;
}

/** A sync that is running at this very cluster is not begun again. */
function entryFor({ site, seen, object, reseeds }: RebuildRun, view: VmView): RebuildVmStatus {
  const isSyncing =
    seen.uid === object.spec.clusterUID &&
    resourceAt(view, site)?.status?.replica?.connection === 'Connected';
  const running = reseeds
    .byIndex('openForVm', vmKey(view.ref))
    .find(({ metadata }) => metadata.uid === view.record?.reseeding?.by);
  return isSyncing && running
    ? { ...view.ref, state: 'Reseeding', reseedName: running.metadata.name }
    : { ...view.ref, state: 'Pending' };
}

function checkVms({ estate, site }: RebuildRun, views: VmView[]): StepResult | undefined {
  const survivor = otherCluster(site);
  const [lost, there] = [estate.nameOf(site), estate.nameOf(survivor)];
  const named = (test: (view: VmView) => unknown): string =>
    listed(views.filter(test).map(({ ref }) => vmKey(ref)));

  const stranded = named(({ record }) => record?.owner === site);
  if (stranded) {
    return failed(
      'VMsStillThere',
      `These VMs still belong to ${lost}: ${stranded}. Move them to ${there} by an unplanned failover. For one that cannot be recovered, delete its ProtectionRequest and annotate it with ${Annotations.abandonSites}=${site}.`,
    );
  }
  const unconfirmed = named(({ record }) => record?.awaiting);
  if (unconfirmed) {
    return failed(
      'Unconfirmed',
      `The witness records of ${unconfirmed} were rebuilt without one site. Annotate their ProtectionRequests with ${Annotations.confirmOwner}=${survivor}.`,
    );
  }
  const doubts = views.flatMap((view) => {
    const doubt = isReplicating(view.request) ? doubtAbout(estate, view, survivor) : undefined;
    return doubt ? [`${vmKey(view.ref)}: ${doubt}`] : [];
  });
  return doubts.length === 0
    ? undefined
    : waiting(
        `${listed(doubts, ' ')} The old cluster may hold the only good copy. Mend that, or unprotect the VM.`,
        RETRY_MS,
      );
}

export function check(run: RebuildRun): StepResult {
  const { estate, object, status } = run;
  status.cluster = resolveCluster(estate.zone, object.spec.cluster);
  if (!status.cluster) return failed('UnknownCluster', unknownCluster(estate, object.spec.cluster).message);
  const unfit = checkCluster(run) ?? awaitSites(estate, otherCluster(run.site));
  if (unfit) return unfit;

  const views = estate.requests
    .list()
    .filter((request) => request.status?.witness)
    .map(({ spec }) => estate.view(spec.virtualMachineRef))
    .filter((view) => lacksCopy(run, view))
    .sort((a, b) => vmKey(a.ref).localeCompare(vmKey(b.ref)));
  const refusal = checkVms(run, views);
  if (refusal) return refusal;
  if (views.length === 0 && run.seen.uid === object.spec.clusterUID) {
    return failed(
      'NothingToRebuild',
      `${estate.nameOf(run.site)} is the cluster that the zone is installed on, and has a copy of every VM. To replace one copy, create a ReplicaReseed.`,
    );
  }
  status.previousClusterUID = run.seen.uid;
  status.vmStatuses = views
    .filter(({ request }) => isReplicating(request))
    .map((view) => entryFor(run, view));
  run.countProgress();
  return done;
}

/** With every record marked, no failover can give the old cluster a VM while the zone leaves it. */
export async function unpair(run: RebuildRun): Promise<StepResult> {
  const { estate, site, uid } = run;
  const checked = check(run);
  if (checked.type !== 'done') return checked;
  return forEachMember(run.entries('Pending'), async (entry) => {
    const view = estate.view(entry);
    const reseeding = { site, by: uid, pairing: nextPairing(view) };
    await changeRecord(estate, view, (record, time) => giveUpCopy(record, reseeding, time));
    return estate.view(entry).record?.reseeding?.by === uid
      ? undefined
      : 'another operation has its witness record';
  });
}

export async function pairAgain({ estate, uid }: RebuildRun): Promise<StepResult> {
  for (const { spec, status } of estate.requests.list()) {
    if (status?.witness?.reseeding?.by !== uid) continue;
    await changeRecord(estate, estate.view(spec.virtualMachineRef), (record, time) =>
      callOffReseed(record, uid, time),
    );
  }
  return done;
}
