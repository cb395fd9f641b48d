import {
  DrillSchedule,
  FailoverRequest,
  Hook,
  namespaceName,
  NodeEvacuation,
  PlanRun,
  ProtectionGroup,
  ProtectionRequest,
  ProtectionZone,
  RecoveryPlan,
  ReplicaReseed,
  ReplicaVerification,
  SiteRebuild,
  SnapshotDiscard,
  TestFailover,
  ZONE_CONFIG_MAP,
} from '@site-recovery/api';
import { z } from 'zod';
import type { Action } from '../auth/users';
import { router, userCall } from '../trpc';

type Question = Omit<Action, 'namespace'>;

/** `createPlan`, `editPlan` and `deletePlan`. To edit an operation is to abort it, or to clean it up. */
function changesOf<Name extends string>(
  name: Name,
  { plural: resource }: { plural: string },
): Record<`${'create' | 'edit' | 'delete'}${Name}`, Question> {
  const verbs = Object.entries({ create: 'create', edit: 'patch', delete: 'delete' });
  return Object.fromEntries(verbs.map(([action, verb]) => [action + name, { verb, resource }])) as Record<
    string,
    Question
  >;
}

const ACTIONS = {
  createFailover: { verb: 'create', resource: FailoverRequest.plural },
  abortFailover: { verb: 'patch', resource: FailoverRequest.plural },
  deleteFailover: { verb: 'delete', resource: FailoverRequest.plural },
  protect: { verb: 'create', resource: ProtectionRequest.plural },
  editProtection: { verb: 'patch', resource: ProtectionRequest.plural },
  unprotect: { verb: 'delete', resource: ProtectionRequest.plural },
  ...changesOf('Group', ProtectionGroup),
  ...changesOf('Drill', TestFailover),
  ...changesOf('Zone', ProtectionZone),
  ...changesOf('Plan', RecoveryPlan),
  ...changesOf('Run', PlanRun),
  ...changesOf('Hook', Hook),
  ...changesOf('Schedule', DrillSchedule),
  ...changesOf('Evacuation', NodeEvacuation),
  ...changesOf('Reseed', ReplicaReseed),
  ...changesOf('Rebuild', SiteRebuild),
  ...changesOf('Verification', ReplicaVerification),
  ...changesOf('Discard', SnapshotDiscard),
  editSettings: { verb: 'patch', group: '', resource: 'configmaps', name: ZONE_CONFIG_MAP },
} satisfies Record<string, Question>;

export const permissions = router({
  /** What the user may change in a zone, or in every zone, so that a page can say why an action is disabled. */
  get: userCall
    .input(z.strictObject({ namespace: namespaceName.or(z.literal('')).default('') }))
    .query(async ({ ctx: { user }, input: { namespace } }) => {
      const verdicts = await Promise.all(
        Object.entries(ACTIONS).map(async ([name, action]) => [
          name,
          await user.may({ ...action, namespace }),
        ]),
      );
      return Object.fromEntries(verdicts) as Record<keyof typeof ACTIONS, boolean>;
    }),
});
