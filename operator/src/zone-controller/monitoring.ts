import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { GROUP } from '@site-recovery/api';
import {
  Controller,
  Informer,
  isAlreadyExists,
  keyOf,
  METRICS_READER,
  Outcome,
  Secret,
  Service,
  ServiceAccount,
  type KubeObject,
  type ResourceType,
} from '@site-recovery/kube';
import { parse } from 'yaml';
import { CONTROLLER_NAME, isNewerThan, MANAGED_SELECTOR, satisfies, stamp, type Manifest } from './manifest';
import type { Scope } from './scope';

/** On the Service in front of a chart's processes: that chart's name. */
const METRICS_LABEL = `${GROUP}/metrics`;
const CHARTS = [
  'site-recovery-operator',
  'site-recovery-quorum-control-plane',
  'site-recovery-workload-control-plane',
];

/** What a chart's alerts.yaml says in place of its namespace, and of the runbook's address. */
const PLACEHOLDERS = { namespace: 'this-namespace', runbook: 'docs/runbook.md' };

function monitoringKind(kind: string): ResourceType<Manifest> {
  return { apiVersion: 'monitoring.coreos.com/v1', kind, plural: `${kind.toLowerCase()}s`, namespaced: true };
}
const ServiceMonitor = monitoringKind('ServiceMonitor');
const PrometheusRule = monitoringKind('PrometheusRule');

interface Settings {
  directory: string;
  version: string;
  runbookUrl: string | undefined;
}

/**
 * Gives each metrics Service a ServiceMonitor and a PrometheusRule, from whenever its cluster has those kinds.
 * The ServiceMonitor brings an account and its token, since OpenShift lets it use no token of Prometheus's own.
 * The Service owns them all, so they go with it. This is apart from installing a zone, so that no trouble with a
 * monitoring stack can hold that up.
 */
export class Monitoring {
  private readonly followed = new WeakSet<Scope>();

  private constructor(
    private readonly settings: Settings,
    private readonly alertsByChart: Map<string, string>,
  ) {}

  static async open(settings: Settings): Promise<Monitoring> {
    const read = async (chart: string): Promise<[string, string]> => [
      chart,
      await readFile(join(settings.directory, chart, 'alerts.yaml'), 'utf8'),
    ];
    return new Monitoring(settings, new Map(await Promise.all(CHARTS.map(read))));
  }

  /** Works on one cluster until the scope ends, in the namespaces that are ours. A second call does nothing. */
  follow(scope: Scope, isOurs: (namespace: string) => boolean): void {
    if (this.followed.has(scope)) return;
    this.followed.add(scope);
    const { client, signal } = scope;
    const controller: Controller = new Controller({
      name: 'monitoring',
      kind: ServiceMonitor.kind,
      log: scope.log,
      workers: 1,
      backoff: { baseMs: 500, maxMs: 60_000 },
      reconcile: async (key, { log }) => {
        const service = services.get(key);
        if (!service || !isOurs(service.metadata.namespace ?? '')) return Outcome.done;
        const isScraped = caches.some(({ type, isServed }) => isServed && type === ServiceMonitor);
        // In order: Kubernetes deletes the token of an account that does not exist.
        for (const cache of isScraped ? readerCaches : []) {
          const wanted = readerObject(cache.type, service);
          if (cache.get(wanted)) continue;
          await client.create(cache.type, wanted, { signal }).catch((error: unknown) => {
            if (!isAlreadyExists(error)) throw error;
          });
          log.info({ kind: cache.type.kind }, 'Created');
        }
        for (const cache of caches.filter(({ isServed }) => isServed)) {
          const [wanted, live] = [this.objectFor(cache.type, service), cache.get(key)];
          if (!wanted || (live && (satisfies(live, wanted) || isNewerThan(this.settings.version, live))))
            continue;
          await client.apply(cache.type, wanted, { fieldManager: CONTROLLER_NAME, signal });
          log.info({ kind: wanted.kind }, 'Applied');
        }
        return Outcome.done;
      },
    });
    const { log } = controller;
    const services = new Informer(client, Service, { labelSelector: METRICS_LABEL, log });
    const caches = [ServiceMonitor, PrometheusRule].map(
      (type) => new Informer(client, type, { labelSelector: MANAGED_SELECTOR, optional: true, log }),
    );
    const readerCaches = [ServiceAccount, Secret].map(
      (type) =>
        new Informer<KubeObject>(client, type, { fieldSelector: `metadata.name=${METRICS_READER}`, log }),
    );
    controller.watch(services);
    for (const cache of readerCaches) controller.watch(cache, { keys: () => services.list().map(keyOf) });
    for (const cache of caches) {
      controller.watch(cache, { waitForSync: false });
      cache.onServed(() => services.list().forEach((service) => controller.enqueue(keyOf(service))));
    }
    for (const runnable of [services, ...caches, ...readerCaches, controller]) void runnable.run(signal);
  }

  private objectFor({ apiVersion, kind }: ResourceType<Manifest>, service: Service): Manifest | undefined {
    const { name, namespace = '', labels } = service.metadata;
    const chart = labels?.[METRICS_LABEL] ?? '';
    const alerts = this.alertsByChart.get(chart);
    if (alerts === undefined) return undefined;
    const metadata = ownedBy(service, name);
    const { runbookUrl, version } = this.settings;
    const spec = kind === ServiceMonitor.kind ? scrapeSpec(chart) : ruleSpec(alerts, namespace, runbookUrl);
    return stamp({ apiVersion, kind, metadata, spec }, version);
  }
}

function ownedBy({ metadata }: Service, name: string): Manifest['metadata'] {
  return {
    name,
    namespace: metadata.namespace,
    labels: { 'app.kubernetes.io/part-of': 'site-recovery' },
    ownerReferences: [
      { apiVersion: Service.apiVersion, kind: Service.kind, name: metadata.name, uid: metadata.uid },
    ],
  };
}

/** It is not stamped, or an inventory would prune it. */
function readerObject({ apiVersion, kind }: ResourceType<unknown>, service: Service): Manifest {
  const metadata = ownedBy(service, METRICS_READER);
  if (kind === ServiceAccount.kind)
    return { apiVersion, kind, metadata, automountServiceAccountToken: false };
  const annotations = { 'kubernetes.io/service-account.name': METRICS_READER };
  return {
    apiVersion,
    kind,
    metadata: { ...metadata, annotations },
    type: 'kubernetes.io/service-account-token',
  };
}

/** A chart's alerts.yaml, with its placeholders filled in. */
export function ruleSpec(alerts: string, namespace: string, runbookUrl = PLACEHOLDERS.runbook): unknown {
  return parse(alerts, (_key, value) =>
    typeof value === 'string'
      ? value.replaceAll(PLACEHOLDERS.namespace, namespace).replace(PLACEHOLDERS.runbook, () => runbookUrl)
      : value,
  );
}

function scrapeSpec(chart: string): object {
  const relabelings = [
    {
      action: 'replace',
      sourceLabels: ['__meta_kubernetes_pod_label_app_kubernetes_io_component'],
      targetLabel: 'component',
    },
    { action: 'replace', sourceLabels: ['__meta_kubernetes_pod_node_name'], targetLabel: 'pod_node' },
  ];
  return {
    selector: { matchLabels: { [METRICS_LABEL]: chart } },
    endpoints: [
      {
        port: 'metrics',
        interval: '30s',
        scheme: 'https',
        // Each process makes its own certificate.
        tlsConfig: { insecureSkipVerify: true },
        authorization: { credentials: { name: METRICS_READER, key: 'token' } },
        relabelings,
      },
    ],
  };
}
