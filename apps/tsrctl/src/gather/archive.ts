import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Pod, resourcePath } from '@site-recovery/kube';
import { stringify } from 'yaml';
import type { Collector } from './collector';
import { Redactor } from './redactor';

const MAX_LOG_LINES = 100_000;
const MAX_LOG_BYTES = 64 * 1024 * 1024;
const LOG_TIMEOUT_MS = 60_000;

/** How far back logs go, as the API server takes it. */
export interface LogWindow {
  sinceSeconds?: number;
  sinceTime?: string;
}

/** A name from a cluster, as one harmless part of a path. */
function fileName(name: string): string {
  return name.replace(/[^\w.-]|^\./g, '_').slice(0, 240);
}

/** The folder that is gathered into. All that goes in passes the redactor. */
export class Archive {
  files = 0;
  private readonly redactor = new Redactor();

  constructor(readonly dir: string) {}

  scrub(text: string): string {
    return this.redactor.scrub(text);
  }

  async writeText(path: string[], text: string): Promise<void> {
    await this.write(path, this.scrub(text));
  }

  /** All at once, since a secret of one cluster may show in a message or a log of another. */
  async writeClusters(clusters: Collector[], window: LogWindow): Promise<void> {
    const files = clusters.flatMap(({ name, objects, version }) => [
      { path: [name, 'version.yaml'], data: version },
      ...[...objects].map(([key, byName]) => {
        const [namespace, plural = ''] = key.split('/');
        const items = [...byName.values()].map((object) => this.redactor.strip(object));
        const folder = namespace ? ['namespaces', namespace] : ['cluster-scoped-resources'];
        return { path: [name, ...folder, `${plural}.yaml`], data: { apiVersion: 'v1', kind: 'List', items } };
      }),
    ]);
    for (const { path, data } of files) {
      await this.write(
        path,
        stringify(this.redactor.scrubData(data), {
          version: '1.1',
          lineWidth: 0,
          aliasDuplicateObjects: false,
        }),
      );
    }
    await Promise.all(
      clusters.flatMap((cluster) => cluster.pods.map((pod) => this.writeLogs(cluster, pod, window))),
    );
  }

  private async writeLogs(cluster: Collector, pod: Pod, window: LogWindow): Promise<void> {
    const { namespace = '', name } = pod.metadata;
    const containers = [
      ...(pod.status?.initContainerStatuses ?? []),
      ...(pod.status?.containerStatuses ?? []),
    ];
    for (const { name: container, restartCount } of containers) {
      for (const previous of restartCount > 0 ? [false, true] : [false]) {
        const file = `${container}${previous ? '.previous' : ''}.log`;
        const query = { container, previous, ...window, tailLines: MAX_LOG_LINES, limitBytes: MAX_LOG_BYTES };
        const log = await cluster.attempt(`${file} of ${namespace}/${name}`, () =>
          cluster.client.request({
            path: `${resourcePath(Pod, pod.metadata)}/log`,
            query,
            timeoutMs: LOG_TIMEOUT_MS,
          }),
        );
        if (typeof log === 'string')
          await this.writeText([cluster.name, 'namespaces', namespace, 'logs', name, file], log);
      }
    }
  }

  private async write(path: string[], text: string): Promise<void> {
    const file = join(this.dir, ...path.map(fileName));
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text);
    this.files++;
  }
}
