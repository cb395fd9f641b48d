import type { Report, ReportGroup, ReportHook, ReportStep, ReportVm, Span } from './format';
import { html, type Content, type Markup } from './markup';
import { DATA_WORDS, duration, spaced, targetWords, toneOf } from './words';

interface Column<Row> {
  title: string;
  cell: (row: Row) => Content;
  style?: 'figure' | 'bar' | 'tight';
}

const isBlank = (content: Content): boolean => content === undefined || content === false || content === '';

/** Leaves out each column that is empty. `below` is for what needs a row's whole width. */
function table<Row>(
  caption: string,
  rows: Row[],
  all: Column<Row>[],
  below?: (row: Row) => Content,
): Content {
  const columns = all.filter(({ cell }) => rows.some((row) => !isBlank(cell(row))));
  const body = (row: Row): Markup => {
    const extra = below?.(row);
    return html`<tbody>
      <tr>
        ${columns.map(({ cell, style }) => html`<td class="${style}">${cell(row)}</td>`)}
      </tr>
      ${
        !isBlank(extra) &&
        html`<tr class="below">
          <td colspan="${columns.length}">${extra}</td>
        </tr>`
      }
    </tbody>`;
  };
  return (
    rows.length > 0 &&
    html`<h3>${caption}</h3>
      <div class="scroll">
        <table aria-label="${caption}">
          <thead>
            <tr>
              ${columns.map(({ title, style }) => html`<th scope="col" class="${style}">${title}</th>`)}
            </tr>
          </thead>
          ${rows.map(body)}
        </table>
      </div>`
  );
}

/** The sign says on a black and white print what the colour says on a screen. */
export function state(name: string, words = spaced(name)): Markup {
  return html`<span class="state ${toneOf(name)}">${words}</span>`;
}

function utc(time: string): string {
  const date = new Date(time);
  return Number.isNaN(date.getTime()) ? time : date.toISOString().replace('T', ' ');
}

export function dateTime(time: string | undefined): Content {
  return time && html`<time datetime="${time}">${utc(time).slice(0, 19)} UTC</time>`;
}

/** With its date only if that is not the operation's first. */
function clock(time: string | undefined, { startedAt = '' }: Span): Content {
  if (!time) return undefined;
  const isFirstDay = utc(time).slice(0, 10) === utc(startedAt).slice(0, 10);
  return html`<time datetime="${time}">${utc(time).slice(isFirstDay ? 11 : 0, 21)}</time>`;
}

const lasting = (seconds: number | undefined): Content => seconds !== undefined && duration(seconds);

/** A span's place within the whole operation. */
function bar(part: Span, whole: Span, isBad: boolean): Content {
  const [origin, from, to, last] = [whole.startedAt, part.startedAt, part.completedAt, whole.completedAt].map(
    (time) => Date.parse(time ?? ''),
  );
  const share = (time = NaN): number =>
    Math.min(100, Math.max(0, (100 * (time - (origin ?? NaN))) / ((last ?? NaN) - (origin ?? NaN))));
  const width = Math.max(1, share(to) - share(from));
  if (Number.isNaN(width)) return undefined;
  const x = Math.min(share(from), 100 - width);
  return html`<svg viewBox="0 0 100 1" preserveAspectRatio="none" aria-hidden="true">
    <rect class="track" width="100" height="1" />
    <rect class="${isBad ? 'bad' : 'span'}" x="${x.toFixed(2)}" width="${width.toFixed(2)}" height="1" />
  </svg>`;
}

export function stepTable(steps: ReportStep[], report: Report): Content {
  return table('Steps', steps, [
    { title: 'Step', cell: ({ name }) => spaced(name), style: 'tight' },
    {
      title: 'Result',
      cell: ({ failed }) => (failed ? state('Failed', 'Not finished') : state('Succeeded', 'Done')),
    },
    { title: 'Began', cell: ({ startedAt }) => clock(startedAt, report), style: 'figure' },
    { title: 'Took', cell: ({ seconds }) => lasting(seconds), style: 'figure' },
    { title: 'Timeline', cell: (step) => bar(step, report, step.failed), style: 'bar' },
  ]);
}

