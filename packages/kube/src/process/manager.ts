import { setMaxListeners } from 'node:events';
import { createServer } from 'node:http';
import { setFlagsFromString } from 'node:v8';
import { collectDefaultMetrics } from 'prom-client';
import { ConfigMap } from '../builtins';
import { Informer, type InformerOptions } from '../cache/informer';
import { Client } from '../client/client';
import type { Selection } from '../client/options';
import { inClusterCredentials } from '../client/credentials';
import { errorMessage } from '../client/errors';
import { credentialsFromKubeconfigFile } from '../client/kubeconfig';
import { Controller, type ControllerOptions } from '../controller/controller';
import { EventRecorder } from '../controller/events';
import { aborted, followAbort, sleep } from '../helpers/async';
import type { KubeObject, ResourceType } from '../resource';
import { LeaderElection } from './election';
import { type ManagerFlags, requireEnv } from './flags';
import { createLogger, type Logger } from './logger';
import { MetricsAccess } from './metrics-access';
import { metricsServer } from './metrics-server';
import { serve, textPages } from './serve';

/** Something that works until its signal aborts. If it rejects, the process ends. */
export interface Runnable {
  run(signal: AbortSignal): Promise<void>;
  /** Whether it runs only in the leader. Without an election, every process leads. */
  needsLeadership?: boolean;
}

export interface ManagerOptions {
  /** The process's name in logs, Events and `level.<component>`. */
  component: string;
  flags: ManagerFlags;
  /** Turns on election, on the Lease of this name in the pod's namespace. */
  leaseName?: string;
}

// A pod gets 30 s by default.
const SHUTDOWN_GRACE_MS = 20_000;
const EVENT_FLUSH_MS = 2000;

/** Runnables that start and stop together. One added later starts at once. */
class Group {
  private readonly waiting: Runnable[] = [];
  private readonly running: Promise<void>[] = [];
  private signal: AbortSignal | undefined;

  constructor(private readonly onFailure: (error: unknown) => void) {}

  add(runnable: Runnable): void {
    if (this.signal) this.running.push(runnable.run(this.signal).catch(this.onFailure));
    else this.waiting.push(runnable);
  }

  async run(signal: AbortSignal): Promise<void> {
    setMaxListeners(0, signal);
    this.signal = signal;
    for (const runnable of this.waiting.splice(0)) this.add(runnable);
    await aborted(signal);
    await Promise.all(this.running);
  }
}

/** What every process has: a client, a logger, probes, metrics, election, and an orderly end. */
export class Manager {
  readonly client: Client;
  readonly events: EventRecorder;
  private readonly election: LeaderElection | undefined;
  private readonly readyChecks = new Map<string, () => boolean>();
  private readonly stopping = new AbortController();
  private readonly everywhere = new Group((error) => this.fail(error));
  private readonly inLeader = new Group((error) => this.fail(error));
  private failure: Error | undefined;

  constructor(
    private readonly options: ManagerOptions,
    readonly log: Logger = createLogger(options.component),
  ) {
    const { component, flags, leaseName } = options;
    const credentials = flags.kubeconfig
      ? credentialsFromKubeconfigFile(flags.kubeconfig)
      : inClusterCredentials(flags.serviceAccountDir);
    this.client = new Client(credentials, { userAgent: `site-recovery-${component}` });
    this.events = new EventRecorder(this.client, component, log);
    if (leaseName) {
      const identity = `${requireEnv('POD_NAME')}_${requireEnv('POD_UID')}`;
      this.election = new LeaderElection(this.client, {
        name: leaseName,
        namespace: this.namespace,
        identity,
        log,
      });
    }
  }

  /** The pod's namespace. */
  get namespace(): string {
    return requireEnv('POD_NAMESPACE');
  }

  get isLeader(): boolean {
    return this.election?.isLeader ?? true;
  }

  add<R extends Runnable>(runnable: R): R {
    (runnable.needsLeadership ? this.inLeader : this.everywhere).add(runnable);
    return runnable;
  }

  /** /readyz fails, and names the check, while it gives false. */
  addReadyCheck(name: string, check: () => boolean): void {
    this.readyChecks.set(name, check);
  }

