import { Annotations, type ClusterId } from '@site-recovery/api';
import {
  isConflict,
  mergePatchBetween,
  type Client,
  type KubeObject,
  type MergePatch,
  type ResourceType,
} from '@site-recovery/kube';
import { TRPCError } from '@trpc/server';
import { demand } from '../auth/demand';
import type { User } from '../auth/users';
import type { WithSpec } from './create';
import type { Ref } from './inputs';

const MAX_ATTEMPTS = 5;

/**
 * Reads an object and patches that version of it. Given a `generation`, it refuses if someone else has changed the
 * spec since. A write to the status, which changes the resourceVersion all the time, is no conflict.
 */
export async function edit<T extends KubeObject>(
  client: Client,
  type: ResourceType<T>,
  { generation, ...ref }: Ref & { generation?: number },
  patchFor: (current: NoInfer<T>) => MergePatch<NoInfer<T>>,
): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    const current = await client.get(type, ref);
    if (!current)
      throw new TRPCError({ code: 'NOT_FOUND', message: `${type.kind} ${ref.name} has been deleted.` });
    if (generation !== undefined && current.metadata.generation !== generation) {
      const message = `Someone else has changed ${ref.name} meanwhile. Open it again, and make your change anew.`;
      throw new TRPCError({ code: 'CONFLICT', message });
    }
    try {
      await client.patch(type, ref, patchFor(current), { resourceVersion: current.metadata.resourceVersion });
      return;
    } catch (error) {
      if (!isConflict(error) || attempt === MAX_ATTEMPTS) throw error;
    }
  }
}

/** Saves a form: what it left out is removed, and the object's labels and annotations stay. */
export function replaceSpec<T extends WithSpec>(
  client: Client,
  type: ResourceType<T>,
  { spec, ...edited }: Ref & { generation: number; spec: NoInfer<T['spec']> },
): Promise<void> {
  return edit<WithSpec>(client, type, edited, (current) => ({ spec: mergePatchBetween(current.spec, spec) }));
}

/** Only on an object that is being deleted: set earlier, the annotation would lie in wait for a later deletion. */
export async function abandonSite(
  user: User,
  type: ResourceType<KubeObject>,
  ref: Ref,
  site: ClusterId,
): Promise<void> {
  await demand(user, { verb: 'patch', resource: type.plural, ...ref });
  await edit(user.client, type, ref, ({ metadata }) => {
    if (!metadata.deletionTimestamp) {
      const message = `${type.kind} ${ref.name} is not being deleted, so nothing waits for that site.`;
      throw new TRPCError({ code: 'CONFLICT', message });
    }
    const earlier = metadata.annotations?.[Annotations.abandonSites]?.split(',').filter(Boolean) ?? [];
    const sites = [...new Set([...earlier, site])].join(',');
    return { metadata: { annotations: { [Annotations.abandonSites]: sites } } };
  });
}
