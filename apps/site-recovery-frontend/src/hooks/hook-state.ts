import {
  findCondition,
  hookOccasions,
  type Hook,
  type HookOccasion,
  type HookPoint,
  type HookSpec,
} from '@site-recovery/api';
import { useLiveHooks } from '../client/live';
import { routes } from '../client/routes';
import type { Entity } from '../components/entity/entity';
import type { Shown } from '../components/status';

export const HOOK = {
  noun: 'hook',
  title: 'Hook',
  route: 'hooks',
  list: { title: 'Hooks', href: routes.hooks },
  href: routes.hook,
  editHref: routes.editHook,
  newHref: routes.newHook,
  may: { create: 'createHook', edit: 'editHook', delete: 'deleteHook' },
  useLive: useLiveHooks,
  deletion:
    'It runs in no further failover or drill. Its past results stay with their operations. To stop it for a while, suspend it instead.',
} as const satisfies Entity<Hook>;

export function pointTitle({
  point,
  bootBatch,
}: {
  point: HookPoint;
  bootBatch?: number | undefined;
}): string {
  const batch = bootBatch === undefined ? 'each boot batch' : `boot batch ${bootBatch}`;
  const titles: Record<HookPoint, string> = {
    BeforeSourceStop: 'Before the source stops',
    BeforeBootBatch: `Before ${batch}`,
    AfterBootBatch: `After ${batch}`,
    VerifyDrill: 'To verify a drill',
    AfterCompletion: 'After completion',
  };
  return titles[point];
}

export const OCCASIONS: Record<HookOccasion, string> = {
  planned: 'Planned failovers',
  unplanned: 'Unplanned failovers',
  drill: 'Drills',
};

export function occasionsOf(spec: HookSpec): string {
  const occasions = hookOccasions(spec);
  const [planned, unplanned] = [occasions.includes('planned'), occasions.includes('unplanned')];
  const failovers =
    planned && unplanned ? 'Failovers' : planned ? OCCASIONS.planned : unplanned && OCCASIONS.unplanned;
  if (!failovers) return OCCASIONS.drill;
  return occasions.includes('drill') ? `${failovers} and drills` : failovers;
}

export const SITES: Record<HookSpec['site'], string> = {
  Target: 'The target site',
  Source: 'The source site',
  Quorum: 'The quorum cluster',
};

export const ON_FAILURE: Record<HookSpec['onFailure'], string> = {
  Fail: 'Fail the operation',
  Continue: 'Go on',
};

export function showHook(hook: Hook): Shown & { detail?: string | undefined } {
  if (hook.spec.suspend) return { tone: 'off', text: 'Suspended' };
  const { status, message: detail } = findCondition(hook, 'Ready') ?? {};
  if (status === 'True') return { tone: 'good', text: 'Ready' };
  return status === 'False'
    ? { tone: 'bad', text: 'Cannot run', detail }
    : { tone: 'unknown', text: 'Unknown', detail };
}
