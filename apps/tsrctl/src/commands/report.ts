import { writeFile } from 'node:fs/promises';
import { FailoverRequest, PlanRun, TestFailover } from '@site-recovery/api';
import {
  buildReport,
  renderReportHtml,
  reportTitle,
  summarize,
  type Report,
  type Reportable,
} from '@site-recovery/api/report';
import { errorMessage, type ResourceType } from '@site-recovery/kube';
import { Command } from 'commander';
import { action, examples, note, table, UsageError, type Session } from '../cli';

const KINDS = [
  { type: FailoverRequest, word: 'failover' },
  { type: TestFailover, word: 'drill' },
  { type: PlanRun, word: 'run' },
];

export function reportCommand(): Command {
  return new Command('report')
    .summary('Report on a finished failover, drill or plan run')
    .description(
      'Reports on a finished failover, drill or plan run, from its stored status: a summary, the whole as JSON with -o json, or a printable page with --html.',
    )
    .argument('<operation>', 'its name, or failover/NAME, drill/NAME or run/NAME')
    .option('--html <file>', 'write a self-contained page to this file, or with - to standard output')
    .addHelpText(
      'after',
      examples({
        'Save a drill’s report as a page': 'tsrctl report shop-drill --html shop-drill.html',
        'Print a plan run’s as JSON': 'tsrctl report run/site-loss -o json',
      }),
    )
    .action(
      action(async (session, operation: string, { html }: { html?: string }) => {
        if (html === '-' && session.flags.output)
          throw new UsageError('--html - and -o would both write to standard output. Give --html a file.');
        const report = buildReport(await findOperation(session, operation));
        // The page holds no character that steers a terminal.
        if (html === '-') process.stdout.write(renderReportHtml(report));
        else {
          if (html !== undefined) await writePage(html, report);
          session.print(report, summaryOf(report));
        }
      }),
    );
}

async function findOperation(session: Session, text: string): Promise<Reportable> {
  const slash = text.indexOf('/');
  const [prefix, name] = [text.slice(0, Math.max(slash, 0)).toLowerCase(), text.slice(slash + 1)];
  const kinds = KINDS.filter(
    ({ type, word }) =>
      slash < 0 ||
      [word, type.kind.toLowerCase(), type.plural, ...(type.shortNames ?? [])].includes(
        prefix.split('.')[0] ?? '',
      ),
  );
  if (kinds.length === 0)
    throw new UsageError(`A ${prefix} has no report. Write failover/NAME, drill/NAME or run/NAME.`);

  const namespace = await session.namespace();
  const get = (type: ResourceType<Reportable>): Promise<Reportable | undefined> =>
    session.client.get(type, { namespace, name });
  const found = await Promise.all(
    kinds.map(async ({ type, word }) => ({ word, operation: await get(type) })),
  );
  const [first, ...others] = found.filter(({ operation }) => operation);
  if (!first?.operation) {
    const plurals = kinds.map(({ type }) => type.plural).join(',');
    throw new Error(
      `There is no ${kinds.map(({ word }) => word).join(' or ')} ${name} in ${namespace}. See \`kubectl get ${plurals} -n ${namespace}\`.`,
    );
  }
  if (others.length === 0) return first.operation;
  const choices = [first, ...others].map(({ word }) => `${word}/${name}`);
  throw new UsageError(`Several operations are called ${name}. Write ${choices.join(' or ')}.`);
}

async function writePage(file: string, report: Report): Promise<void> {
  try {
    await writeFile(file, renderReportHtml(report));
  } catch (cause) {
    throw new Error(`The page could not be written: ${errorMessage(cause)}. Give --html another path.`, {
      cause,
    });
  }
  note(`Wrote ${file}.`);
}

function summaryOf(report: Report): string {
  const headlines = summarize(report);
  const rows = headlines.map(({ label, value, detail }) => [label, value, detail]);
  return [
    `${reportTitle(report)}, requested by ${report.requestedBy ?? 'an unknown user'}, ended ${report.completedAt ?? ''}`,
    table({ headers: ['Finding', 'Value', 'Detail'], rows }),
    report.message ?? '',
  ].join('\n\n');
}
