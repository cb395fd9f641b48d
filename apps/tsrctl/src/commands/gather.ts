import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { z } from 'zod';
import { action, examples, note, parseSeconds, type Session } from '../cli';
import { oneLine } from '../cli/output';
import { gather, SUMMARY_FILE } from '../gather/gather';
import { type SiteContextFlags, siteContextOption } from '../sites/reach';

/** Where `oc adm must-gather` mounts the volume that it copies out. */
const MUST_GATHER = '/must-gather';

interface Flags extends SiteContextFlags {
  destDir?: string;
  since?: number;
  sinceTime?: string;
}

// must-gather may set its variables to nothing.
function unlessEmpty<T>(parse: (text: string) => T): (text: string) => T | '' {
  return (text) => (text === '' ? '' : parse(text));
}

function parseTime(text: string): string {
  if (z.iso.datetime({ offset: true }).safeParse(text).success) return text;
  throw new InvalidArgumentError('Write a time with its zone, such as 2030-03-02T22:00:00Z.');
}

async function gatherInto(
  session: Session,
  { destDir, siteContext, since, sinceTime }: Flags,
): Promise<void> {
  const dir =
    destDir ??
    (existsSync(MUST_GATHER)
      ? MUST_GATHER
      : `must-gather.${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}`);
  if (existsSync(join(dir, SUMMARY_FILE))) {
    throw new Error(
      `${dir} holds an earlier gathering, which this one would be mixed with. Name another --dest-dir.`,
    );
  }
  const window = sinceTime ? { sinceTime } : { sinceSeconds: since || undefined };
  const summary = await gather(session, dir, siteContext, window);
  for (const gap of summary.gaps) note(`Warning: ${oneLine(gap)}`);
  if (summary.clusters.length === 0) throw new Error('No cluster answered, so nothing was gathered.');
  const missing = summary.gaps.length > 0 ? ` ${SUMMARY_FILE} lists what is missing.` : '';
  session.print(
    summary,
    `Wrote ${summary.files} files from ${summary.clusters.join(', ')} to ${dir}.${missing}`,
  );
}

export function gatherCommand(): Command {
  return new Command('gather')
    .description('save the logs, resources, events and configuration of all three clusters, without secrets')
    .option(
      '--dest-dir <dir>',
      `where to write (default: ${MUST_GATHER} if that exists, or else ./must-gather.TIME)`,
    )
    .addOption(
      new Option('--since <duration>', 'only logs newer than this')
        .env('MUST_GATHER_SINCE')
        .argParser(unlessEmpty(parseSeconds)),
    )
    .addOption(
      new Option('--since-time <time>', 'only logs after this time')
        .env('MUST_GATHER_SINCE_TIME')
        .argParser(unlessEmpty(parseTime)),
    )
    .addOption(siteContextOption())
    .addHelpText(
      'after',
      examples({
        'Every zone, and its sites': 'tsrctl gather --dest-dir ./incident --since 2h',
        'While the quorum cluster is down':
          'tsrctl gather --dest-dir ./incident --site-context east --site-context west',
      }),
    )
    .action(action(gatherInto));
}
