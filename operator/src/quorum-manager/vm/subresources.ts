import { VirtualMachine } from '@site-recovery/api';
import { isForbidden, resourcePath, type KubeObject } from '@site-recovery/kube';
import type { Site } from '../estate/site';

const RESOURCE_OF = { start: 'virtualmachines', stop: 'virtualmachines', unpause: 'virtualmachineinstances' };

/** Asks KubeVirt for what no field of a VM can say. A request that no longer makes sense fails as a conflict. */
export async function askKubeVirt(
  { client }: Site,
  { metadata }: KubeObject,
  verb: keyof typeof RESOURCE_OF,
  body: object = {},
): Promise<void> {
  const type = {
    apiVersion: 'subresources.kubevirt.io/v1',
    kind: '',
    plural: RESOURCE_OF[verb],
    namespaced: true,
  };
  await client.request({ method: 'PUT', path: `${resourcePath(type, metadata)}/${verb}`, body });
}

/** Removes what KubeVirt has no request for removing. False if the zone's credential may not. */
export async function clearFromStatus(
  { client }: Site,
  vm: VirtualMachine,
  field: 'startFailure' | 'stateChangeRequests',
): Promise<boolean> {
  try {
    await client.patchStatus(
      VirtualMachine,
      vm,
      { ...vm.status, [field]: undefined },
      { compareAndSet: true },
    );
    return true;
  } catch (error) {
    if (isForbidden(error)) return false;
    throw error;
  }
}
