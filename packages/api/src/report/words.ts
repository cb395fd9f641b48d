// A report's figures and verdicts in words, the same on the page and at a terminal.
import type { DataVerdict, RecoveryTime, Report, ReportGroup } from './format';

export type Tone = 'good' | 'bad' | 'warn' | 'plain';

export interface Headline {
  label: string;
  value: string;
  detail: string;
  tone: Tone;
}

export const TYPE_NAMES = {
  planned: 'Planned failover',
  unplanned: 'Unplanned failover',
  drill: 'Drill',
} as const;

export function duration(seconds: number): string {
  if (seconds < 60) return `${seconds} s`;
  const whole = Math.round(seconds);
  const units = { h: Math.floor(whole / 3600), min: Math.floor(whole / 60) % 60, s: whole % 60 };
  return Object.entries(units)
    .flatMap(([unit, amount]) => (amount > 0 ? `${amount} ${unit}` : []))
    .join(' ');
}

/** `StartingVMs` as "Starting VMs". */
export function spaced(name: string): string {
  return name
    .replace(/(?<=[a-z])[A-Z](?![A-Z])/g, (initial) => ` ${initial.toLowerCase()}`)
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
}

const TONES: Record<Tone, string[]> = {
  good: ['Succeeded', 'Running', 'Passed', 'pass', 'Met', 'NoneLost'],
  bad: ['Failed', 'NotRecovered', 'fail', 'Missed', 'MayBeLost'],
  warn: ['Aborted', 'HeldBack', 'NotStarted', 'Skipped', 'Cancelled', 'warn', 'NotShown', 'RolledBack'],
  plain: [],
};

export function toneOf(state: string): Tone {
  return (['good', 'bad', 'warn'] as const).find((tone) => TONES[tone].includes(state)) ?? 'plain';
}

export const DATA_WORDS: Record<DataVerdict, string> = {
  NoneLost: 'None lost',
  MayBeLost: 'May be lost',
  NotMoved: 'Nothing moved',
  NotAtRisk: 'Not at risk',
};

export function targetWords({ targetSeconds, verdict }: RecoveryTime): string {
  if (targetSeconds === undefined) return 'No target was set';
  const outcome = { Met: 'met', Missed: 'missed', NotShown: 'not shown to be met', NoTarget: '' }[verdict];
  return `Target of ${duration(targetSeconds)} ${outcome}`;
}

function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

function targetsOfRun(groups: ReportGroup[]): string {
  const judged = groups.filter(({ recoveryTime }) => recoveryTime.verdict !== 'NoTarget');
  const met = judged.filter(({ recoveryTime }) => recoveryTime.verdict === 'Met');
  return judged.length === 0
    ? 'No target was set'
    : `${met.length} of ${count(judged.length, 'group target')} met`;
}

function dataDetail({ data, groups }: Report): string {
  const lossy = groups.filter((group) => group.data === 'MayBeLost');
  const isWhole = groups.every(
    (group) =>
      group.data !== 'NotMoved' &&
      !group.abridged &&
      group.vms.every(({ state }) => state !== 'NotRecovered'),
  );
  return {
    NoneLost: isWhole ? 'Every acknowledged write was kept' : 'Of the VMs that moved',
    MayBeLost: `In ${count(lossy.length, 'group')}; ${lossy.every((group) => group.dataLossAccepted) ? 'accepted in the request' : 'not accepted in the request'}`,
    NotMoved: 'No disk changed sites',
    NotAtRisk: 'The drill ran on copies',
  }[data];
}

function hookDetail(groups: ReportGroup[]): string {
  const hooks = groups.flatMap((group) => group.hooks);
  // An abridged group may have lost some of its hook runs, or all.
  const isPartial = groups.some(({ abridged }) => abridged);
  if (hooks.length === 0) return isPartial ? 'No hooks are listed' : 'No hooks';
  const runs = count(hooks.length, isPartial ? 'listed hook run' : 'hook run');
  return `${hooks.filter(({ state }) => state === 'Succeeded').length} of ${runs} succeeded`;
}

/** The four answers that a reader wants first. */
export function summarize(report: Report): Headline[] {
  const { result, recoveryTime, data, groups } = report;
  const worked = groups.filter((group) => group.result !== 'AlreadyThere');
  const total = worked.reduce((sum, { vmCount }) => sum + vmCount, 0);
  const up = worked.reduce((sum, { vmsUp }) => sum + vmsUp, 0);
  const vms = groups.flatMap((group) => group.vms);
  const off = vms.filter(({ state }) => state === 'Off').length;
  const unproven = vms.filter(({ evidence }) => evidence === 'Started').length;
  const remarks = [
    off > 0 && `${off} off, as in production`,
    unproven > 0 && `${unproven} with no proof of a boot`,
  ];
  const isAllUp = total > 0 && up + off === total;
  return [
    { label: 'Result', value: result, detail: hookDetail(groups), tone: toneOf(result) },
    {
      label: 'Recovery time',
      value: recoveryTime.seconds === undefined ? 'Not measured' : duration(recoveryTime.seconds),
      detail: report.operation.kind === 'PlanRun' ? targetsOfRun(groups) : targetWords(recoveryTime),
      tone: toneOf(recoveryTime.verdict),
    },
    { label: 'Data', value: DATA_WORDS[data], detail: dataDetail(report), tone: toneOf(data) },
    {
      label: report.type === 'drill' ? 'Copies up' : 'VMs up',
      value: `${up} of ${total}`,
      detail:
        remarks.filter(Boolean).join('; ') ||
        (report.target ? `At ${report.target.name}` : 'None was started'),
      tone: isAllUp && unproven === 0 ? 'good' : 'warn',
    },
  ];
}
