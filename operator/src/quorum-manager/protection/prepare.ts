// The steps that ready both sites while the VM runs on, untouched.
import {
  CLUSTER_IDS,
  DRBDResource,
  Labels,
  otherCluster,
  replicaVolume,
  zoneCluster,
  type ClusterId,
  type PlacementConstraints,
  type VirtualMachine,
} from '@site-recovery/api';
import type { PersistentVolumeClaim } from '@site-recovery/kube';
import { needsSoleUse } from '../../common/claims';
import type { SiteView } from '../estate/estate';
import type { Site } from '../estate/site';
import { awaitSites, done, failed, type StepResult } from '../operations/step';
import { lacksDevices } from '../pg-sync/capacity';
import { ensureNamespace } from '../pg-sync/standby-writes';
import { traitsOf } from '../vm/traits';
import { isAnchor, volumesToReplicate } from '../vm/volumes';
import { ordersFor } from '../witness/record';
import { hasReached, type ProtectionRun } from './run';
import { sectorMismatch, withSectorBytes } from './sectors';

/** Gets a node, a port and minors at each site, and proves that the two can reach each other. */
export async function place(run: ProtectionRun): Promise<StepResult> {
  const away = awaitSites(run.estate, ...CLUSTER_IDS);
  if (away) return away;
  const { vm } = run.at(run.origin);
  if (!vm) return failed('UnknownVM', 'The VM was deleted.');
  for (const site of [run.origin, run.replica]) {
    if (!run.at(site).resource) await createResource(run, vm, site);
    // The origin's node comes first, since its pool decides the sector size that the other node must have.
    if (!run.resource(site).status?.placement) return run.waitFor(site, 'find a node');
  }
  for (const site of CLUSTER_IDS) {
    const placement = run.resource(site).status?.placement;
    if (placement)
      await run.instruct(otherCluster(site), { peer: { address: placement.address, port: placement.port } });
  }
  const cutOff = CLUSTER_IDS.find((site) => !run.resource(site).status?.replica?.peerReachable);
  return cutOff ? run.waitFor(cutOff, 'reach the other site’s DRBD port') : done;
}

async function createResource(run: ProtectionRun, vm: VirtualMachine, site: ClusterId): Promise<void> {
  const { estate, ref, resourceName } = run;
  const { record } = run.view;
  if (!record) throw new Error('status.witness has not been set');
  const origin = run.at(run.origin);
  const isOrigin = site === run.origin;
  const { storage, replicationCIDR } = zoneCluster(estate.zone, site);
  const { portRange, maxResyncRate } = estate.zone.spec;
  const volumes = isOrigin
    ? await volumesToReplicate(origin.site, vm)
    : run.resource(run.origin).spec.volumes.map((it) => replicaVolume(withSectorBytes(run, run.origin, it)));
  const constraints = constraintsOf(origin, vm, estate.sites[site]);

  if (!isOrigin) await ensureNamespace(origin.site, estate.sites[site], ref.namespace);
  await estate.sites[site].client.create(DRBDResource, {
    metadata: { ...ref, labels: { [Labels.zone]: estate.namespace, [Labels.resource]: resourceName } },
    spec: {
      zoneNamespace: estate.namespace,
      site,
      virtualMachineName: ref.name,
      resourceName,
      state: 'Reserved',
      volumes,
      constraints,
      storage,
      replicationCIDR,
      portRange,
      maxResyncRate,
      ...ordersFor(record, site),
    },
  });
}

function claimAt({ site, vm }: SiteView, name: string | undefined): PersistentVolumeClaim | undefined {
  return name === undefined ? undefined : site.claims.get({ name, namespace: vm?.metadata.namespace });
}

export function constraintsOf(origin: SiteView, vm: VirtualMachine, site: Site): PlacementConstraints {
  const { affinity, tolerations } = vm.spec.template.spec;
  const { nodeSelector, devices } = traitsOf(origin.site, vm);
  const runsOn = site === origin.site ? origin.instance?.status?.nodeName : undefined;
  const equipped =
    devices.length > 0 ? site.nodes.list().find((node) => !lacksDevices(node, devices)) : undefined;
  return {
    preferredNode: runsOn ?? equipped?.metadata.name,
    nodeSelector,
    nodeSelectorTerms:
      affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms,
    tolerations: tolerations?.map(({ key, operator, value, effect }) => ({ key, operator, value, effect })),
  };
}

/** Makes volumes and claims, and brings the replica up, so that the restart has as little as possible to wait for. */
export async function prepare(run: ProtectionRun): Promise<StepResult> {
  const away = awaitSites(run.estate, ...CLUSTER_IDS);
  if (away) return away;
  for (const site of CLUSTER_IDS) {
    if (run.resource(site).spec.state === 'Reserved') await run.instruct(site, { state: 'Prepared' });
  }
  const unready = CLUSTER_IDS.find((site) => {
    const resource = run.resource(site);
    return !resource.status?.claimsReady || !hasReached(resource, resource.spec.state);
  });
  if (unready) return run.waitFor(unready, 'prepare its volumes');

  // Such a claim gets its holder, and so its size, only once the VM has stopped.
  const claims = run
    .resource(run.origin)
    .spec.volumes.flatMap(({ backingClaimName }) => claimAt(run.at(run.origin), backingClaimName) ?? []);
  if (claims.some(needsSoleUse)) return claimsObstacle(run) ?? done;
  const unmeasured = await raiseReplica(run);
  if (unmeasured) return unmeasured;
  return hasReached(run.resource(run.replica), 'Up') ? done : run.waitFor(run.replica, 'bring DRBD up');
}

function claimsObstacle(run: ProtectionRun): StepResult | undefined {
  const { spec, status } = run.resource(run.origin);
  const problem = status?.replica?.problem;
  if (problem) return run.waitFor(run.origin, 'measure the VM’s disks', problem);
  return sectorMismatch(run, run.origin, spec.volumes);
}

/** Gives both sites the disks' measured sizes, and brings the replica up. Returns a wait until they are measured. */
export async function raiseReplica(run: ProtectionRun): Promise<StepResult | undefined> {
  if (run.resource(run.replica).spec.state === 'Up') return undefined;
  const obstacle = claimsObstacle(run);
  if (obstacle) return obstacle;
  const { spec, status } = run.resource(run.origin);
  const volumes = spec.volumes.flatMap((declared) => {
    const volume = withSectorBytes(run, run.origin, declared);
    if (isAnchor(volume)) return [volume];
    const sizeBytes = status?.replica?.volumes?.find(({ number }) => number === volume.number)?.backingBytes;
    return sizeBytes === undefined ? [] : [{ ...volume, sizeBytes }];
  });
  if (volumes.length < spec.volumes.length) return run.waitFor(run.origin, 'measure the VM’s disks');
  await run.instruct(run.origin, { volumes });
  await run.instruct(run.replica, { volumes: volumes.map(replicaVolume), state: 'Up' });
  return undefined;
}
