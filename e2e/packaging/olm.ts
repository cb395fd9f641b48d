import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SYSTEM_NAMESPACE as namespace } from '@site-recovery/api';
import { parse } from 'yaml';
import type { Estate } from '../support';

const MANIFESTS = join(import.meta.dirname, '../../olm/bundle/manifests');

function accountObjects(kind: 'Role' | 'ClusterRole', { serviceAccountName, rules }: any) {
  const apiGroup = 'rbac.authorization.k8s.io';
  // OLM makes these names up, so nothing may depend on them.
  const metadata = { name: `made-by-olm-${serviceAccountName}` };
  return [
    { apiVersion: `${apiGroup}/v1`, kind, metadata, rules },
    {
      apiVersion: `${apiGroup}/v1`,
      kind: `${kind}Binding`,
      metadata,
      roleRef: { apiGroup, kind, name: metadata.name },
      subjects: [{ kind: 'ServiceAccount', name: serviceAccountName, namespace }],
    },
  ];
}

function deploymentObject(csv: any, { name, label, spec }: any) {
  const { metadata, spec: pod } = spec.template;
  metadata.annotations = { ...metadata.annotations, ...csv.metadata.annotations };
  // Pods share this machine's network, so none may listen on every address.
  pod.containers
    .find((it: any) => it.name === 'site-recovery-frontend')
    ?.args.push('--bind-address=$(POD_IP)');
  return { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name, labels: label }, spec };
}

/** Makes what OLM makes of the bundle in `olm/`, and nothing else. */
export async function installBundle(estate: Estate) {
  const objects = readdirSync(MANIFESTS).map((file) => parse(readFileSync(join(MANIFESTS, file), 'utf8')));
  const csv = objects.find(({ kind }) => kind === 'ClusterServiceVersion');
  const { clusterPermissions, permissions, deployments } = csv.spec.install.spec;
  const accounts = new Set([...clusterPermissions, ...permissions].map((it) => it.serviceAccountName));
  const items = [
    ...objects.filter((object) => object !== csv),
    ...[...accounts].map((name) => ({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name } })),
    ...clusterPermissions.flatMap((it: any) => accountObjects('ClusterRole', it)),
    ...permissions.flatMap((it: any) => accountObjects('Role', it)),
    ...deployments.map((it: any) => deploymentObject(csv, it)),
  ];
  const list = JSON.stringify({ apiVersion: 'v1', kind: 'List', items });
  await estate.kubectl('quorum', ['apply', '--server-side', '-n', namespace, '-f', '-'], list);
  return csv.spec.version as string;
}
