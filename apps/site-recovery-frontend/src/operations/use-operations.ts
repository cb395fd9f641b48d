import type { RouterInputs } from '@site-recovery/backend';
import {
  useLiveDiscards,
  useLiveDrills,
  useLiveEvacuations,
  useLiveFailovers,
  useLiveRebuilds,
  useLiveReseeds,
  useLiveRuns,
  useLiveVerifications,
  type Live,
} from '../client/live';
import { useZoneNames } from '../client/zones';
import {
  discardOperation,
  evacuationOperation,
  rebuildOperation,
  reseedOperation,
  verificationOperation,
} from '../day-two/operations';
import { runOperation } from '../runs/run-operation';
import type { OperationKind } from './kinds';
import { drillOperation, failoverOperation, type Operation, type SiteName } from './operation';

type Scope = RouterInputs['failovers']['watch'];
type Source = (scope: Scope, siteName: SiteName) => Live<Operation>;

function source<T>(
  useLive: (scope: Scope) => Live<T>,
  describe: (object: T, siteName: SiteName) => Operation,
): Source {
  return function useSource(scope, siteName) {
    const { items, problem } = useLive(scope);
    return { problem, items: items?.map((object) => describe(object, siteName)) };
  };
}

const SOURCES: Record<OperationKind, Source> = {
  FailoverRequest: source(useLiveFailovers, failoverOperation),
  TestFailover: source(useLiveDrills, drillOperation),
  PlanRun: source(useLiveRuns, runOperation),
  NodeEvacuation: source(useLiveEvacuations, evacuationOperation),
  ReplicaReseed: source(useLiveReseeds, reseedOperation),
  SiteRebuild: source(useLiveRebuilds, rebuildOperation),
  ReplicaVerification: source(useLiveVerifications, verificationOperation),
  SnapshotDiscard: source(useLiveDiscards, discardOperation),
};

/** Operations of every kind. Only failovers are a must: another kind that cannot be read is left out. */
export function useOperations(scope: Scope): Live<Operation> {
  const { siteName } = useZoneNames();
  const kinds = Object.values(SOURCES).map((useSource) => useSource(scope, siteName));
  const [failovers] = kinds;
  const answered = failovers?.items && kinds.every(({ items, problem }) => items ?? problem);
  return {
    problem: failovers?.problem,
    items: answered ? kinds.flatMap(({ items = [] }) => items) : undefined,
  };
}