export function checkTable({ checks }: ReportGroup): Content {
  const words = { pass: 'Passed', warn: 'Warning', fail: 'Failed' };
  return table('Checks before the start', checks, [
    { title: 'Check', cell: ({ name }) => spaced(name), style: 'tight' },
    {
      title: 'Result',
      cell: ({ result, ignored }) => state(result, ignored ? 'Failed, ignored on request' : words[result]),
    },
    { title: 'Finding', cell: ({ reason }) => reason },
  ]);
}

const EVIDENCE = { GuestAgent: 'Guest agent', ReadinessProbe: 'Readiness probe', Started: 'Started only' };

function remarksOn({ message, dataLost, dataLostSince }: ReportVm): Content {
  const loss =
    dataLost &&
    html`${state('MayBeLost', 'Writes may be missing')} since ${dateTime(dataLostSince) ?? 'an unknown time'}. `;
  return (loss ?? false) || message ? [loss, message] : undefined;
}

export function vmTable({ vms }: ReportGroup, report: Report): Content {
  return table(
    report.type === 'drill' ? 'Copies of the VMs' : 'VMs',
    vms.toSorted((a, b) => a.bootBatch - b.bootBatch),
    [
      { title: 'VM', cell: ({ namespace, name }) => `${namespace}/${name}` },
      { title: 'Batch', cell: ({ bootBatch }) => bootBatch, style: 'figure' },
      { title: 'State', cell: (vm) => state(vm.state) },
      { title: 'Evidence', cell: ({ evidence }) => evidence && EVIDENCE[evidence], style: 'tight' },
      { title: 'Stopped', cell: ({ stoppedAt }) => clock(stoppedAt, report), style: 'figure' },
      { title: 'Started', cell: ({ startedAt }) => clock(startedAt, report), style: 'figure' },
      { title: 'Ready', cell: ({ readyAt }) => clock(readyAt, report), style: 'figure' },
      { title: 'Boot', cell: ({ bootSeconds }) => lasting(bootSeconds), style: 'figure' },
      { title: 'Down for', cell: ({ downSeconds }) => lasting(downSeconds), style: 'figure' },
    ],
    remarksOn,
  );
}

function accountOf({ message, image, author, log = [] }: ReportHook): Content {
  const origin = image && author && `Image ${image}, with the rights of ${author}.`;
  // A parser drops a line feed that comes first in a `pre`.
  return [
    [message, origin].filter(Boolean).join(' '),
    log.length > 0 && html`<pre>${`\n${log.join('\n')}`}</pre>`,
  ];
}

export function hookTable({ hooks }: ReportGroup, report: Report): Content {
  const place = ({ cluster }: ReportHook): string =>
    [report.source, report.target].find((site) => site?.id === cluster)?.name ?? cluster;
  return table(
    'Hooks',
    hooks,
    [
      { title: 'Hook', cell: ({ name }) => name },
      {
        title: 'Point',
        cell: ({ point, bootBatch }) => `${spaced(point)} ${bootBatch ?? ''}`.trim(),
        style: 'tight',
      },
      { title: 'At', cell: place },
      { title: 'Result', cell: (hook) => state(hook.state) },
      { title: 'On failure', cell: ({ onFailure }) => onFailure, style: 'tight' },
      { title: 'Began', cell: ({ startedAt }) => clock(startedAt, report), style: 'figure' },
      { title: 'Took', cell: ({ seconds }) => lasting(seconds), style: 'figure' },
    ],
    accountOf,
  );
}

export function groupTable(report: Report): Content {
  const target = ({ recoveryTime }: ReportGroup): Content =>
    recoveryTime.targetSeconds !== undefined &&
    state(
      recoveryTime.verdict,
      targetWords(recoveryTime).replace('Target of ', '').replace(' to be met', ''),
    );
  return table('Groups', report.groups, [
    { title: 'Stage', cell: ({ stage }) => stage, style: 'figure' },
    { title: 'Group', cell: ({ name }) => name },
    { title: 'Result', cell: ({ result }) => state(result) },
    {
      title: 'VMs up',
      cell: (it) => it.result !== 'AlreadyThere' && `${it.vmsUp} of ${it.vmCount}`,
      style: 'figure',
    },
    { title: 'Up after', cell: ({ recoveryTime }) => lasting(recoveryTime.seconds), style: 'figure' },
    { title: 'Target', cell: target },
    { title: 'Data', cell: ({ data }) => data !== 'NotAtRisk' && state(data, DATA_WORDS[data]) },
    { title: 'Timeline', cell: (group) => bar(group, report, group.result === 'Failed'), style: 'bar' },
  ]);
}
