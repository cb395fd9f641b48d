// Starting and following a PlanRun, with a plan or without.
import { IGNORABLE_CHECKS, objectName, PlanRun } from '@site-recovery/api';
import type { Draft } from '@site-recovery/kube';
import { type Command, InvalidArgumentError } from 'commander';
import {
  note,
  type OperationView,
  parseSeconds,
  repeatable,
  runOperation,
  type Session,
  UsageError,
  type WaitFlags,
  waitOption,
} from '../cli';

export interface FailoverFlags extends WaitFlags {
  acceptDataLossFor?: string[];
  ignoreCheck?: string[];
  drainTimeout?: number;
  batchBootTimeout?: number;
}

export const PLAN_RUN_VIEW: OperationView<PlanRun> = {
  details: ({ status }) => ({
    headers: ['Group', 'Stage', 'State', 'VMs up', 'Message'],
    rows: (status?.groups ?? []).map(({ name, stage, state, vmsUp, vmCount, message }) => [
      name,
      `stage ${stage}`,
      state,
      vmsUp === undefined ? undefined : `${vmsUp}/${vmCount}`,
      message,
    ]),
  }),
  epilogue: ({ spec, status }) => {
    const groups = status?.groups ?? [];
    const refused = groups.filter(({ reason }) => reason === 'WouldLoseData' && spec.type === 'unplanned');
    const flags = refused.map(({ name }) => `--accept-data-loss-for ${name}`).join(' ');
    return [
      ...groups
        .filter(({ dataLost }) => dataLost)
        .map(({ name }) => `DATA MAY BE LOST: ${name} may lack writes.`),
      flags && `To give up the writes that those copies lack, run this again with: ${flags}`,
      status?.inspection,
    ]
      .filter(Boolean)
      .join('\n');
  },
};

export function parseGroupName(text: string): string {
  if (objectName.safeParse(text).success) return text;
  throw new InvalidArgumentError(`${JSON.stringify(text)} is not the name of a group.`);
}

export function withFailoverFlags(command: Command): Command {
  return command
    .option(
      '--accept-data-loss-for <group>',
      'let this group use a copy that may lack acknowledged writes; repeatable',
      repeatable(parseGroupName),
    )
    .option(
      '--ignore-check <name>',
      `go on despite ${IGNORABLE_CHECKS.join(', ')}; repeatable`,
      repeatable(String),
    )
    .option('--drain-timeout <duration>', 'how long each group’s VMs get to stop', parseSeconds)
    .option('--batch-boot-timeout <duration>', 'how long each boot batch gets to become ready', parseSeconds)
    .addOption(waitOption());
}

/** `what` and `where` word the question. */
export async function failOverGroups(
  session: Session,
  request: { subject: string; what: string; where: string; spec: Draft<PlanRun['spec']> },
  flags: FailoverFlags,
): Promise<void> {
  const { subject, what, where, spec } = request;
  const { acceptDataLossFor, wait } = flags;
  const planned = spec.type === 'planned';
  if (acceptDataLossFor && planned)
    throw new UsageError(
      'A planned run never loses data. Remove --accept-data-loss-for, or make it unplanned.',
    );
  if (acceptDataLossFor)
    note(
      `Warning: any write of ${acceptDataLossFor.join(', ')} that has not reached ${where} will be missing there.`,
    );
  await session.confirm(
    planned
      ? `Shut down ${what}, and start them at ${where}?`
      : `Start ${what} at ${where}, without shutting them down first?`,
  );
  await runOperation(session, PlanRun, {
    subject,
    spec: {
      ...spec,
      acceptDataLossFor,
      ignoreChecks: flags.ignoreCheck,
      drainTimeoutSeconds: flags.drainTimeout,
      batchBootTimeoutSeconds: flags.batchBootTimeout,
    },
    wait,
    view: PLAN_RUN_VIEW,
  });
}
