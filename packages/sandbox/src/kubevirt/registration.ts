// How the API server finds KubeVirt's and CDI's servers, simulated or real.
import { Service, type Client, type ResourceType } from '@site-recovery/kube';
import { holds, type Condition } from '../cluster/objects';
import type { Endpoint } from '../system/net';
import { waitFor } from '../system/wait';
import { SUBRESOURCES_GROUP } from './subresources';

/** The name by which the API server asks the egress proxy for virt-api. */
export const VIRT_API_HOST = 'virt-api.kubevirt.svc';
export const VIRT_API_SERVICE = { namespace: 'kubevirt', name: 'virt-api' };

export const ApiService: ResourceType<{
  metadata: { name: string };
  spec: object;
  status?: { conditions?: Condition[] };
}> = {
  apiVersion: 'apiregistration.k8s.io/v1',
  kind: 'APIService',
  plural: 'apiservices',
  namespaced: false,
};

/** Makes the entries of a webhook configuration, for a server in this process. */
export function webhooksAt(
  { host, port }: Endpoint,
  ca: string,
): (name: string, type: ResourceType<unknown>, operations: string[]) => object {
  return (name, type, operations) => {
    const [group = '', version = ''] = type.apiVersion.split('/');
    return {
      name: `${name}.${group}`,
      admissionReviewVersions: ['v1'],
      sideEffects: 'None',
      timeoutSeconds: 30,
      clientConfig: { url: `https://${host}:${port}/${name}`, caBundle: Buffer.from(ca).toString('base64') },
      rules: [{ apiGroups: [group], apiVersions: [version], resources: [type.plural], operations }],
    };
  };
}

/** Any other type of Service would need endpoints before the API counted as available. */
export async function createVirtApiService(client: Client): Promise<void> {
  await client.create(Service, {
    metadata: VIRT_API_SERVICE,
    spec: { type: 'ExternalName', externalName: VIRT_API_HOST },
  });
}

export async function waitForSubresources(client: Client, signal?: AbortSignal): Promise<void> {
  await waitFor(
    'KubeVirt’s subresources to be served',
    () => client.get(ApiService, { name: `v1.${SUBRESOURCES_GROUP}` }),
    (found) => holds(found, 'Available'),
    { signal },
  );
}
