import { clusterId, FailoverRequest, IGNORABLE_CHECKS } from '@site-recovery/api';
import { z } from 'zod';
import { router, userCall } from '../trpc';
import { createOnce, newOperation, operationRoutes } from './operations';

const { drainTimeoutSeconds, batchBootTimeoutSeconds } = FailoverRequest.spec.shape;

const newFailover = newOperation.extend({
  failoverType: z.enum(['planned', 'unplanned']),
  targetCluster: clusterId,
  acceptDataLoss: z.boolean().default(false),
  ignoreChecks: z.array(z.enum(IGNORABLE_CHECKS)).max(IGNORABLE_CHECKS.length).default([]),
  drainTimeoutSeconds,
  batchBootTimeoutSeconds,
});

export const failovers = router({
  ...operationRoutes(({ failovers }) => failovers, {
    groupsOf: ({ spec }) => [spec.protectionGroupRef.name],
  }),

  create: userCall.input(newFailover).mutation(({ ctx: { user, watches }, input }) => {
    const { namespace, group, idempotencyKey, ignoreChecks, ...choices } = input;
    return createOnce(
      user.client,
      watches.failovers,
      { subject: group, input },
      {
        ...choices,
        protectionGroupRef: { namespace, name: group },
        ...(ignoreChecks.length > 0 && { ignoreChecks }),
      },
    );
  }),
});
