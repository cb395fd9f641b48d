import {
  CLUSTER_IDS,
  FailoverRequest,
  Hook,
  PlanRun,
  ProtectionGroup,
  ProtectionRequest,
  ProtectionZone,
  readTunables,
  RecoveryPlan,
  TestFailover,
  vmKey,
  ZONE_CONFIG_MAP,
  zoneCluster,
  type ClusterId,
  type DRBDResource,
  type Tunables,
  type VirtualMachine,
  type VirtualMachineInstance,
  type VmRef,
  type WitnessRecord,
} from '@site-recovery/api';
import {
  ConfigMap,
  Secret,
  type Client,
  type EventRecorder,
  type Informer,
  type KubeObject,
  type Manager,
} from '@site-recovery/kube';
import { readZoneKubeconfig } from '../../common/zone-kubeconfig';
import { Crowd } from './crowd';
import { Precedence } from './precedence';
import { Site } from './site';
import { Turnstile } from './turnstile';

/** What one site holds of a VM. */
export interface SiteView {
  site: Site;
  resource?: DRBDResource;
  vm?: VirtualMachine;
  instance?: VirtualMachineInstance;
}

/** Everything that the caches know of one VM. */
export interface VmView {
  ref: VmRef;
  request?: ProtectionRequest;
  record?: WitnessRecord;
  at: Record<ClusterId, SiteView>;
}

export function oldestFirst(a: KubeObject, b: KubeObject): number {
  const order = ({ metadata }: KubeObject): string => `${metadata.creationTimestamp ?? ''}/${metadata.name}`;
  return order(a) < order(b) ? -1 : 1;
}

/** The zone as the quorum manager sees it: its own namespace, and both sites. */
export class Estate {
  readonly namespace: string;
  readonly client: Client;
  readonly events: EventRecorder;
  readonly sites: Record<ClusterId, Site>;
  readonly zones: Informer<ProtectionZone>;
  readonly requests: Informer<ProtectionRequest>;
  readonly groups: Informer<ProtectionGroup>;
  readonly failovers: Informer<FailoverRequest>;
  readonly drills: Informer<TestFailover>;
  readonly plans: Informer<RecoveryPlan>;
  readonly planRuns: Informer<PlanRun>;
  readonly hooks: Informer<Hook>;
  readonly precedence = new Precedence(() => this.requests.size);
  readonly crowd = new Crowd();
  readonly turnstile: Turnstile;
  /** Resolves once the zone's namespace has been listed. It never waits for a site. */
  readonly synced: Promise<unknown>;
  tunables: Tunables = readTunables().tunables;
  readonly secrets: Informer<Secret>;
  private lastZone: ProtectionZone | undefined;
  private leadingSince = 0;

  constructor(manager: Manager) {
    const { namespace, log } = manager;
    this.namespace = namespace;
    this.client = manager.client;
    this.events = manager.events;
    this.sites = {
      cluster1: manager.add(new Site('cluster1', namespace, log)),
      cluster2: manager.add(new Site('cluster2', namespace, log)),
    };
    this.zones = manager.informer(ProtectionZone, { namespace });
    this.secrets = manager.informer(Secret, { namespace });
    this.requests = manager.informer(ProtectionRequest, {
      namespace,
      indexes: { vm: ({ spec }) => vmKey(spec.virtualMachineRef) },
    });
    this.groups = manager.informer(ProtectionGroup, {
      namespace,
      indexes: { vm: ({ spec }) => spec.virtualMachines.map(vmKey) },
    });
    this.failovers = manager.informer(FailoverRequest, {
      namespace,
      indexes: {
        uid: ({ metadata }) => metadata.uid,
        open: ({ status }) => (status?.completedAt ? undefined : ''),
        openInGroup: ({ spec, status }) => (status?.completedAt ? undefined : spec.protectionGroupRef.name),
        openForVm: ({ status }) => (status?.completedAt ? undefined : status?.vmStatuses?.map(vmKey)),
      },
    });
    this.failovers.onChange(() => this.crowd.count(this.vmsOnTheMove));
    this.turnstile = new Turnstile(this.failovers);
    this.drills = manager.informer(TestFailover, {
      namespace,
      indexes: {
        uid: ({ metadata }) => metadata.uid,
        group: ({ spec }) => spec.protectionGroupRef.name,
        testNamespace: ({ status }) => status?.testNamespace,
      },
    });
    this.plans = manager.informer(RecoveryPlan, {
      namespace,
      indexes: { group: ({ spec }) => spec.groups.map(({ name }) => name) },
    });
    this.planRuns = manager.informer(PlanRun, { namespace });
    this.hooks = manager.informer(Hook, {
      namespace,
      indexes: { group: ({ spec }) => spec.protectionGroupRef.name },
    });
    const config = manager.informer(ConfigMap, {
      namespace,
      fieldSelector: `metadata.name=${ZONE_CONFIG_MAP}`,
    });

    config.onChange((_previous, current) => {
      const { tunables, problems } = readTunables(current?.data);
      this.tunables = tunables;
      for (const problem of problems) log.error({ configMap: ZONE_CONFIG_MAP }, problem);
    });
    manager.add({
      needsLeadership: true,
      run: () => {
        this.leadingSince = Date.now();
        return Promise.resolve();
      },
    });
    this.zones.onChange(() => this.followZone());
    this.secrets.onChange(() => this.followZone());
    this.synced = Promise.all(
      [
        this.zones,
        this.secrets,
        this.requests,
        this.groups,
        this.failovers,
        this.drills,
        this.plans,
        this.planRuns,
        this.hooks,
        config,
      ].map(({ synced }) => synced),
    );
  }

