import { DrillSchedule } from '@site-recovery/api';
import { z } from 'zod';
import { sourceOf } from '../live/source';
import { scope, watch } from '../live/watch';
import { router, userCall, userSubscription } from '../trpc';
import { create } from './create';
import { replaceSpec } from './edit';
import { editedRef, ref } from './inputs';

const spec = DrillSchedule.spec.strict();

export const schedules = router({
  watch: userSubscription
    .input(scope)
    .subscription((call) => watch(sourceOf(call.ctx.watches.schedules), call)),

  create: userCall
    .input(ref.extend({ spec }))
    .mutation(({ ctx: { user, watches }, input }) => create(user.client, watches.schedules, input)),

  update: userCall
    .input(editedRef.extend({ spec }))
    .mutation(({ ctx: { user }, input }) => replaceSpec(user.client, DrillSchedule, input)),

  suspend: userCall
    .input(ref.extend({ suspend: z.boolean() }))
    .mutation(async ({ ctx: { user }, input: { suspend, ...target } }) => {
      await user.client.patch(DrillSchedule, target, { spec: { suspend } });
    }),

  delete: userCall.input(ref).mutation(async ({ ctx: { user }, input }) => {
    await user.client.delete(DrillSchedule, input);
  }),
});
