// Whether a zone's requests, groups and operations are getting anywhere.
import {
  findCondition,
  isRestartHeld,
  OWNER_DELETED,
  type ProtectionRequest,
  TestFailover,
} from '@site-recovery/api';
import { age } from '../cli';
import { referenceTo } from '../cli/operation';
import type { FoundOperation } from '../kinds';
import { overviewOf, type ZoneObjects } from '../protection/overview';
import { vmOf } from '../protection/requests';
import { about, type CommandLine, type Finding, some } from './finding';

/** A manager acts on a new object or a passed deadline at once, unless its lease is changing hands. */
const UNATTENDED_MS = 3 * 60_000;
/** For waits that have no deadline. */
const LONG_MS = 15 * 60_000;
const KEPT_TOO_LONG_MS = 86_400_000;
const NO_MANAGER =
  'The quorum manager is not working on it. Mend what else is reported, or read that manager’s log.';

function olderThan(ms: number, time: string | undefined, now: number): boolean {
  return time !== undefined && now - Date.parse(time) > ms;
}

export function checkRequest(request: ProtectionRequest, tsrctl: CommandLine, now: number): Finding[] {
  const vm = vmOf(request);
  const { warn, fail } = about('Request', vm);
  const { creationTimestamp: created, deletionTimestamp: deleted } = request.metadata;
  const { phase, step, message = '', obstacles = [] } = request.status ?? {};
  if (deleted) {
    const mend = `Mend what it waits for, and never remove its finalizer. If a site is gone for good: ${tsrctl('unprotect', vm, '--abandon-site', 'SITE')}`;
    return olderThan(LONG_MS, deleted, now) && !isRestartHeld(request, now)
      ? [warn(`It has been unprotecting for ${age(deleted, now) ?? ''}. ${message}`, mend)]
      : [];
  }
  if (phase === 'Failed') {
    return [
      fail(
        `It failed. ${message}`,
        `Mend that, then run \`${tsrctl('unprotect', vm)}\` and protect it again.`,
      ),
    ];
  }
  const gone = request.status?.deleted ?? [];
  if (gone.length > 0) return gone.map((what) => fail('Something that it depends on was deleted.', what));
  if (!phase) return olderThan(UNATTENDED_MS, created, now) ? [fail('Nothing has begun.', NO_MANAGER)] : [];
  if (olderThan(UNATTENDED_MS, step?.deadline, now))
    return [fail(`Its step ${step?.state ?? ''} is past its deadline. ${message}`, NO_MANAGER)];
  if (message.startsWith('Trying again after an error'))
    return [warn(message, 'Mend that error. It then goes on by itself.')];
  const isWaiting = ['Pending', 'Validating'].includes(phase) && step?.state !== 'AwaitingRestart';
  if (isWaiting && olderThan(LONG_MS, created, now)) {
    return [
      warn(
        `It has been ${phase} for ${age(created, now) ?? ''}. ${message}`,
        `Mend what it waits for, or give up: ${tsrctl('unprotect', vm)}`,
      ),
    ];
  }
  const orphans = (request.status?.warnings ?? []).filter(({ reason }) => reason === OWNER_DELETED);
  return [
    ...obstacles.map((obstacle) => warn('It would not come up whole at the other site.', obstacle)),
    ...orphans.map((orphan) => warn('An owner was deleted.', orphan.message)),
  ];
}

function checkDrillCopies(
  { metadata, spec, status }: TestFailover,
  tsrctl: CommandLine,
  now: number,
): Finding[] {
  const { warn } = about('Operation', referenceTo(TestFailover, metadata.name));
  if (status?.phase === 'Cleaned') return [];
  if (status?.phase === 'CleaningUp') {
    const message = `Its copies are not yet removed. ${status.cleanupMessage ?? ''}`;
    return olderThan(LONG_MS, status.completedAt, now)
      ? [warn(message, 'Mend what it waits for. It then finishes by itself.')]
      : [];
  }
  if (!olderThan(KEPT_TOO_LONG_MS, status?.completedAt, now)) return [];
  const message = `It has kept its copies for ${age(status?.completedAt, now) ?? ''}, and their snapshots take ever more of the pool.`;
  return [warn(message, `Remove them: ${tsrctl('drill', spec.protectionGroupRef.name, '--clean-up')}`)];
}

