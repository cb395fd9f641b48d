// The operations that look after nodes, replicas and sites. Whether one makes sense is for admission to say.
import {
  clusterId,
  NodeEvacuation,
  ReplicaReseed,
  ReplicaVerification,
  SiteRebuild,
  SnapshotDiscard,
} from '@site-recovery/api';
import { router, userCall } from '../trpc';
import { createOnce, newRequest, operationRoutes } from './operations';

const { nodeName, leaveUngrouped } = NodeEvacuation.spec.shape;
const { virtualMachineRef: vm, reportOnly, onlyKnownDifferences } = ReplicaVerification.spec.shape;
const { clusterUID, maxConcurrentReseeds } = SiteRebuild.spec.shape;
const { snapshotName, acceptDataLoss } = SnapshotDiscard.spec.shape;

export const dayTwo = {
  evacuations: router({
    ...operationRoutes(({ evacuations }) => evacuations, {
      groupsOf: ({ status }) => status?.groups?.map(({ name }) => name) ?? [],
    }),
    create: userCall
      .input(newRequest.extend({ cluster: clusterId, nodeName, leaveUngrouped }))
      .mutation(({ ctx: { user, watches }, input }) => {
        const { namespace, idempotencyKey, ...spec } = input;
        return createOnce(
          user.client,
          watches.evacuations,
          { subject: `evacuate-${spec.nodeName}`, input },
          spec,
        );
      }),
  }),

  reseeds: router({
    ...operationRoutes(({ reseeds }) => reseeds),
    create: userCall
      .input(
        newRequest.extend({
          vm,
          cluster: clusterId,
          nodeName: ReplicaReseed.spec.shape.nodeName,
          acceptDataLoss: ReplicaReseed.spec.shape.acceptDataLoss,
        }),
      )
      .mutation(({ ctx: { user, watches }, input }) => {
        const { namespace, idempotencyKey, vm: virtualMachineRef, ...choices } = input;
        const request = { subject: `reseed-${virtualMachineRef.name}`, input };
        return createOnce(user.client, watches.reseeds, request, { ...choices, virtualMachineRef });
      }),
  }),

  rebuilds: router({
    ...operationRoutes(({ rebuilds }) => rebuilds),
    create: userCall
      .input(newRequest.extend({ cluster: clusterId, clusterUID, maxConcurrentReseeds }))
      .mutation(({ ctx: { user, watches }, input }) => {
        const { namespace, idempotencyKey, ...spec } = input;
        return createOnce(user.client, watches.rebuilds, { subject: `rebuild-${spec.cluster}`, input }, spec);
      }),
  }),

  verifications: router({
    ...operationRoutes(({ verifications }) => verifications),
    create: userCall
      .input(newRequest.extend({ vm, reportOnly, onlyKnownDifferences }))
      .mutation(({ ctx: { user, watches }, input }) => {
        const { namespace, idempotencyKey, vm: virtualMachineRef, ...choices } = input;
        const request = { subject: `verify-${virtualMachineRef.name}`, input };
        return createOnce(user.client, watches.verifications, request, { ...choices, virtualMachineRef });
      }),
  }),

  discards: router({
    ...operationRoutes(({ discards }) => discards),
    create: userCall
      .input(newRequest.extend({ vm, snapshotName, acceptDataLoss }))
      .mutation(({ ctx: { user, watches }, input }) => {
        const { namespace, idempotencyKey, vm: virtualMachineRef, ...choices } = input;
        const request = { subject: `discard-${virtualMachineRef.name}`, input };
        return createOnce(user.client, watches.discards, request, { ...choices, virtualMachineRef });
      }),
  }),
};
