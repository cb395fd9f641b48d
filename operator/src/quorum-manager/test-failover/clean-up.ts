// Removes what one drill made at a site. It needs only the drill's uid, so it also works after the drill has gone.
import { drillNodes, DrillSnapshot, Labels, VirtualMachine } from '@site-recovery/api';
import {
  Namespace,
  PersistentVolume,
  VolumeSnapshot,
  VolumeSnapshotContent,
  type KubeObject,
} from '@site-recovery/kube';
import type { Site } from '../estate/site';
import { listed } from '../estate/text';
import type { Wait } from '../operations/members';
import { HALTED, isHalted } from '../vm/run-state';
import { TEST_NAMESPACE_LABEL } from './shared';

const isOf = (uid: string, { metadata }: KubeObject): boolean => metadata.labels?.[Labels.drill] === uid;

/** Takes the next steps, and says what it then waits for. */
export async function cleanUp(site: Site, uid: string, namespaceUid = uid): Promise<Wait> {
  const [namespace] = site.drillNamespaces.byIndex('drill', namespaceUid);
  await callOffHold(site, uid);
  if (namespace) return removeNamespace(site, namespace);

  const [snapshot] = site.drillSnapshots.byIndex('drill', uid);
  if (!snapshot) return undefined;
  const wait =
    (await removeVolumes(site, uid, snapshot)) ??
    (await removeThinSnapshots(site, snapshot)) ??
    (await removeVolumeSnapshots(site, uid, snapshot));
  if (!wait) await site.client.delete(DrillSnapshot, snapshot);
  return wait;
}

/** Opens any gate that is closed, and keeps a late agent from pausing writes for a drill that has ended. */
export async function callOffHold(site: Site, uid: string): Promise<void> {
  const [snapshot] = site.drillSnapshots.byIndex('drill', uid);
  if (snapshot && drillNodes(snapshot).some(({ report }) => report?.state !== 'Taken'))
    await orderRemoval(site, snapshot);
}

/** One drill's, or with no uid every drill's. Says whether any was running. */
export async function haltCopies(site: Site, uid: string | undefined, namespace: string): Promise<boolean> {
  const running = site.vms
    .list()
    .filter(
      (vm) => vm.metadata.namespace === namespace && (uid === undefined || isOf(uid, vm)) && !isHalted(vm),
    );
  await Promise.all(running.map((vm) => site.client.patch(VirtualMachine, vm, { spec: HALTED })));
  return running.length > 0;
}

async function orderRemoval(site: Site, snapshot: DrillSnapshot): Promise<void> {
  if (!snapshot.spec.remove) await site.client.patch(DrillSnapshot, snapshot, { spec: { remove: true } });
}

async function removeNamespace(site: Site, namespace: Namespace): Promise<Wait> {
  const { name, deletionTimestamp } = namespace.metadata;
  if (!deletionTimestamp) {
    // Kubernetes takes seconds to begin on a namespace, and a failover may need the memory now.
    await haltCopies(site, undefined, name);
    await site.client.delete(Namespace, namespace);
  }
  const obstacle = namespace.status?.conditions?.find(({ status }) => status === 'True')?.message;
  return `the namespace ${name} to go${obstacle ? ` (${obstacle})` : ''}`;
}

async function removeVolumes({ client }: Site, uid: string, snapshot: DrillSnapshot): Promise<Wait> {
  const names = new Set(
    snapshot.spec.replicas.flatMap(({ volumes }) => volumes.map((it) => it.snapshotName)),
  );
  const namespace = snapshot.metadata.labels?.[TEST_NAMESPACE_LABEL] ?? snapshot.metadata.name;
  const isRestored = ({ spec }: PersistentVolume): boolean =>
    spec?.claimRef?.namespace === namespace && names.has(spec.claimRef.name ?? '');
  const volumes = (await client.list(PersistentVolume)).filter((pv) => isOf(uid, pv) || isRestored(pv));
  for (const volume of volumes.filter(({ metadata }) => !metadata.deletionTimestamp)) {
    if (isOf(uid, volume)) await client.delete(PersistentVolume, volume);
    // Its class may say Retain, but it is only a copy.
    else if (volume.spec?.persistentVolumeReclaimPolicy !== 'Delete')
      await client.patch(PersistentVolume, volume, { spec: { persistentVolumeReclaimPolicy: 'Delete' } });
  }
  const left = volumes.map(({ metadata }) => metadata.name);
  return left.length > 0 ? `the PVs ${listed(left)} to go` : undefined;
}

async function removeThinSnapshots(site: Site, snapshot: DrillSnapshot): Promise<Wait> {
  await orderRemoval(site, snapshot);
  const left = drillNodes(snapshot)
    .filter(({ nodeName, report }) => report?.state !== 'Removed' && site.nodes.get(nodeName))
    .map(({ nodeName, report }) =>
      report?.reason === 'NotRemoved' ? `${nodeName} (${report.message ?? ''})` : nodeName,
    );
  return left.length > 0 ? `the node agent to remove its snapshots on ${listed(left)}` : undefined;
}

async function removeVolumeSnapshots({ client }: Site, uid: string, { spec }: DrillSnapshot): Promise<Wait> {
  if (!spec.replicas.some(({ volumes }) => volumes.some(({ claim }) => claim))) return undefined;
  const ours = { labelSelector: `${Labels.drill}=${uid}` };
  const imported = await client.list(VolumeSnapshotContent, ours);
  for (const content of imported) await client.delete(VolumeSnapshotContent, content);

  const snapshots = await client.list(VolumeSnapshot, ours);
  for (const snapshot of snapshots.filter(({ metadata }) => !metadata.deletionTimestamp)) {
    const name = snapshot.status?.boundVolumeSnapshotContentName;
    const content = name ? await client.get(VolumeSnapshotContent, { name }) : undefined;
    if (content?.spec.deletionPolicy === 'Retain')
      await client.patch(VolumeSnapshotContent, content, { spec: { deletionPolicy: 'Delete' } });
    await client.delete(VolumeSnapshot, snapshot);
  }
  const left = [...new Set([...imported, ...snapshots].map(({ metadata }) => metadata.name))];
  return left.length > 0 ? `the VolumeSnapshots ${listed(left)} to go` : undefined;
}
