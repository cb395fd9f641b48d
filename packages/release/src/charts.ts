import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SYSTEM_NAMESPACE } from '@site-recovery/api';
import { ensureHelm, run } from '@site-recovery/sandbox/tools';
import { parse, parseAllDocuments } from 'yaml';
import { z } from 'zod';

export const CHARTS = ['operator', 'quorum-control-plane', 'workload-control-plane'] as const;
export type ChartName = (typeof CHARTS)[number];

export function inRepository(...path: string[]): string {
  return join(fileURLToPath(new URL('../../../', import.meta.url)), ...path);
}

export function chartPath(chart: ChartName): string {
  return inRepository('charts', `site-recovery-${chart}`);
}

/** The release's version, which is the operator chart's. */
export const VERSION = z
  .object({ version: z.string() })
  .parse(parse(readFileSync(join(chartPath('operator'), 'Chart.yaml'), 'utf8'))).version;

export const OLDEST_KUBERNETES = '1.30.0';

const manifestSchema = z.looseObject({
  apiVersion: z.string(),
  kind: z.string(),
  metadata: z.looseObject({
    name: z.string(),
    namespace: z.string().optional(),
    labels: z.record(z.string(), z.string()).optional(),
  }),
});
export type Manifest = z.infer<typeof manifestSchema>;

/** Every object of a chart, as OpenShift would get it. */
export async function renderChart(chart: ChartName, values: object = {}): Promise<Manifest[]> {
  const flags = [
    `--namespace=${chart === 'quorum-control-plane' ? 'dr-zone1' : SYSTEM_NAMESPACE}`,
    `--kube-version=${OLDEST_KUBERNETES}`,
    '--api-versions=security.openshift.io/v1',
    '--include-crds',
    '--values=-',
  ];
  const args = ['template', 'site-recovery', chartPath(chart), ...flags];
  const text = await run(await ensureHelm(), args, { input: JSON.stringify(values) });
  return parseAllDocuments(text, { version: '1.1' })
    .map((document) => document.toJS() as unknown)
    .filter((content) => content !== null)
    .map((content) => manifestSchema.parse(content));
}
