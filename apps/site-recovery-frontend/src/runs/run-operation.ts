import type { PlanRun, PlanRunType } from '@site-recovery/api';
import { routes } from '../client/routes';
import { countOf } from '../components/format';
import type { Operation, SiteName } from '../operations/operation';
import { isFinished, PHASES, showPhase } from '../operations/phases';

export const RUN_TYPES: Record<PlanRunType, string> = {
  planned: 'Planned run',
  unplanned: 'Unplanned run',
  drill: 'Drill run',
};

export function keepsCopies({ status }: PlanRun): boolean {
  return status?.testNamespace !== undefined && status.cleanedAt === undefined;
}

function subjectOf({ metadata, spec, status }: PlanRun): Operation['subject'] {
  if (spec.planRef) return { name: spec.planRef.name, href: routes.plan({ ...metadata, ...spec.planRef }) };
  const groups = status?.groups ?? spec.groups;
  return { name: groups ? countOf(groups.length, 'group') : 'all groups' };
}

export function runOperation(run: PlanRun, siteName: SiteName): Operation<PlanRun> {
  const { metadata, spec, status } = run;
  const drill = spec.type === 'drill';
  const target = status?.targetCluster ?? spec.targetCluster;
  const where = target ? ` ${drill ? 'at' : 'to'} ${siteName(metadata.namespace, target)}` : '';
  const finished = isFinished(run);
  const aborting = !finished && (spec.abort || status?.undo !== undefined);
  const progress =
    status?.progress && status.phase !== 'Completed' ? `${status.progress} groups up` : undefined;
  return {
    object: run,
    metadata,
    kind: 'PlanRun',
    type: RUN_TYPES[spec.type],
    summary: RUN_TYPES[spec.type] + where,
    activity: `${drill ? 'Drill' : 'Failing over'}${where}`,
    href: routes.operation('PlanRun', metadata),
    subject: subjectOf(run),
    groups: (status?.groups ?? spec.groups ?? []).map(({ name }) => name),
    state: {
      ...(aborting ? { ...PHASES.InProgress, text: 'Aborting' } : showPhase(run)),
      detail: status?.dataLost ? 'With data loss' : progress,
    },
    finished,
    // With a group left behind, the stored time is that of the others, and would pass for the whole.
    seconds: status?.phase === 'Completed' ? status.recoveryTimeSeconds : undefined,
    abortEffect: drill
      ? 'The drill stops, and its copies are removed. Production is not touched.'
      : 'No further group starts. Each that is before its point of no return stays at the site it was leaving; those past it finish their move.',
    whyNoAbort: finished
      ? 'This run has ended.'
      : aborting
        ? 'This run is already being aborted.'
        : undefined,
    whyNoDelete: finished ? (keepsCopies(run) ? 'Clean it up first.' : undefined) : 'It has not ended yet.',
  };
}
