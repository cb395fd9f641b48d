import { Command } from 'commander';
import { action, examples, Failure, table } from '../cli';
import { oneLine } from '../cli/output';
import { examine } from '../doctor/examine';
import type { Finding } from '../doctor/finding';
import { type SiteContextFlags, siteContextOption } from '../sites/reach';

/** Last, where a terminal leaves them in view. */
const TROUBLES = ['unknown', 'warn', 'fail'] as const;

function render(findings: Finding[]): string {
  const having = (wanted: Finding['result']): Finding[] => findings.filter(({ result }) => result === wanted);
  const passes = having('pass').map(({ check, subject, message }) => ['ok', check, subject, message]);
  const troubles = TROUBLES.flatMap(having).map(({ result, check, subject, message, mend = '' }) =>
    [`${result.toUpperCase()}  ${check}  ${subject}`, `  ${message}`, `  Mend: ${mend}`]
      .map(oneLine)
      .join('\n'),
  );
  const count = (result: Finding['result']): number => having(result).length;
  return [
    ...(passes.length > 0 ? [table({ headers: ['Result', 'Check', 'Of', 'Found'], rows: passes })] : []),
    ...troubles,
    `Passed: ${passes.length}. Warnings: ${count('warn')}. Failed: ${count('fail')}. Not checked: ${count('unknown')}.`,
  ].join('\n\n');
}

export function doctorCommand(): Command {
  return new Command('doctor')
    .description('check the prerequisites and the known troubles of every zone, and say how to mend each')
    .addOption(siteContextOption())
    .addHelpText(
      'after',
      examples({
        'Check all three clusters; this changes nothing': 'tsrctl doctor',
        'Check two clusters before there is a zone': 'tsrctl doctor --site-context east --site-context west',
      }),
    )
    .action(
      action(async (session, { siteContext }: SiteContextFlags) => {
        const findings = await examine(session, siteContext);
        session.print({ findings }, render(findings));
        const failed = new Set(findings.filter(({ result }) => result === 'fail').map(({ check }) => check));
        if (failed.size > 0) throw new Failure(`These checks failed: ${[...failed].join(', ')}.`);
      }),
    );
}
