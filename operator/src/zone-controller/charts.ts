import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { SYSTEM_NAMESPACE } from '@site-recovery/api';
import { parse, parseAllDocuments } from 'yaml';
import { z } from 'zod';
import { holdsOthers } from './changes';
import { manifestSchema, stamp, type Manifest } from './manifest';

const OPERATOR_CHART = 'site-recovery-operator';
const QUORUM_CHART = 'site-recovery-quorum-control-plane';
const WORKLOAD_CHART = 'site-recovery-workload-control-plane';
// helm's own idea of the cluster's version depends on how it was built.
const OLDEST_KUBERNETES = '1.30.0';

interface ChartSettings {
  directory: string;
  operatorNamespace: string;
  images: { controlPlane: string; nodeAgent: string };
}

interface Rendering {
  values: string;
  objects: Promise<Manifest[]>;
}

/** Renders the embedded charts, once for each set of inputs. */
export class Charts {
  private readonly renderings = new Map<string, Rendering>();

  private constructor(
    private readonly settings: ChartSettings,
    readonly version: string,
  ) {}

  static async open(settings: ChartSettings): Promise<Charts> {
    const text = await readFile(join(settings.directory, WORKLOAD_CHART, 'Chart.yaml'), 'utf8');
    return new Charts(settings, z.object({ version: z.string() }).parse(parse(text)).version);
  }

  /** The operator's own chart, with its default values. Nothing in it is stamped, since no zone may prune it. */
  operator(): Promise<Manifest[]> {
    const { directory, operatorNamespace } = this.settings;
    return helmTemplate(join(directory, OPERATOR_CHART), operatorNamespace, '{}');
  }

  /** What every zone needs at a workload cluster that serves these optional APIs. */
  workload(apiVersions: string[] = []): Promise<Manifest[]> {
    const values = { images: this.settings.images };
    return this.render(WORKLOAD_CHART, SYSTEM_NAMESPACE, values, undefined, apiVersions);
  }

  quorum(
    namespace: string,
    zone: {
      zoneName: string;
      caBundle: string;
      callerToken: string;
      inUse: boolean;
      kubeconfigSecrets: string[];
    },
  ): Promise<Manifest[]> {
    const { operatorNamespace, images } = this.settings;
    return this.render(
      QUORUM_CHART,
      namespace,
      { ...zone, operatorNamespace, image: images.controlPlane },
      namespace,
    );
  }

  forget(zoneNamespace: string): void {
    this.renderings.delete(`${QUORUM_CHART}/${zoneNamespace}`);
  }

  private render(
    chart: string,
    namespace: string,
    input: object,
    zone: string | undefined,
    apiVersions: string[] = [],
  ): Promise<Manifest[]> {
    const key = [chart, namespace, ...apiVersions].join('/');
    const values = JSON.stringify(input);
    const cached = this.renderings.get(key);
    if (cached?.values === values) return cached.objects;

    const objects = helmTemplate(join(this.settings.directory, chart), namespace, values, apiVersions).then(
      (rendered) =>
        rendered.map((object) => stamp(object, this.version, holdsOthers(object) ? undefined : zone)),
    );
    this.renderings.set(key, { values, objects });
    objects.catch(() => this.renderings.delete(key));
    return objects;
  }
}

async function helmTemplate(
  chart: string,
  namespace: string,
  values: string,
  apiVersions: string[] = [],
): Promise<Manifest[]> {
  const flags = [
    `--namespace=${namespace}`,
    `--kube-version=${OLDEST_KUBERNETES}`,
    ...apiVersions.map((apiVersion) => `--api-versions=${apiVersion}`),
    '--include-crds',
    '--values=-',
  ];
  const running = promisify(execFile)('helm', ['template', 'site-recovery', chart, ...flags], {
    timeout: 60_000,
    maxBuffer: 16 * 1024 * 1024,
  });
  // If helm ends before it reads the values, its exit status tells why.
  running.child.stdin?.on('error', () => undefined).end(values);
  const { stdout } = await running;
  return parseAllDocuments(stdout, { version: '1.1' })
    .map((document) => document.toJS() as unknown)
    .filter((content) => content !== null)
    .map((content) => manifestSchema.parse(content));
}