  /** Adds an informer. Readiness waits for its first list, unless it is on another cluster's `client`. */
  informer<T extends KubeObject>(
    type: ResourceType<T>,
    {
      client = this.client,
      log = this.log,
      ...options
    }: Partial<InformerOptions<NoInfer<T>>> & { client?: Client } = {},
  ): Informer<T> {
    const informer = this.add(new Informer(client, type, { ...options, log }));
    if (client === this.client) {
      const earlier = this.readyChecks.get(type.plural);
      this.addReadyCheck(type.plural, () => informer.hasSynced && (earlier?.() ?? true));
    }
    return informer;
  }

  /** Adds a controller, which works only in the leader. */
  controller(options: Omit<ControllerOptions, 'log'>): Controller {
    return this.add(new Controller({ ...options, log: this.log }));
  }

  /** Takes the log levels from the selected ConfigMaps whose name passes the test. The most verbose wins. */
  followLogLevels(selection: Selection, isWanted: (name: string) => boolean = () => true): void {
    const configMaps = this.add(new Informer(this.client, ConfigMap, { ...selection, log: this.log }));
    configMaps.onChange(() => {
      const wanted = configMaps.list().filter(({ metadata }) => isWanted(metadata.name));
      this.log.setLevels(wanted.map(({ data }) => data));
    });
  }

  /**
   * Starts probes and metrics, then calls `setUp`, in which whatever is added starts at once. Controllers start
   * when it returns. At the end they stop first, while caches and webhooks still serve them.
   */
  async run(signal: AbortSignal, setUp?: (manager: Manager) => void | Promise<void>): Promise<void> {
    const unfollow = followAbort(signal, this.stopping);
    const stopping = this.stopping.signal;
    const stopped = new AbortController();
    let isSetUp = false;
    this.addReadyCheck('start-up', () => isSetUp);
    this.addReadyCheck('shutdown', () => !stopping.aborted);
    await this.addEndpoints();
    const background = this.everywhere.run(stopped.signal);
    try {
      await Promise.race([setUp?.(this), aborted(stopping)]);
      isSetUp = true;
      const lead = (term: AbortSignal): Promise<void> => this.inLeader.run(term);
      if (!stopping.aborted) await (this.election ? this.election.run(lead, stopping) : lead(stopping));
      await Promise.race([this.events.flush(), sleep(EVENT_FLUSH_MS, stopped.signal)]);
    } finally {
      unfollow();
      stopped.abort();
      // This also cuts off any reconciler that outlives a lost lease.
      await this.client.close();
    }
    await background;
    if (this.failure) throw this.failure;
  }

  private async addEndpoints(): Promise<void> {
    const { bindAddress: host, healthPort, metricsPort } = this.options.flags;
    const probes = textPages({
      '/healthz': () => 'ok\n',
      '/readyz': () => {
        const failing = [...this.readyChecks].filter(([, check]) => !check()).map(([name]) => name);
        if (failing.length > 0) throw new Error(`Not ready: ${failing.join(', ')}`);
        return 'ok\n';
      },
    });
    this.add({ run: (signal) => serve(createServer(probes), { host, port: healthPort }, signal) });
    const metrics = await metricsServer(
      new MetricsAccess(this.client, process.env.POD_NAMESPACE),
      this.options.component,
    );
    this.add({ run: (signal) => serve(metrics, { host, port: metricsPort }, signal) });
  }

  private fail(error: unknown): void {
    this.failure ??= error instanceof Error ? error : new Error(String(error));
    this.stopping.abort();
  }
}

/** The whole of a process's main: runs a Manager until SIGTERM or SIGINT, and exits. A failure exits 1 with the reason. */
export async function runManager(
  options: ManagerOptions,
  setUp: (manager: Manager) => void | Promise<void>,
): Promise<never> {
  const log = createLogger(options.component);
  const stop = new AbortController();
  for (const signal of ['SIGTERM', 'SIGINT']) {
    process.once(signal, () => {
      log.info({ signal }, 'Shutting down');
      stop.abort();
      setTimeout(() => {
        log.error('Work was still under way at the end of the grace period');
        process.exit(1);
      }, SHUTDOWN_GRACE_MS);
    });
  }
  try {
    // V8 would let garbage grow to three times the caches. A cap on the heap would crash a large zone instead.
    setFlagsFromString('--heap-growing-percent=40');
    // The default samples the event loop every 10 ms, which keeps an idle process busy.
    collectDefaultMetrics({ eventLoopMonitoringPrecision: 1000 });
    log.info('Starting');
    await new Manager(options, log).run(stop.signal, setUp);
    process.exit(0);
  } catch (error) {
    log.error({ err: error }, errorMessage(error));
    process.exit(1);
  }
}
