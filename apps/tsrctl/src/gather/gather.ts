import type { ProtectionZone, VmRef } from '@site-recovery/api';
import { errorMessage } from '@site-recovery/kube';
import { stringify } from 'yaml';
import { version } from '../../package.json';
import { note, type Session } from '../cli';
import { type OwnContext, reachContexts, type ReachedSite, reachSites } from '../sites/reach';
import { Archive, type LogWindow } from './archive';
import { Collector } from './collector';
import { takeQuorum, takeSite } from './contents';

export const SUMMARY_FILE = 'summary.yaml';

export interface Summary {
  directory: string;
  gatheredAt: string;
  files: number;
  /** The folders of the clusters that answered. */
  clusters: string[];
  /** What could not be gathered, and why. */
  gaps: string[];
}

async function answers(cluster: Collector): Promise<boolean> {
  cluster.version = await cluster.attempt('its API server', () =>
    cluster.client.request({ path: '/version', timeoutMs: 8000 }),
  );
  return cluster.version !== undefined;
}

/** One for each workload cluster, however many zones share it. */
function siteCollectors(
  zones: { zone: ProtectionZone; sites: ReachedSite[] }[],
  contexts: OwnContext[],
  gaps: string[],
): Collector[] {
  const collectors: Collector[] = [];
  const seen = new Set<string | undefined>();
  const add = (name: string, uid: string | undefined, client: Collector['client']): void => {
    if (uid !== undefined && seen.has(uid)) return;
    seen.add(uid);
    const folder = name.replace(/[^\w-]/g, '_');
    const isTaken =
      ['quorum', 'version'].includes(folder) || collectors.some((other) => other.name === folder);
    collectors.push(new Collector(isTaken ? `${folder}-${collectors.length + 1}` : folder, client));
  };
  for (const { zone, sites } of zones) {
    for (const { cluster, uid, client, problem = '' } of sites) {
      if (client) add(cluster.name, uid, client);
      else gaps.push(`${cluster.name} of ${zone.metadata.namespace ?? ''}: nothing was gathered. ${problem}`);
    }
  }
  for (const { name, uid, client, problem } of contexts) {
    if (problem === undefined) add(name, uid, client);
    else gaps.push(`${name}: nothing was gathered. ${problem}`);
  }
  return collectors;
}

export async function gather(
  session: Session,
  dir: string,
  siteContexts: string[] | undefined,
  window: LogWindow,
): Promise<Summary> {
  const gatheredAt = new Date().toISOString();
  const quorum = new Collector('quorum', session.client);
  const archive = new Archive(dir);
  await archive.writeText(['version'], `Site Recovery\n${version}\n`);
  const gaps: string[] = [];
  const [contexts, quorumAnswers] = await Promise.all([
    reachContexts(session, siteContexts),
    answers(quorum),
  ]);

  let zones: ProtectionZone[] = [];
  let requested: VmRef[] = [];
  if (quorumAnswers) {
    note('Gathering from the quorum cluster');
    zones = await session.zones().catch((error: unknown) => {
      gaps.push(`quorum: zones: ${errorMessage(error)}`);
      return [];
    });
    const namespaces = session.flags.namespace
      ? [session.flags.namespace]
      : zones.flatMap(({ metadata }) => metadata.namespace ?? []);
    requested = await takeQuorum(quorum, [...new Set(namespaces)]);
  } else if (contexts.length === 0) {
    gaps.push(
      'The sites’ credentials are at the quorum cluster. Name each site’s context with --site-context.',
    );
  }

  const reached = await Promise.all(
    zones.map(async (zone) => ({ zone, sites: await reachSites(quorum.client, zone, contexts) })),
  );
  const sites = siteCollectors(reached, contexts, gaps);
  await Promise.all(
    sites.map(async (site) => {
      note(`Gathering from ${site.name}`);
      if (await answers(site)) await takeSite(site, requested);
    }),
  );

  const all = [quorum, ...sites];
  const answered = all.filter((cluster) => cluster.version !== undefined);
  await archive.writeClusters(answered, window);
  gaps.push(...all.flatMap(({ name, gaps: own }) => own.map((gap) => `${name}: ${gap}`)));
  const summary = {
    gatheredAt,
    files: archive.files + 1,
    clusters: answered.map(({ name }) => name),
    gaps: gaps.map((gap) => archive.scrub(gap)),
  };
  await archive.writeText([SUMMARY_FILE], stringify(summary, { lineWidth: 0 }));
  return { directory: dir, ...summary };
}
