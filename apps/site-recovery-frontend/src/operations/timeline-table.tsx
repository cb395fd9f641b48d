import { Flex, FlexItem } from '@patternfly/react-core';
import type { GroupMember, OperationStatus } from '@site-recovery/api';
import type { ReactNode } from 'react';
import type { Column } from '../components/data-table';
import { formatDuration, secondsBetween } from '../components/format';
import { useNow } from '../components/time';
import { VmTable } from '../components/vm-table';
import { axisFor, spansOf, type Axis, type Moments, type Span, type Stage } from './timeline';

const HEIGHT = 20;
const token = (name: string): string => `var(--pf-t--global--${name})`;

/** Thickness tells the stages apart as well as colour does. */
const STYLES: Record<Stage, { fill: string; thickness: number }> = {
  Running: { fill: token('color--status--success--default'), thickness: 8 },
  Stopping: { fill: token('color--status--warning--default'), thickness: 14 },
  Down: { fill: token('icon--color--subtle'), thickness: 2 },
  Preparing: { fill: token('color--status--info--default'), thickness: 8 },
  Waiting: { fill: token('icon--color--subtle'), thickness: 2 },
  Starting: { fill: token('color--brand--default'), thickness: 14 },
  Failed: { fill: token('color--status--danger--default'), thickness: 18 },
};

const percent = (seconds: number, axis: Axis): string => `${(seconds / axis.seconds) * 100}%`;

function Bar({
  stage,
  children,
  ...place
}: {
  stage: Stage;
  x?: string;
  width: string;
  children?: ReactNode;
}): ReactNode {
  const { fill, thickness } = STYLES[stage];
  return (
    <rect {...place} y={(HEIGHT - thickness) / 2} height={thickness} rx={2} fill={fill}>
      {children}
    </rect>
  );
}

function CommitMark({ x }: { x: string }): ReactNode {
  return <line x1={x} x2={x} y2={HEIGHT} stroke="currentColor" strokeWidth={2} strokeDasharray="3 2" />;
}

interface LaneProps {
  spans: Span[];
  axis: Axis;
  commit: number | undefined;
}

function Lane({ spans, axis, commit }: LaneProps): ReactNode {
  const describe = ({ stage, from, to }: Span): string =>
    to === axis.seconds
      ? `${stage} from ${formatDuration(from)} on`
      : `${stage} for ${formatDuration(to - from)}`;
  return (
    <svg width="100%" height={HEIGHT} role="img" aria-label={spans.map(describe).join(', ') || 'Not started'}>
      {axis.ticks.map(({ at }) => (
        <rect
          key={at}
          x={percent(at, axis)}
          width={1}
          height={HEIGHT}
          fill={token('border--color--default')}
        />
      ))}
      {spans.map((span) => (
        <Bar
          key={span.from}
          stage={span.stage}
          x={percent(span.from, axis)}
          width={percent(span.to - span.from, axis)}
        >
          <title>{describe(span)}</title>
        </Bar>
      ))}
      {commit !== undefined && <CommitMark x={percent(commit, axis)} />}
    </svg>
  );
}

function AxisHeading({ axis }: { axis: Axis }): ReactNode {
  return (
    <>
      <div>Timeline</div>
      <svg width="100%" height={16} aria-hidden fill={token('text--color--subtle')} fontWeight="normal">
        {axis.ticks.map(({ at, label }) => (
          <text key={at} x={percent(at, axis)} y={14}>
            {label}
          </text>
        ))}
      </svg>
    </>
  );
}

function Legend({ marks }: { marks: [string, ReactNode][] }): ReactNode {
  return (
    <Flex
      justifyContent={{ default: 'justifyContentFlexEnd' }}
      className="pf-v6-u-font-size-sm pf-v6-u-mt-md"
    >
      {marks.map(([label, mark]) => (
        <Flex key={label} gap={{ default: 'gapSm' }} alignItems={{ default: 'alignItemsCenter' }}>
          <svg width={16} height={HEIGHT} aria-hidden>
            {mark}
          </svg>
          <FlexItem>{label}</FlexItem>
        </Flex>
      ))}
    </Flex>
  );
}

/** One row's story. */
interface Track {
  moments: Moments;
  committedAt: string | undefined;
}

/** A table column that draws what each row did when, on one scale for all, and the legend that goes with it. */
export function useTimeline<T>(
  status: OperationStatus | undefined,
  rows: T[],
  trackOf: (row: T) => Track,
): { column: Column<T>; legend: ReactNode } {
  const now = useNow(1000);
  const { startedAt = new Date(now).toISOString(), completedAt } = status ?? {};
  const tracks = new Map(rows.map((row) => [row, trackOf(row)]));
  // The browser's clock may be behind the operator's.
  const latest = [...tracks.values()]
    .flatMap(({ moments }) => moments)
    .reduce(
      (later, [, at]) => Math.max(later, Date.parse(at ?? startedAt)),
      completedAt ? Date.parse(completedAt) : now,
    );
  const elapsed = (latest - Date.parse(startedAt)) / 1000;
  const axis = axisFor(elapsed);
  const spans = (row: T): Span[] =>
    spansOf(tracks.get(row)?.moments ?? [], startedAt, completedAt ? axis.seconds : elapsed);
  const commit = (row: T): number | undefined => {
    const committedAt = tracks.get(row)?.committedAt;
    return committedAt ? secondsBetween(startedAt, committedAt) : undefined;
  };

  const stages = new Set(rows.flatMap(spans).map(({ stage }) => stage));
  const marks = [...stages].map((stage): [string, ReactNode] => [stage, <Bar stage={stage} width="100%" />]);
  if (rows.some((row) => commit(row) !== undefined))
    marks.push(['Point of no return', <CommitMark x="50%" />]);
  return {
    column: {
      title: 'Timeline',
      heading: <AxisHeading axis={axis} />,
      width: 35,
      cell: (row) => <Lane spans={spans(row)} axis={axis} commit={commit(row)} />,
    },
    legend: <Legend marks={marks} />,
  };
}

interface TimelineTableProps<T> {
  status: OperationStatus | undefined;
  vms: T[];
  columns: Column<T>[];
  momentsOf: (vm: T) => Moments;
}

/** Each VM's state in words, and beside it what the VM did when. */
export function TimelineTable<T extends GroupMember>({
  status,
  vms,
  columns,
  momentsOf,
}: TimelineTableProps<T>): ReactNode {
  const { column, legend } = useTimeline(status, vms, (vm) => ({
    moments: momentsOf(vm),
    committedAt: status?.committedAt,
  }));
  if (!status?.startedAt || vms.length === 0)
    return status?.completedAt ? 'No VM was touched.' : 'The VMs are listed once it starts.';
  return (
    <>
      <VmTable label="Progress of each VM" id="vms" vms={vms} columns={[...columns, column]} />
      {legend}
    </>
  );
}
