// What OpenShift adds to a cluster, as far as the operator can tell.
import { join } from 'node:path';
import { SYSTEM_NAMESPACE } from '@site-recovery/api';
import { CustomResourceDefinition, type ResourceType } from '@site-recovery/kube';
import type { ClusterName } from '@site-recovery/sandbox';
import { waitFor, type Estate } from '../support';

function kind(group: string, name: string, plural: string, namespaced = false): ResourceType<any> {
  return { apiVersion: `${group}.openshift.io/v1`, kind: name, plural, namespaced };
}

export const Route = kind('route', 'Route', 'routes', true);
export const ConsoleLink = kind('console', 'ConsoleLink', 'consolelinks');
export const OAuthClient = kind('oauth', 'OAuthClient', 'oauthclients');
export const Scc = kind('security', 'SecurityContextConstraints', 'securitycontextconstraints');

export const CONSOLE = { namespace: SYSTEM_NAMESPACE, name: 'site-recovery-console' };

/** With OpenShift's own CRD if UPSTREAM_DATA is set. OAuthClient has none. */
export async function serveKind(estate: Estate, cluster: ClusterName, type: ResourceType<any>) {
  const [group] = type.apiVersion.split('/');
  const client = estate.clients[cluster];
  if (process.env.UPSTREAM_DATA && type !== OAuthClient) {
    const file = join(process.env.UPSTREAM_DATA, 'crds', `${group}_${type.plural}.yaml`);
    await estate.kubectl(cluster, ['create', '--validate=false', '-f', file]);
  } else {
    const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
    await client.create(CustomResourceDefinition, {
      metadata: { name: `${type.plural}.${group}` },
      spec: {
        group,
        scope: type.namespaced ? 'Namespaced' : 'Cluster',
        names: { kind: type.kind, plural: type.plural },
        versions: [{ name: 'v1', served: true, storage: true, subresources: { status: {} }, schema }],
      },
    });
  }
  await waitFor(`${type.kind} to be served`, () => client.list(type));
}

/** Does what a router does with the console's Route. */
export async function admitRoute(estate: Estate, host: string) {
  const route = await estate.waitFor('quorum', Route, CONSOLE, 'to exist', () => true);
  const ingress = [{ host, routerName: 'default', conditions: [{ type: 'Admitted', status: 'True' }] }];
  await estate.clients.quorum.patchStatus(Route, route, { ingress });
}
