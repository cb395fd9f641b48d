import { isNotFound, type Client, type Draft, type Informer, type KubeObject } from '@site-recovery/kube';
import { TRPCError } from '@trpc/server';
import { untilCached } from '../live/until';
import type { Ref } from './inputs';

export type WithSpec = KubeObject & { spec: unknown };

/** Creates an object as the user, and returns once its page would find it. */
export async function create<T extends WithSpec>(
  client: Client,
  informer: Informer<T>,
  { spec, ...ref }: Ref & { spec: Draft<T['spec']> },
): Promise<Ref> {
  try {
    await client.create<WithSpec>(informer.type, { metadata: ref, spec });
  } catch (error) {
    if (!isNotFound(error) || informer.isServed) throw error;
    const message = `The quorum cluster has no ${informer.type.kind} kind yet. It comes when the zone’s upgrade ends: see the zone’s status.`;
    throw new TRPCError({ code: 'PRECONDITION_FAILED', message });
  }
  await untilCached(informer, ref);
  return ref;
}
