// A hook runs only where its author could have created the same Job, as judged by the cluster that runs it.
import { HookAnnotations, type Hook, type HookCluster } from '@site-recovery/api';
import { isForbidden, type Client, type ResourceType, type SubjectAccessReview } from '@site-recovery/kube';
import type { Estate } from '../estate/estate';

const LocalAccessReview: ResourceType<SubjectAccessReview> = {
  apiVersion: 'authorization.k8s.io/v1',
  kind: 'LocalSubjectAccessReview',
  plural: 'localsubjectaccessreviews',
  namespaced: true,
};

const NEEDED = [
  { verb: 'create', group: 'batch', resource: 'jobs' },
  { verb: 'get', group: '', resource: 'pods', subresource: 'log' },
];

/** A site that has gone silent must not hold an operation up until it counts as lost. */
export const BRIEFLY = { patienceMs: 4000 };

export function clientAt(estate: Estate, cluster: HookCluster): Client {
  return cluster === 'quorum' ? estate.client : estate.sites[cluster].client;
}

export function placeName(estate: Estate, cluster: HookCluster): string {
  return cluster === 'quorum' ? 'the quorum cluster' : estate.nameOf(cluster);
}

export function authorOf({ metadata }: Hook): string | undefined {
  return metadata.annotations?.[HookAnnotations.author];
}

/**
 * Who the author is at a cluster. A site's own user of the same name may be someone else, so there the author
 * has names that hold no rights until that site's administrator binds some.
 */
export function subjectAt(cluster: HookCluster, hook: Hook): { user: string; groups: string[] } {
  const { namespace: zone = '', annotations } = hook.metadata;
  const user = authorOf(hook) ?? '';
  const groups = annotations?.[HookAnnotations.authorGroups]?.split('\n').filter(Boolean) ?? [];
  if (cluster === 'quorum') return { user, groups };
  const prefix = `site-recovery:${zone}`;
  return {
    user: `${prefix}:user:${user}`,
    groups: [`${prefix}:authors`, ...groups.map((group) => `${prefix}:group:${group}`)],
  };
}

/** Why the hook may not run with these namespaces at this cluster, and how to allow it. */
export async function missingRight(
  estate: Estate,
  hook: Hook,
  cluster: HookCluster,
  namespaces: string[],
): Promise<string | undefined> {
  const author = authorOf(hook);
  if (!author) return 'It has no stamped author. Delete the Hook and create it again.';
  const subject = subjectAt(cluster, hook);
  const place = placeName(estate, cluster);

  for (const namespace of new Set(namespaces)) {
    const bind = (role: string, whom: string): string =>
      `An administrator there allows it with \`kubectl create rolebinding NAME -n ${namespace} --clusterrole=${role} ${whom}\`.`;
    const review = (right: (typeof NEEDED)[number]): Promise<SubjectAccessReview> =>
      clientAt(estate, cluster).create(
        LocalAccessReview,
        { metadata: { namespace }, spec: { ...subject, resourceAttributes: { ...right, namespace } } },
        BRIEFLY,
      );
    try {
      const answers = await Promise.all(NEEDED.map(review));
      if (answers.every(({ status }) => status?.allowed)) continue;
    } catch (error) {
      if (!isForbidden(error)) throw error;
      return cluster === 'quorum'
        ? `This zone may not run hooks in ${namespace} at ${place}. ${bind('site-recovery-hook-runner', `--serviceaccount=${estate.namespace}:site-recovery-quorum-control-plane`)}`
        : `The zone’s credential for ${place} may not ask for access reviews. Renew it with \`tsrctl zone-credential rotate\`.`;
    }
    const whom = `--user='${subject.user.replaceAll("'", String.raw`'\''`)}'`;
    return `Its author, ${author}, may not create Jobs and read their logs in ${namespace} at ${place}. ${bind('edit', whom)}`;
  }
  return undefined;
}
