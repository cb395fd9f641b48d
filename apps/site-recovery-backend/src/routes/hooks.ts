import { Hook } from '@site-recovery/api';
import { z } from 'zod';
import { sourceOf } from '../live/source';
import { scope, watch } from '../live/watch';
import { router, userCall, userSubscription } from '../trpc';
import { create } from './create';
import { replaceSpec } from './edit';
import { editedRef, ref } from './inputs';

const spec = Hook.spec.strict();

export const hooks = router({
  watch: userSubscription.input(scope).subscription((call) => watch(sourceOf(call.ctx.watches.hooks), call)),

  create: userCall
    .input(ref.extend({ spec }))
    .mutation(({ ctx: { user, watches }, input }) => create(user.client, watches.hooks, input)),

  update: userCall
    .input(editedRef.extend({ spec }))
    .mutation(({ ctx: { user }, input }) => replaceSpec(user.client, Hook, input)),

  suspend: userCall
    .input(ref.extend({ suspend: z.boolean() }))
    .mutation(async ({ ctx: { user }, input: { suspend, ...target } }) => {
      await user.client.patch(Hook, target, { spec: { suspend } });
    }),

  delete: userCall.input(ref).mutation(async ({ ctx: { user }, input }) => {
    await user.client.delete(Hook, input);
  }),
});
