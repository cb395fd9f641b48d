// The commands that work on an operation of any kind.
import { FailoverRequest, NodeEvacuation, PlanRun, TestFailover } from '@site-recovery/api';
import { Command } from 'commander';
import {
  action,
  examples,
  followOperation,
  note,
  type Session,
  UsageError,
  type WaitFlags,
  waitOption,
} from '../cli';
import { type Operation, referenceTo } from '../cli/operation';
import { type FoundOperation, OPERATION_KINDS } from '../kinds';
import { PLAN_RUN_VIEW } from '../plans/run';
import { EVACUATION_VIEW } from './drain';
import { DRILL_VIEW } from './drill';
import { FAILOVER_VIEW } from './failover';

const ARGUMENT = ['<operation>', 'its name, or KIND/NAME as kubectl takes it'] as const;

async function findOperation(session: Session, reference: string): Promise<FoundOperation> {
  const slash = reference.indexOf('/');
  const name = reference.slice(slash + 1);
  const word = slash < 0 ? undefined : reference.slice(0, slash).toLowerCase().split('.')[0];
  const types = OPERATION_KINDS.filter(
    ({ kind, plural, shortNames }) =>
      word === undefined || [kind.toLowerCase(), plural, ...shortNames].includes(word),
  );
  if (types.length === 0) {
    throw new UsageError(
      `${reference} names no kind of operation. Use one of ${OPERATION_KINDS.map(({ kind }) => kind.toLowerCase()).join(', ')}.`,
    );
  }
  const namespace = await session.namespace();
  const lookups = types.map(async (type) => {
    const operation = await session.client.get(type, { namespace, name });
    return operation ? [{ type, operation }] : [];
  });
  const found = (await Promise.all(lookups)).flat();
  const [only] = found;
  if (!only)
    throw new Error(
      `There is no operation ${reference} in ${namespace}. \`tsrctl status\` lists those under way.`,
    );
  if (found.length > 1)
    throw new UsageError(`Say which: ${found.map(({ type }) => referenceTo(type, name)).join(' or ')}.`);
  return only;
}

function followAny(
  session: Session,
  { type, operation }: FoundOperation,
  goal: { succeeded?: (ended: Operation) => boolean } = {},
): Promise<Operation> {
  if (type.kind === FailoverRequest.kind) {
    return followOperation(session, FailoverRequest, FailoverRequest.parse(operation), {
      ...FAILOVER_VIEW,
      ...goal,
    });
  }
  if (type.kind === TestFailover.kind) {
    return followOperation(session, TestFailover, TestFailover.parse(operation), { ...DRILL_VIEW, ...goal });
  }
  if (type.kind === PlanRun.kind) {
    return followOperation(session, PlanRun, PlanRun.parse(operation), { ...PLAN_RUN_VIEW, ...goal });
  }
  if (type.kind === NodeEvacuation.kind) {
    return followOperation(session, NodeEvacuation, NodeEvacuation.parse(operation), {
      ...EVACUATION_VIEW,
      ...goal,
    });
  }
  return followOperation(session, type, operation, goal);
}

export function followCommand(): Command {
  return new Command('follow')
    .description('show an operation’s progress until it ends, or how it ended')
    .argument(...ARGUMENT)
    .addHelpText(
      'after',
      examples({ 'Pick up after --no-wait or Ctrl-C': 'tsrctl follow failoverrequest/production-pg-1a2b3' }),
    )
    .action(
      action(async (session, reference: string) => {
        await followAny(session, await findOperation(session, reference));
      }),
    );
}

async function abort(session: Session, reference: string, { wait }: WaitFlags): Promise<void> {
  const { type, operation } = await findOperation(session, reference);
  const name = referenceTo(type, operation.metadata.name);
  const { completedAt, result, phase = '' } = operation.status ?? {};
  if (completedAt)
    throw new Error(`${name} has already ended ${result ?? phase}, so there is nothing to abort.`);
  await session.confirm(`Abort ${name}, and undo what it has done?`);
  const aborting = await session.client.patch(type, operation, { spec: { abort: true } });
  if (!wait) {
    session.print(aborting, `${name} is being aborted`);
    return;
  }
  note(`${name} is being aborted`);
  await followAny(
    session,
    { type, operation: aborting },
    { succeeded: ({ status }) => [status?.result, status?.phase].includes('Aborted') },
  );
}

export function abortCommand(): Command {
  return new Command('abort')
    .description('undo an operation that has not passed its point of no return')
    .argument(...ARGUMENT)
    .addOption(waitOption())
    .addHelpText(
      'after',
      examples({
        'Call a failover off, and wait until the VMs run where they were': 'tsrctl abort production-pg-1a2b3',
      }),
    )
    .action(action(abort));
}
