// A report as one HTML page, with no script and nothing to fetch.
import type { Report, ReportGroup } from './format';
import { html, Markup, type Content } from './markup';
import { REPORT_STYLE } from './style';
import { checkTable, dateTime, groupTable, hookTable, state, stepTable, vmTable } from './tables';
import { DATA_WORDS, duration, summarize, targetWords, TYPE_NAMES } from './words';

const isRun = ({ operation }: Report): boolean => operation.kind === 'PlanRun';

/** Such as "Planned failover of shop". */
export function reportTitle(report: Report): string {
  const { plan, groups, type } = report;
  const several = plan ? `plan ${plan}` : `${groups.length} group${groups.length === 1 ? '' : 's'}`;
  return `${TYPE_NAMES[type]} of ${isRun(report) ? several : (groups[0]?.name ?? '')}`;
}

function facts(entries: [string, Content][]): Markup {
  const given = entries.filter(([, value]) => value !== undefined && value !== false && value !== '');
  return html`<dl class="facts">
    ${given.map(
      ([term, value]) =>
        html`<div>
          <dt>${term}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>`;
}

function snapshotFacts(group: ReportGroup | undefined): [string, Content][] {
  return [
    ['Disks as of', dateTime(group?.snapshotAt)],
    ['Writes paused for', group?.writePauseSeconds !== undefined && duration(group.writePauseSeconds)],
  ];
}

function particulars(report: Report): Markup {
  const { operation, parent, source, target, type } = report;
  const accepted = report.groups.filter(({ dataLossAccepted }) => dataLossAccepted).map(({ name }) => name);
  return facts([
    ['Requested by', report.requestedBy ?? 'Not recorded'],
    ['Made by', parent && `${parent.kind} ${parent.name}`],
    [type === 'drill' ? 'Production site' : 'From', source?.name],
    [type === 'drill' ? 'Copies ran at' : 'To', target?.name],
    ['Requested', dateTime(report.requestedAt)],
    ['Started', dateTime(report.startedAt)],
    ['Point of no return', dateTime(report.committedAt)],
    ['Ended', dateTime(report.completedAt)],
    ['Took in all', report.seconds !== undefined && duration(report.seconds)],
    ...snapshotFacts(isRun(report) ? undefined : report.groups[0]),
    ['Test namespace', report.testNamespace],
    ['Cleaned up', report.testNamespace && (dateTime(report.cleanedAt) ?? 'Not yet')],
    ['Data loss accepted for', type === 'unplanned' && (accepted.join(', ') || 'No group')],
    ['Zone namespace', operation.namespace],
  ]);
}

function details(group: ReportGroup, report: Report): Content {
  return [
    stepTable(group.steps, report),
    vmTable(group, report),
    hookTable(group, report),
    checkTable(group),
  ];
}

function groupSection(group: ReportGroup, report: Report): Markup {
  const { operation, recoveryTime, data } = group;
  return html`<section>
    <div class="opening">
      <h2>${group.name} ${state(group.result)}</h2>
      <p>${group.message}</p>
      ${facts([
        ['Depends on', group.dependsOn?.join(', ')],
        ['Operation', operation && `${operation.kind} ${operation.name}`],
        [
          'Recovery time',
          recoveryTime.seconds !== undefined &&
            `${duration(recoveryTime.seconds)}. ${targetWords(recoveryTime)}.`,
        ],
        ['Data', operation && data !== 'NotAtRisk' && DATA_WORDS[data]],
        ...snapshotFacts(group),
      ])}
      ${group.abridged && html`<p class="notice">The run had no room for all of this group’s details. The report of its own operation has them.</p>`}
    </div>
    ${details(group, report)}
  </section>`;
}

function method({ type, operation, version }: Report): Markup {
  const last = type === 'drill' ? 'copy' : 'VM';
  return html`<footer>
    <p>
      Recovery time runs from the start of the operation until its last ${last} was ready. It leaves out the
      time before the start, such as an outage before the request.
      ${type === 'drill' && 'A drill stops no VM, and spends time on snapshots that a failover does not need.'}
      Times are in UTC, by the quorum cluster’s clock.
    </p>
    <p>
      Every figure comes from the stored status of ${operation.kind}
      ${operation.namespace}/${operation.name}${operation.uid && `, uid ${operation.uid}`}. Report format
      ${version}.
    </p>
  </footer>`;
}

// Kept out of the template, whose formatting must not change what a content security policy has a hash of.
const STYLE = new Markup(`<style>${REPORT_STYLE}</style>`);

export function renderReportHtml(report: Report): string {
  const { operation, groups } = report;
  const title = reportTitle(report);
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>${title}: ${operation.name}</title>
        ${STYLE}
      </head>
      <body>
        <header>
          <p class="product">Site Recovery report</p>
          <h1>${title}</h1>
          <p class="subtitle">${operation.kind} ${operation.name} · ${dateTime(report.completedAt)}</p>
        </header>
        <main>
          <dl class="headlines">
            ${summarize(report).map(
              ({ label, value, detail, tone }) =>
                html`<div class="${tone}">
                  <dt>${label}</dt>
                  <dd class="value">${value}</dd>
                  <dd>${detail}</dd>
                </div>`,
            )}
          </dl>
          <p class="message">${report.message}</p>
          <h2>Particulars</h2>
          ${particulars(report)}
          ${
            isRun(report)
              ? [groupTable(report), groups.map((group) => groupSection(group, report))]
              : groups.map((group) => details(group, report))
          }
        </main>
        ${method(report)}
      </body>
    </html> `.source;
}
