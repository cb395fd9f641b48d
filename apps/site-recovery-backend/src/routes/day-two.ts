// The operations that look after nodes, replicas and sites.
import { router } from '../trpc';
import { operationRoutes } from './operations';

export const dayTwo = {
  evacuations: router({
    ...operationRoutes(({ evacuations }) => evacuations, {
      groupsOf: ({ status }) => status?.groups?.map(({ name }) => name) ?? [],
    }),
  }),
  reseeds: router({ ...operationRoutes(({ reseeds }) => reseeds) }),
  rebuilds: router({ ...operationRoutes(({ rebuilds }) => rebuilds) }),
  verifications: router({ ...operationRoutes(({ verifications }) => verifications) }),
  discards: router({ ...operationRoutes(({ discards }) => discards) }),
};
