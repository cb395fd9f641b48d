import { isDeepStrictEqual } from 'node:util';
import { DRBDNode, VirtualMachine } from '@site-recovery/api';
import {
  ApiError,
  Client,
  errorMessage,
  isNotFound,
  sleep,
  type Credentials,
  type Logger,
} from '@site-recovery/kube';
import { z } from 'zod';
import { Inventory, SITE_LAYOUT } from './inventory';
import { lackedRights } from './rights';
import { newLifetime, startCache, type Cache, type Scope } from './scope';
import type { SiteFacts, SiteProbe } from './site-checks';
import { UserWorkloadMonitoring } from './user-workload-monitoring';

const PROBE_EVERY_MS = 2000;
const PROBE_TIMEOUT_MS = 4000;
/** The version, KubeVirt and the account's rights seldom change, so most probes ask only which cluster answers. */
const FULL_PROBE_EVERY = 15;

const namespace = z.object({ metadata: z.object({ uid: z.string() }) });
const version = z.object({ gitVersion: z.string().max(128) });
const discovery = z.object({ resources: z.array(z.object({ name: z.string() })) });

/** A workload cluster for as long as it answers. Losing it aborts every request under way. */
export class SiteConnection {
  readonly scope: Scope;
  readonly inventory: Inventory;
  readonly userWorkloadMonitoring: UserWorkloadMonitoring;
  private readonly lifetime = newLifetime();
  private nodeCache: Cache<DRBDNode> | undefined;

  constructor(
    client: Client,
    log: Logger,
    private readonly onChange: () => void,
  ) {
    this.scope = { client, log, signal: this.lifetime.signal };
    this.inventory = new Inventory(this.scope, SITE_LAYOUT, onChange);
    this.userWorkloadMonitoring = new UserWorkloadMonitoring(this.scope, onChange);
  }

  nodes(): Promise<DRBDNode[]> {
    this.nodeCache ??= startCache(this.scope, DRBDNode, {}, this.onChange);
    return this.nodeCache.list();
  }

  close(): void {
    this.lifetime.abort(new Error('The connection was lost.'));
  }
}

/** Keeps asking one workload cluster whether it is there, so that no reconciliation has to wait for it. */
export class SiteMonitor {
  /** Undefined until the first answer or failure. */
  probe: SiteProbe | undefined;
  connection: SiteConnection | undefined;
  private readonly client: Client;
  private readonly lifetime = newLifetime();

  constructor(
    readonly credentials: Credentials,
    private readonly log: Logger,
    private readonly onChange: () => void,
  ) {
    this.client = new Client(credentials, { userAgent: 'site-recovery-zone-controller' });
    void this.run();
  }

  async stop(): Promise<void> {
    this.lifetime.abort();
    this.connection?.close();
    await this.client.close();
  }

  failedProbe(error: unknown): SiteProbe {
    const detail =
      error instanceof z.ZodError ? 'Its answer is not that of a Kubernetes API server' : errorMessage(error);
    const code = error instanceof ApiError ? error.code : undefined;
    return { failure: { server: this.credentials.server, code, detail } };
  }

  private async run(): Promise<void> {
    const { signal } = this.lifetime;
    for (let round = 0; ; round++) {
      const known = this.probe?.facts;
      let probe = await this.ask(round % FULL_PROBE_EVERY === 0 ? undefined : known);
      // One lost request is no outage.
      if (known && !probe.facts) probe = await this.ask(undefined);
      if (signal.aborted) return;
      if (!isDeepStrictEqual(probe, this.probe)) this.record(probe);
      await sleep(PROBE_EVERY_MS, signal);
    }
  }

  private record(probe: SiteProbe): void {
    if (probe.facts?.uid !== this.probe?.facts?.uid) {
      this.connection?.close();
      this.connection = probe.facts && new SiteConnection(this.client, this.log, this.onChange);
    }
    this.probe = probe;
    this.onChange();
  }

  private async ask(known: SiteFacts | undefined): Promise<SiteProbe> {
    try {
      const { uid } = namespace.parse(await this.get('/api/v1/namespaces/kube-system')).metadata;
      if (known?.uid === uid && known.hasKubeVirt && !known.lacks) return { facts: known };
      const [about, hasKubeVirt, lacks] = await Promise.all([
        this.get('/version'),
        this.hasKubeVirt(),
        this.lacks(),
      ]);
      return { facts: { uid, version: version.parse(about).gitVersion, hasKubeVirt, lacks } };
    } catch (error) {
      return this.failedProbe(error);
    }
  }

  /** A review that fails is no outage, so the last answer stands. */
  private lacks(): Promise<string | undefined> {
    const options = { timeoutMs: PROBE_TIMEOUT_MS, signal: this.lifetime.signal };
    return lackedRights(this.client, options).catch(() => this.probe?.facts?.lacks);
  }

  private async hasKubeVirt(): Promise<boolean> {
    try {
      const { resources } = discovery.parse(await this.get(`/apis/${VirtualMachine.apiVersion}`));
      return resources.some(({ name }) => name === VirtualMachine.plural);
    } catch (error) {
      if (isNotFound(error)) return false;
      throw error;
    }
  }

  private get(path: string): Promise<unknown> {
    return this.client.request({ path, timeoutMs: PROBE_TIMEOUT_MS, signal: this.lifetime.signal });
  }
}
