import { CLUSTER_IDS, DEFAULT_HOOK_NAMESPACE } from '@site-recovery/api';
import { RoleBinding, type Client } from '@site-recovery/kube';
import { unlessExists } from '../cluster/objects';
import { USERS_NAMESPACE } from '../operator';
import type { Sandbox } from '../sandbox';
import { ensureNamespace } from './zone';

type Subject = NonNullable<RoleBinding['subjects']>[number];

const RBAC = 'rbac.authorization.k8s.io';

async function bind(
  client: Client,
  namespace: string,
  name: string,
  role: string,
  subject: Subject,
): Promise<void> {
  await ensureNamespace(client, namespace);
  const roleRef = { apiGroup: RBAC, kind: 'ClusterRole', name: role };
  await unlessExists(
    client.create(RoleBinding, { metadata: { namespace, name }, roleRef, subjects: [subject] }),
  );
}

/**
 * What each cluster's administrator does to let a zone's hooks run in their default namespace, and to let its
 * drills' hooks reach the copies of the VMs in `vmNamespaces`.
 */
export async function allowHooks({ clients }: Sandbox, zone: string, vmNamespaces: string[]): Promise<void> {
  const name = `hooks-of-${zone}`;
  const manager = { kind: 'ServiceAccount', namespace: zone, name: 'site-recovery-quorum-control-plane' };
  const authors = { apiGroup: RBAC, kind: 'Group', name: `site-recovery:${zone}:authors` };
  await Promise.all([
    bind(clients.quorum, DEFAULT_HOOK_NAMESPACE, name, 'site-recovery-hook-runner', manager),
    ...CLUSTER_IDS.flatMap((id) =>
      [DEFAULT_HOOK_NAMESPACE, ...vmNamespaces].map((namespace) =>
        bind(clients[id], namespace, name, 'edit', authors),
      ),
    ),
  ]);
}

/** Lets the console's administrator write hooks that run on the quorum cluster. */
export function allowAdminOnQuorum({ clients }: Sandbox): Promise<void> {
  const admin = { kind: 'ServiceAccount', namespace: USERS_NAMESPACE, name: 'admin' };
  return bind(clients.quorum, DEFAULT_HOOK_NAMESPACE, 'hook-authors', 'edit', admin);
}
