// Keeps a run's status small, whatever its groups hold. What went well goes first.
import type { PlanRunGroup, PlanRunVm } from '@site-recovery/api';

/** etcd takes 1.5 MiB for the whole object. */
export const MAX_GROUPS_BYTES = 512 * 1024;
const FEW = 10;
const SHORT = 200;

export function clip(text: string, length: number): string {
  // Half of a surrogate pair would not survive being stored.
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/\p{Surrogate}$/u, '')}…`;
}

const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

function keepVms(
  { vmStatuses, vmsOmitted = 0 }: PlanRunGroup,
  choose: (vms: PlanRunVm[]) => PlanRunVm[],
): Partial<PlanRunGroup> {
  const kept = choose(vmStatuses ?? []);
  const dropped = (vmStatuses?.length ?? 0) - kept.length;
  return dropped > 0 ? { vmStatuses: kept, vmsOmitted: vmsOmitted + dropped } : {};
}

const CUTS: ((group: PlanRunGroup) => Partial<PlanRunGroup>)[] = [
  ({ hooks }) => ({
    hooks: hooks?.map((hook) => (hook.state === 'Succeeded' ? { ...hook, log: undefined } : hook)),
  }),
  ({ checks }) => ({ checks: checks?.filter(({ result }) => result !== 'pass') }),
  (group) =>
    keepVms(group, (vms) =>
      vms.filter(({ state, dataLost }) => dataLost === true || !['Running', 'Passed', 'Off'].includes(state)),
    ),
  (group) => ({
    ...keepVms(group, (vms) => vms.slice(0, FEW)),
    checks: group.checks?.map(({ name, result, reason }) => ({ name, result, reason: clip(reason, SHORT) })),
    hooks: group.hooks
      ?.filter(({ state }) => state !== 'Succeeded')
      .slice(0, FEW)
      .map((hook) => ({ ...hook, log: undefined })),
  }),
  (group) => ({
    ...keepVms(group, () => []),
    checks: undefined,
    hooks: undefined,
    message: group.message && clip(group.message, SHORT),
  }),
];

/** Cuts the largest groups first, and no more than it must. */
export function abridge(groups: PlanRunGroup[]): void {
  let excess = bytesOf(groups) - MAX_GROUPS_BYTES;
  for (const cut of CUTS) {
    if (excess <= 0) return;
    const sized = groups.map((group) => ({ group, bytes: bytesOf(group) })).sort((a, b) => b.bytes - a.bytes);
    for (const { group, bytes } of sized) {
      const shorter = { ...group, ...cut(group), abridged: true };
      const saved = bytes - bytesOf(shorter);
      if (excess <= 0 || saved <= 0) continue;
      Object.assign(group, shorter);
      excess -= saved;
    }
  }
}
