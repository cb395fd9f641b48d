import { ProtectionZone, VirtualMachineInstance, type ClusterId } from '@site-recovery/api';
import { createLogger, Informer, Pod, resourcePath } from '@site-recovery/kube';
import { onTestFinished } from 'vitest';
import type { Subject } from '../kubevirt-faults/actions';
import type { ProtectedVm } from '../lifecycle/actions';
import { waitFor } from '../support';

export function waitForSuccessor(vm: ProtectedVm, uid: string | undefined) {
  return waitFor(
    'a new instance',
    () => vm.instanceUid('cluster1'),
    (found) => found && found !== uid,
  );
}

export async function restart(vm: ProtectedVm) {
  await vm.estate.waitForVm(vm.ref, 'cluster1');
  const uid = await vm.instanceUid('cluster1');
  await vm.estate.clients.cluster1.delete(VirtualMachineInstance, vm.ref);
  await waitForSuccessor(vm, uid);
}

export async function evict(vm: ProtectedVm, { dryRun = false, site = 'cluster1' as ClusterId } = {}) {
  const client = vm.estate.clients[site];
  const labelSelector = `kubevirt.io/created-by=${await vm.instanceUid(site)}`;
  const { name, namespace } = (await client.list(Pod, { labelSelector }))[0]!.metadata;
  return client.request({
    method: 'POST',
    path: `${resourcePath(Pod, { name, namespace })}/eviction`,
    query: dryRun ? { dryRun: 'All' } : {},
    body: { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name, namespace } },
  });
}

/** Lets one VM restart at a time, until the test ends. Returns how many of these were ever down together. */
export async function limitToOneRestart(all: Subject[]) {
  const { estate, zone } = all[0]!;
  const limit = (maxConcurrentRestarts: number | null) =>
    estate.clients.quorum.patch(ProtectionZone, zone.ref('test'), { spec: { maxConcurrentRestarts } });
  await limit(1);
  const stop = new AbortController();
  onTestFinished(async () => (stop.abort(), void (await limit(null))));

  const instances = new Informer(estate.clients.cluster1, VirtualMachineInstance, {
    log: createLogger('test', { write() {} }),
  });
  void instances.run(stop.signal);
  await instances.synced;
  let mostDown = 0;
  instances.onChange(() => {
    const down = all
      .map(({ ref }) => instances.get(ref))
      .filter((it) => it?.status?.phase !== 'Running' || it.metadata.deletionTimestamp);
    mostDown = Math.max(mostDown, down.length);
  });
  return () => mostDown;
}
