// The steps after the point of no return. One VM's failure holds up no other.
import { createHash } from 'node:crypto';
import {
  CLUSTER_IDS,
  DRBDResource,
  otherCluster,
  ReplicaReseed,
  vmKey,
  type RebuildVmStatus,
} from '@site-recovery/api';
import { fitName, Namespace } from '@site-recovery/kube';
import { listed } from '../estate/text';
import { forEachMember } from '../operations/members';
import { awaitSites, done, RETRY_MS, waiting, type StepResult } from '../operations/step';
import { planStandby } from '../pg-sync/standby-plan';
import { ensureNamespace } from '../pg-sync/standby-writes';
import { obstaclesToRecovery } from '../protection/recoverability';
import { doubtAbout, isReplicating } from '../reseed/admission';
import { resourceAt } from '../witness/store';
import type { RebuildRun } from './run';

/**
 * Changes every link's secret at the surviving site. Were the old cluster to come back, it could otherwise sync
 * with a VM that is still waiting for its turn.
 */
async function shutOutOldCluster({ estate, site, uid, status }: RebuildRun): Promise<void> {
  const survivor = otherCluster(site);
  for (const entry of status.vmStatuses ?? []) {
    const view = estate.view(entry);
    const [source, mark] = [resourceAt(view, survivor), view.record?.reseeding];
    if (!source || mark?.by !== uid || (source.spec.pairing ?? 0) >= mark.pairing) continue;
    if (doubtAbout(estate, view, survivor)) continue;
    const { resourceVersion } = source.metadata;
    const spec = { pairing: mark.pairing };
    await estate.sites[survivor].client.patch(DRBDResource, source, { spec }, { resourceVersion });
  }
}

async function notInstalled(run: RebuildRun): Promise<string | undefined> {
  const { estate, seen, object } = run;
  const site = estate.sites[run.site];
  if (seen.uid !== object.spec.clusterUID)
    return seen.replacementUID ? 'It is changing over.' : (seen.message ?? '');
  if (!seen.readyNodes) return seen.message ?? 'No node is ready yet.';
  if (!site.live) return site.problem;
  // Until the new kubeconfig has been tried, this client still leads to the old cluster.
  const answering = await site.client.get(Namespace, { name: 'kube-system' });
  return answering?.metadata.uid === object.spec.clusterUID ? undefined : 'Its kubeconfig is being tried.';
}

/** The zone controller does the installing, once it has seen this rebuild commit. */
export async function install(run: RebuildRun): Promise<StepResult> {
  const { estate, site } = run;
  await shutOutOldCluster(run);
  const why = await notInstalled(run);
  const wait =
    why === undefined
      ? awaitSites(estate, ...CLUSTER_IDS)
      : waiting(`Waiting for the zone to install itself at ${estate.nameOf(site)}. ${why}`, RETRY_MS);
  if (wait?.type === 'waiting') {
    if (!run.outOfTime) return wait;
    run.giveUp(wait.message ?? '');
    run.status.problem = wait.message;
    return done;
  }
  for (const namespace of new Set(run.entries('Pending').map((entry) => entry.namespace)))
    await ensureNamespace(estate.sites[otherCluster(site)], estate.sites[site], namespace);
  return done;
}

function reseedNameOf({ object, uid }: RebuildRun, entry: RebuildVmStatus): string {
  const digest = createHash('sha256')
    .update(`${uid}/${vmKey(entry)}`)
    .digest('hex');
  return entry.reseedName ?? fitName(`${object.metadata.name}-${entry.name}`, `-${digest.slice(0, 6)}`);
}

function follow(run: RebuildRun, entry: RebuildVmStatus): void {
  const { estate, reseeds } = run;
  const reseed = reseeds.get({ name: reseedNameOf(run, entry), namespace: estate.namespace });
  const { phase, message, nodeName, syncPercent } = reseed?.status ?? {};
  if (phase !== 'Completed' && !isReplicating(estate.view(entry).request)) {
    Object.assign(entry, { state: 'Skipped', message: 'It was unprotected meanwhile.' });
  } else if (reseed) {
    const ending = phase === 'Completed' ? 'Protected' : 'Failed';
    const state = reseed.status?.completedAt ? ending : 'Reseeding';
    Object.assign(entry, { state, reseedName: reseed.metadata.name, message, nodeName, syncPercent });
  } else if (entry.state === 'Reseeding') {
    Object.assign(entry, { state: 'Failed', message: 'Its ReplicaReseed was deleted.' });
  }
}

async function begin(run: RebuildRun, entry: RebuildVmStatus): Promise<void> {
  const { estate, object, uid, site } = run;
  const { apiVersion, kind, metadata } = object;
  const name = reseedNameOf(run, entry);
  await estate.client.create(ReplicaReseed, {
    metadata: {
      name,
      namespace: estate.namespace,
      ownerReferences: [{ apiVersion, kind, name: metadata.name, uid }],
    },
    spec: { virtualMachineRef: { name: entry.name, namespace: entry.namespace }, cluster: site },
  });
  Object.assign(entry, { state: 'Reseeding', reseedName: name });
}

export async function reseedAll(run: RebuildRun): Promise<StepResult> {
  // This step has no deadline, so only a successor can have cut its time short.
  if (run.outOfTime) run.giveUp('A later SiteRebuild took over.');
  for (const entry of run.entries('Pending', 'Reseeding')) follow(run, entry);
  run.countProgress();
  if (run.entries('Pending', 'Reseeding').length === 0) return done;
  const away = awaitSites(run.estate, ...CLUSTER_IDS);
  if (away) return away;

  await shutOutOldCluster(run);
  const room = run.object.spec.maxConcurrentReseeds - run.entries('Reseeding').length;
  for (const entry of run.entries('Pending').slice(0, Math.max(0, room))) await begin(run, entry);
  const queued = run.entries('Pending').length;
  return waiting(
    `Re-seeding ${listed(run.entries('Reseeding').map(vmKey))}${queued > 0 ? `; ${queued} more to come` : ''}.`,
  );
}

/** The standby controller publishes the standbys; this waits for them. */
export async function awaitStandbys(run: RebuildRun): Promise<StepResult> {
  const { estate, site } = run;
  const result = await forEachMember(run.entries('Protected'), (entry) => {
    const view = estate.view(entry);
    if (!isReplicating(view.request) || view.record?.owner === site) return undefined;
    const plan = planStandby(view, estate.zone, site);
    const obstacles = new Set([...plan.obstacles, ...obstaclesToRecovery(estate, view, otherCluster(site))]);
    const isPending = plan.vm !== undefined || plan.copies.length > 0;
    const wait = [...obstacles].join('; ') || (isPending ? 'its standby is being copied' : undefined);
    if (wait === undefined || !run.outOfTime) return wait;
    Object.assign(entry, { state: 'Failed', message: `Its disks are replicated, but ${wait}.` });
    return undefined;
  });
  run.countProgress();
  return result;
}
