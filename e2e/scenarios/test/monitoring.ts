import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Pod, type Client } from '@site-recovery/kube';
import { parse } from 'yaml';
import { readMetrics } from '../../support/metrics';

export interface Alert {
  alert: string;
  expr: string;
  labels: Record<string, string>;
  annotations: { summary: string; runbook_url: string };
}

export const inRepository = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
export const alertsFile = (chart: string) => inRepository(`charts/site-recovery-${chart}/alerts.yaml`);

export function alertsOf(chart: string): Alert[] {
  return parse(readFileSync(alertsFile(chart), 'utf8')).groups.flatMap(({ rules }: any) => rules);
}

export function dashboardQueries(): string[] {
  const path = inRepository('charts/site-recovery-operator/dashboard.json');
  const { panels, templating } = JSON.parse(readFileSync(path, 'utf8'));
  return [
    ...panels.flatMap(({ targets }: any) => targets.map(({ expr }: any) => expr)),
    ...templating.list.flatMap(({ query }: any) => /^label_values\((.*), \w+\)$/.exec(query)?.[1] ?? []),
  ];
}

/** What Prometheus adds by itself, or by the ServiceMonitor. */
const SCRAPE_LABELS = ['namespace', 'component', 'pod_node'];
const namesIn = (list: string) => list.replace(/"[^"]*"/g, '').match(/\w+/g) ?? [];

/** The metrics that a query reads, each with the labels that it selects or groups by. */
function metricsIn(query: string): { name: string; labels: string[] }[] {
  const grouping = /\bby \(([^)]*)\)/g;
  const grouped = [...query.matchAll(grouping)].flatMap(([, list]) => namesIn(list!));
  const selectors = query.replace(grouping, '').replace(/\[[^\]]*\]/g, '');
  return [...selectors.matchAll(/\b([a-z]\w*)\b(?! *\()(?:\{([^}]*)\})?/g)].map(
    ([, name, matchers = '']) => ({
      name: name!,
      labels: [...grouped, ...namesIn(matchers)].filter((label) => !SCRAPE_LABELS.includes(label)),
    }),
  );
}

/** Where the pods that a namespace's metrics Service selects serve their metrics. */
export async function scrapeTargets(client: Client, namespace: string) {
  const labelSelector = 'app.kubernetes.io/part-of=site-recovery';
  // The idle pods that watch for a drain have no ports.
  return (await client.list(Pod, { namespace, labelSelector })).flatMap(({ spec, status }) =>
    spec!.containers
      .flatMap((container) => container.ports ?? [])
      .filter(({ name }) => name === 'metrics')
      .slice(0, 1)
      .map(({ containerPort }) => ({ host: status!.podIP!, port: containerPort })),
  );
}

/** The /metrics page of each. */
export async function scrape(client: Client, namespace: string): Promise<string[]> {
  const targets = await scrapeTargets(client, namespace);
  return Promise.all(targets.map((target) => readMetrics(target, client.credentials.token)));
}

/** The names among a query's metrics and labels that these pages lack. */
export function unknownNames(query: string, pages: string[]): string[] {
  const lines = pages.flatMap((page) => page.split('\n'));
  return metricsIn(query).flatMap(({ name, labels }) => {
    const series = lines.find((line) => line.startsWith(`${name}{`) || line.startsWith(`${name} `));
    if (series === undefined) return name === 'up' ? [] : [name];
    return labels
      .filter((label) => !new RegExp(`[{,]${label}="`).test(series))
      .map((label) => `${name}{${label}}`);
  });
}
