import { clusterId, IGNORABLE_CHECKS, PlanRun, RecoveryPlan } from '@site-recovery/api';
import { z } from 'zod';
import { sourceOf } from '../live/source';
import { scope, watch } from '../live/watch';
import { router, userCall, userSubscription } from '../trpc';
import { create } from './create';
import { replaceSpec } from './edit';
import { editedRef, ref } from './inputs';
import { createOnce, newRequest, operationRoutes } from './operations';

const spec = RecoveryPlan.spec.strict();

export const plans = router({
  watch: userSubscription.input(scope).subscription((call) => watch(sourceOf(call.ctx.watches.plans), call)),

  create: userCall
    .input(ref.extend({ spec }))
    .mutation(({ ctx: { user, watches }, input }) => create(user.client, watches.plans, input)),

  update: userCall
    .input(editedRef.extend({ spec }))
    .mutation(({ ctx: { user }, input }) => replaceSpec(user.client, RecoveryPlan, input)),

  delete: userCall.input(ref).mutation(async ({ ctx: { user }, input }) => {
    await user.client.delete(RecoveryPlan, input);
  }),
});

const newRun = newRequest.extend({
  ...PlanRun.spec.omit({ abort: true }).shape,
  targetCluster: clusterId.optional(),
  ignoreChecks: z.array(z.enum(IGNORABLE_CHECKS)).max(IGNORABLE_CHECKS.length).optional(),
});

export const runs = router({
  ...operationRoutes(({ runs }) => runs, {
    groupsOf: ({ spec, status }) => (status?.groups ?? spec.groups ?? []).map(({ name }) => name),
    // A drill is unfinished until its copies are gone.
    isOver: ({ status }) => Boolean(status?.testNamespace ? status.cleanedAt : status?.completedAt),
  }),

  create: userCall.input(newRun).mutation(({ ctx: { user, watches }, input }) => {
    const { namespace, idempotencyKey, ...choices } = input;
    const subject = choices.planRef?.name ?? (choices.allGroups ? 'all-groups' : 'groups');
    return createOnce(user.client, watches.runs, { subject, input }, choices);
  }),

  cleanUp: userCall.input(ref).mutation(async ({ ctx: { user }, input }) => {
    await user.client.patch(PlanRun, input, { spec: { cleanupPolicy: 'Automatic' } });
  }),
});
