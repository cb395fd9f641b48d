import {
  Annotations,
  FailoverRequest,
  otherCluster,
  ProtectionGroup,
  ProtectionRequest,
  ProtectionZone,
  TestFailover,
  VirtualMachine,
  type VmRef,
} from '@site-recovery/api';
import { errorMessage, isNotFound, Namespace, type ResourceType } from '@site-recovery/kube';
import { Zone } from '../support/zone';
import { Clusters } from './clusters';
import { removeOwnZone } from './zone';

async function leaveZone(clusters: Clusters, vm: VmRef, namespace: string) {
  const { quorum } = clusters.clients;
  const zone = new Zone(clusters, namespace);
  const removeOperations = async (type: ResourceType<TestFailover | FailoverRequest>) => {
    for (const operation of await quorum.list(type, { namespace })) {
      if (operation.spec.protectionGroupRef.name === vm.namespace)
        await clusters.remove('quorum', type, operation);
    }
  };
  if (!(await quorum.get(ProtectionGroup, zone.ref(vm.namespace)))) {
    return clusters.remove('quorum', ProtectionRequest, zone.requestRef(vm));
  }
  await removeOperations(TestFailover);
  await removeOperations(FailoverRequest);
  // Unprotected at the other site, the VM would leave a local volume there that only that node's owner can remove.
  const { status } = (await quorum.get(ProtectionRequest, zone.requestRef(vm))) ?? {};
  const atSource = await clusters.clients.source.get(VirtualMachine, vm);
  if (status?.activeCluster && atSource?.metadata.annotations?.[Annotations.standby]) {
    await zone.failover(vm.namespace, otherCluster(status.activeCluster));
    await removeOperations(FailoverRequest);
  }
  await clusters.remove('quorum', ProtectionRequest, zone.requestRef(vm));
  await clusters.remove('quorum', ProtectionGroup, zone.ref(vm.namespace));
}

/** Removes all that the story made, however far it came, and also after Ctrl-C. */
export async function cleanUp(interruptible: Clusters, vm: VmRef, say: (line: string) => void) {
  const { kubeconfig, contexts, wait } = interruptible;
  const clusters = new Clusters(kubeconfig, contexts, { ...wait, signal: undefined });
  say('Clean up ...');
  try {
    const zones = await clusters.clients.quorum.list(ProtectionZone).catch((error) => {
      if (isNotFound(error)) return [];
      throw error;
    });
    for (const { metadata } of zones) await leaveZone(clusters, vm, metadata.namespace!);
    await Promise.all(
      (['source', 'target'] as const).map((site) => clusters.remove(site, Namespace, { name: vm.namespace })),
    );
    await removeOwnZone(clusters, vm.namespace);
  } catch (cause) {
    const advice = `Delete what is named ${vm.namespace}: first in the zone, then the namespace at each site.`;
    throw new Error(`The clean-up failed: ${errorMessage(cause)}\n${advice}`, { cause });
  } finally {
    await clusters.close();
  }
}
