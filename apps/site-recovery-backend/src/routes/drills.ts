import { TestFailover } from '@site-recovery/api';
import { router, userCall } from '../trpc';
import { ref } from './inputs';
import { createOnce, newOperation, operationRoutes } from './operations';

const { cleanupPolicy, timeout } = TestFailover.spec.shape;

export const drills = router({
  ...operationRoutes(({ drills }) => drills, {
    groupsOf: ({ spec }) => [spec.protectionGroupRef.name],
    // A drill is unfinished until its copies are gone.
    isOver: ({ status }) => status?.phase === 'Cleaned',
  }),

  create: userCall
    .input(newOperation.extend({ cleanupPolicy, timeout }))
    .mutation(({ ctx: { user, watches }, input }) => {
      const { namespace, group, idempotencyKey, ...choices } = input;
      return createOnce(
        user.client,
        watches.drills,
        { subject: group, input },
        {
          ...choices,
          protectionGroupRef: { namespace, name: group },
        },
      );
    }),

  cleanUp: userCall.input(ref).mutation(async ({ ctx: { user }, input }) => {
    await user.client.patch(TestFailover, input, { spec: { cleanupPolicy: 'Automatic' } });
  }),
});
