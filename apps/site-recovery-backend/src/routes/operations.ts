// What all operations have in common.
import { createHash } from 'node:crypto';
import { namespaceName, objectName, type OperationStatus } from '@site-recovery/api';
import {
  fitName,
  isAlreadyExists,
  type Client,
  type Draft,
  type Informer,
  type KubeObject,
  type ResourceType,
} from '@site-recovery/kube';
import { TRPCError, type TRPCMutationProcedure, type TRPCSubscriptionProcedure } from '@trpc/server';
import { z } from 'zod';
import type { WatchEvent } from '../live/follow';
import type { QuorumWatches } from '../live/quorum-watches';
import { sourceOf } from '../live/source';
import { untilCached } from '../live/until';
import { scope, watch } from '../live/watch';
import { userCall, userSubscription } from '../trpc';
import { create } from './create';
import { ref, type Ref } from './inputs';

type Operation = KubeObject & { spec: { abort: boolean }; status?: OperationStatus };

const operationScope = scope.extend({
  group: objectName.optional(),
  unfinished: z.boolean().optional(),
});

export const newRequest = z.strictObject({
  namespace: namespaceName,
  /** Random, and the same for every repeat of one intention. */
  idempotencyKey: z.string().min(8).max(128),
});

export const newOperation = z.strictObject({
  namespace: namespaceName,
  group: objectName,
  idempotencyKey: newRequest.shape.idempotencyKey,
});

/** The same input always gives the same name, which begins with `subject`, so the API server turns a repeat away. */
export async function createOnce<T extends Operation>(
  client: Client,
  informer: Informer<T>,
  { subject, input }: { subject: string; input: z.infer<typeof newRequest> },
  spec: Draft<T['spec']>,
): Promise<Ref> {
  const hash = createHash('sha256').update(JSON.stringify(input)).digest('hex');
  const target = { namespace: input.namespace, name: fitName(subject, `-${hash.slice(0, 8)}`) };
  try {
    return await create(client, informer, { ...target, spec });
  } catch (error) {
    if (!isAlreadyExists(error)) throw error;
    await untilCached(informer, target);
    return target;
  }
}

/** Deleting an operation that is under way would abort it, and leave no record of that. */
async function deleteFinished(client: Client, type: ResourceType<Operation>, target: Ref): Promise<void> {
  const operation = await client.get(type, target);
  if (operation && !operation.status?.completedAt) {
    // Someone who may not delete it is told that instead.
    await client.delete(type, operation, { dryRun: true });
    throw new TRPCError({
      code: 'CONFLICT',
      message: `${target.name} has not finished. Abort it, or wait for it.`,
    });
  }
  await client.delete(type, operation ?? target);
}

interface Traits<T> {
  /** The groups that it acts on, for the filter `group`. None, if omitted. */
  groupsOf?: (operation: T) => string[];
  /** For the filter `unfinished`. If omitted, it is over once it has a result. */
  isOver?: (operation: T) => boolean;
}

type RefMutation = TRPCMutationProcedure<{ input: Ref; output: undefined; meta: object }>;

interface OperationRoutes<T> {
  watch: TRPCSubscriptionProcedure<{
    input: z.infer<typeof operationScope>;
    output: AsyncIterable<WatchEvent<T>, void>;
    meta: object;
  }>;
  abort: RefMutation;
  delete: RefMutation;
}

/** The routes that every kind of operation has. Each adds its own `create`. */
export function operationRoutes<T extends Operation>(
  informerOf: (watches: QuorumWatches) => Informer<T>,
  { groupsOf = () => [], isOver = ({ status }) => Boolean(status?.completedAt) }: Traits<NoInfer<T>> = {},
): OperationRoutes<T> {
  return {
    watch: userSubscription.input(operationScope).subscription((call) => {
      const { group, unfinished } = call.input;
      return watch(
        sourceOf(informerOf(call.ctx.watches)),
        call,
        (operation) =>
          (group === undefined || groupsOf(operation).includes(group)) && !(unfinished && isOver(operation)),
      );
    }),

    abort: userCall.input(ref).mutation(async ({ ctx: { user, watches }, input }): Promise<undefined> => {
      await user.client.patch<Operation>(informerOf(watches).type, input, { spec: { abort: true } });
    }),

    delete: userCall.input(ref).mutation(async ({ ctx: { user, watches }, input }): Promise<undefined> => {
      await deleteFinished(user.client, informerOf(watches).type, input);
    }),
  };
}