  /** The zone; or its last state while it is being removed, and this process with it. */
  get zone(): ProtectionZone {
    if (!this.lastZone) throw new Error(`There is no ProtectionZone in ${this.namespace}. Create one`);
    return this.lastZone;
  }

  get bothSites(): Site[] {
    return CLUSTER_IDS.map((id) => this.sites[id]);
  }

  private get vmsOnTheMove(): number {
    const sizeOf = ({ spec }: FailoverRequest): number =>
      this.groups.get({ name: spec.protectionGroupRef.name, namespace: this.namespace })?.spec.virtualMachines
        .length ?? 0;
    return this.failovers.byIndex('open', '').reduce((sum, failover) => sum + sizeOf(failover), 0);
  }

  /** Nothing moves while there is no leader, so a new one gives what it inherits a little more time. */
  timeLeftMs(began: string | undefined, deadlineMs: number): number {
    const inherited = began === undefined || Date.parse(began) < this.leadingSince;
    return Math.max(deadlineMs, inherited ? this.leadingSince + this.tunables.checkTimeout : 0) - Date.now();
  }

  /** A site as people call it. */
  nameOf(id: ClusterId): string {
    return zoneCluster(this.zone, id).name;
  }

  /** A VM's requests. The first is the one that counts: whichever has begun, or else the oldest. */
  requestsFor(ref: VmRef): ProtectionRequest[] {
    const rank = ({ status }: ProtectionRequest): number =>
      status?.resourceName ? 0 : status?.failure ? 2 : 1;
    return this.requests.byIndex('vm', vmKey(ref)).sort((a, b) => rank(a) - rank(b) || oldestFirst(a, b));
  }

  groupOf(ref: VmRef): ProtectionGroup | undefined {
    return this.groups.byIndex('vm', vmKey(ref)).sort(oldestFirst)[0];
  }

  view({ name, namespace }: VmRef): VmView {
    const ref = { name, namespace };
    const [request] = this.requestsFor(ref);
    const at = (site: Site): SiteView => {
      const resource = site.resources.get(ref);
      // A zone that is applied anew has yet to learn its clusters, and its kubeconfigs may be swapped.
      if (resource && resource.spec.site !== site.id) return { site };
      return { site, resource, vm: site.vms.get(ref), instance: site.instances.get(ref) };
    };
    return {
      ref,
      request,
      record: request?.status?.witness,
      at: { cluster1: at(this.sites.cluster1), cluster2: at(this.sites.cluster2) },
    };
  }

  private followZone(): void {
    this.lastZone = this.zones.list().sort(oldestFirst)[0] ?? this.lastZone;
    for (const cluster of this.lastZone?.spec.clusters ?? []) {
      const secret = this.secrets.get({ name: cluster.kubeconfigSecretRef.name, namespace: this.namespace });
      const known = this.lastZone?.status?.clusters?.find(({ clusterID }) => clusterID === cluster.clusterID);
      this.sites[cluster.clusterID].credentials.consider({
        kubeconfig: readZoneKubeconfig(cluster, secret),
        clusterUid: known?.uid,
      });
    }
  }
}
