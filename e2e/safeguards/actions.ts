import { VirtualMachineInstance, type ClusterId } from '@site-recovery/api';
import { Pod, resourcePath } from '@site-recovery/kube';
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