export function checkOperation(
  { type, operation }: FoundOperation,
  tsrctl: CommandLine,
  now: number,
): Finding[] {
  const name = referenceTo(type, operation.metadata.name);
  const { warn, fail } = about('Operation', name);
  const created = operation.metadata.creationTimestamp;
  const {
    phase,
    step,
    steps = [],
    message = '',
    startedAt,
    committedAt,
    completedAt,
  } = operation.status ?? {};
  if (completedAt)
    return type.kind === TestFailover.kind
      ? checkDrillCopies(TestFailover.parse(operation), tsrctl, now)
      : [];
  if (!phase) return olderThan(UNATTENDED_MS, created, now) ? [fail('Nothing has begun.', NO_MANAGER)] : [];
  const wayOut = committedAt
    ? 'It is past its point of no return, and finishes by itself once that is mended.'
    : `Or give up: ${tsrctl('abort', name)}`;
  if (olderThan(UNATTENDED_MS, step?.deadline, now)) {
    return [
      fail(
        `Its step ${step?.state ?? ''} is past its deadline. ${message}`,
        `Mend what it waits for, and check that the quorum manager runs. ${wayOut}`,
      ),
    ];
  }
  const since = steps.at(-1)?.startedAt ?? startedAt ?? created;
  if (step?.deadline || !olderThan(LONG_MS, since, now)) return [];
  return [
    warn(
      `It has been in ${step?.state ?? phase} for ${age(since, now) ?? ''}. ${message}`,
      `If that is not progress, mend what it waits for. ${wayOut}`,
    ),
  ];
}

function checkGroups({ groups }: ZoneObjects): Finding[] {
  return groups.flatMap((group) => {
    const { pass, warn, fail } = about('Group', group.metadata.name);
    const findings = (group.status?.checks ?? [])
      .filter(({ result }) => result !== 'pass')
      .map(({ name, result, reason, remedy = 'See docs/failover.md.' }) =>
        (result === 'fail' ? fail : warn)(`${name}: ${reason}`, remedy),
      );
    return findings.length === 0 && findCondition(group, 'FailoverReady')?.status === 'True'
      ? [pass('It is ready to fail over.')]
      : findings;
  });
}

function checkReplication(objects: ZoneObjects, tsrctl: CommandLine, now: number): Finding[] {
  const { pass, warn, fail } = about('Replication', objects.zone.metadata.namespace ?? '');
  const vms = overviewOf(objects, now).vms.filter(({ phase }) => phase === 'Protected');
  const findings = ['Degraded', 'Unknown'].flatMap((health) => {
    const unwell = vms.filter((vm) => vm.health === health);
    const [first] = unwell;
    if (!first) return [];
    const message = `${health}: ${some(unwell.map(({ name }) => name))}. ${first.name}: ${first.message ?? ''}`;
    return [fail(message, `\`${tsrctl('status')}\` gives each VM’s cause, and docs/runbook.md its mend.`)];
  });
  const loose = vms.filter(({ group }) => !group).map(({ name }) => name);
  if (loose.length > 0) {
    findings.push(
      warn(
        `Only a group can fail over, and none lists ${some(loose)}.`,
        `Add each: ${tsrctl('protect', 'NAMESPACE/VM', '--group', 'GROUP')}`,
      ),
    );
  }
  const healthy = vms.filter(({ health }) => health === 'Healthy').length;
  return findings.length > 0
    ? findings
    : [pass(`${healthy} of ${vms.length} protected VMs are Healthy, and none is Degraded.`)];
}

export function checkWork(objects: ZoneObjects, tsrctl: CommandLine, now: number): Finding[] {
  const stuck = [
    ...objects.requests.flatMap((request) => checkRequest(request, tsrctl, now)),
    ...objects.operations.flatMap((operation) => checkOperation(operation, tsrctl, now)),
  ];
  const nothingStuck = about('Progress', objects.zone.metadata.namespace ?? '').pass(
    'No request or operation is stuck.',
  );
  return [
    ...(stuck.length > 0 ? stuck : [nothingStuck]),
    ...checkGroups(objects),
    ...checkReplication(objects, tsrctl, now),
  ];
}
