import {
  DataVolume,
  DRBDNode,
  DRBDResource,
  DrillSnapshot,
  isInUse,
  Labels,
  NetworkAttachmentDefinition,
  SYSTEM_NAMESPACE,
  VirtualMachine,
  VirtualMachineInstance,
  VirtualMachineRestore,
  type ClusterId,
} from '@site-recovery/api';
import {
  aborted,
  Client,
  Informer,
  keyOf,
  Lease,
  Namespace,
  Node,
  PersistentVolumeClaim,
  Pod,
  PodDisruptionBudget,
  PriorityClass,
  StorageClass,
  VolumeSnapshotClass,
  type InformerOptions,
  type KubeObject,
  type Logger,
  type ResourceType,
} from '@site-recovery/kube';
import { disksOf } from '../vm/disks';
import { PRIMARY_NETWORK_LABEL, primaryNetworkIndex } from '../vm/primary-network';
import { dependenciesOf, DEPENDENCY_KINDS, type DependencyKind } from '../vm/references';
import { CredentialGate } from './credentials';
import { fingerprintType, podLoad, type Fingerprint, type PodLoad } from './fingerprints';

/** Together, how long a site that has gone silent still counts as live. */
const TRANSPORT = { heartbeatMs: 2000, timeoutMs: 8000, userAgent: 'site-recovery-quorum-control-plane' };

/** Never dialled: nothing talks to a site that is not live, and it is not before it has credentials. */
const NO_CREDENTIALS = { server: 'https://unconfigured.invalid' };

/** One workload cluster: the one client and the one cache that every controller shares. */
export class Site {
  readonly client: Client;
  readonly credentials: CredentialGate;
  readonly resources: Informer<DRBDResource>;
  /** By key: each that this process has seen go while it was in use. */
  readonly lostResources = new Map<string, DRBDResource>();
  readonly vms: Informer<VirtualMachine>;
  readonly instances: Informer<VirtualMachineInstance>;
  readonly claims: Informer<PersistentVolumeClaim>;
  readonly dependencies: Record<DependencyKind, Informer<Fingerprint>>;
  readonly priorityClasses: Informer<PriorityClass>;
  readonly networks: Informer<NetworkAttachmentDefinition>;
  /** The namespaces whose pods use a primary user-defined network. */
  readonly primaryNetworkNamespaces: Informer<Namespace>;
  /** They have no say in `live`, since a zone's credential need not allow reading them. */
  readonly restores: Informer<VirtualMachineRestore>;
  /** Only their metadata. They have no say in `live` either, for the same reason. */
  readonly dataVolumes: Informer<KubeObject>;
  readonly nodes: Informer<Node>;
  readonly drbdNodes: Informer<DRBDNode>;
  /** The agents' Leases. They have no say in `live`, since no recovery needs them. */
  readonly heartbeats: Informer<Lease>;
  readonly pods: Informer<PodLoad>;
  /**
   * By VM: its newest instance, if this process has seen that evicted. The workload manager records the same in the
   * DRBDResource, but the drain may have evicted it too.
   */
  readonly evictedInstances = new Map<string, string>();
  /** They have no say in `live`, since no recovery needs them. */
  readonly evictionHolds: Informer<PodDisruptionBudget>;
  readonly storageClasses: Informer<StorageClass>;
  readonly snapshotClasses: Informer<VolumeSnapshotClass>;
  readonly drillSnapshots: Informer<DrillSnapshot>;
  readonly drillNamespaces: Informer<Namespace>;
  readonly probes: Informer<Pod>;

  private readonly informers: Pick<Informer<KubeObject>, 'live' | 'problem' | 'run' | 'onLiveChange'>[] = [];

  private readonly configured = new AbortController();

  constructor(
    readonly id: ClusterId,
    zoneNamespace: string,
    log: Logger,
  ) {
    this.client = new Client(NO_CREDENTIALS, TRANSPORT);
    this.credentials = new CredentialGate(
      (credentials, isOnlyNewToken) => {
        // Listing everything again would make the site count as away at each renewal.
        if (isOnlyNewToken) this.client.renewToken(credentials.token);
        else this.client.setCredentials(credentials);
        this.configured.abort();
      },
      log.child({ site: id }),
    );
    const watch = <T extends KubeObject>(
      type: ResourceType<T>,
      options?: Partial<InformerOptions<T>>,
    ): Informer<T> => {
      const informer = new Informer(this.client, type, { ...options, log: log.child({ site: id }) });
      this.informers.push(informer);
      return informer;
    };
    this.resources = watch(DRBDResource, {
      labelSelector: `${Labels.zone}=${zoneNamespace}`,
      indexes: {
        node: ({ status }) => status?.placement?.nodeName,
        backingClaim: ({ metadata: { namespace }, spec }) =>
          spec.volumes.map(({ backingClaimName: name }) => name && keyOf({ name, namespace })),
      },
    });
    this.resources.onChange((previous, current) => {
      if (current) this.lostResources.delete(keyOf(current));
      else if (previous && isInUse(previous)) this.lostResources.set(keyOf(previous), previous);
    });
    this.vms = watch(VirtualMachine, { indexes: { uses: usedObjects, namespace: namespaceOf } });
    this.instances = watch(VirtualMachineInstance);
    this.claims = watch(PersistentVolumeClaim);
    const fingerprints = DEPENDENCY_KINDS.map((kind) => {
      const fieldSelector = kind === 'Secret' ? 'type!=helm.sh/release.v1' : undefined;
      // A cluster need not serve instancetypes.
      const optional = kind.startsWith('VirtualMachine');
      return [kind, watch(fingerprintType(kind), { fieldSelector, optional })];
    });
    this.dependencies = Object.fromEntries(fingerprints) as Site['dependencies'];
    this.priorityClasses = watch(PriorityClass);
    this.networks = watch(NetworkAttachmentDefinition, {
      optional: true,
      indexes: { primaryIn: primaryNetworkIndex },
    });
    this.primaryNetworkNamespaces = watch(Namespace, { labelSelector: PRIMARY_NETWORK_LABEL });
    this.restores = new Informer(this.client, VirtualMachineRestore, {
      optional: true,
      indexes: { namespace: namespaceOf },
      log: log.child({ site: id }),
    });
    this.dataVolumes = new Informer<KubeObject>(this.client, DataVolume, {
      optional: true,
      trim: ({ metadata }) => ({ metadata }),
      log: log.child({ site: id }),
    });
    this.nodes = watch(Node);
    this.drbdNodes = watch(DRBDNode);
    this.heartbeats = new Informer(this.client, Lease, {
      namespace: SYSTEM_NAMESPACE,
      labelSelector: Labels.heartbeat,
      log: log.child({ site: id }),
    });
    this.pods = watch<PodLoad>(
      { ...Pod, parse: (raw) => podLoad(raw as Pod) },
      {
        fieldSelector: 'status.phase!=Succeeded,status.phase!=Failed',
        indexes: { node: (pod) => pod.nodeName },
      },
    );
    this.pods.onChange((previous, current) => {
      if (!current?.launcher) return;
      const key = keyOf({ name: current.launcher.vm, namespace: current.metadata.namespace });
      const { evictedInstance } = current.launcher;
      if (evictedInstance) this.evictedInstances.set(key, evictedInstance);
      else if (!previous) this.evictedInstances.delete(key);
    });
    this.vms.onChange((previous, current) => {
      if (previous && !current) this.evictedInstances.delete(keyOf(previous));
    });
    this.evictionHolds = new Informer(this.client, PodDisruptionBudget, {
      labelSelector: Labels.evictionHold,
      log: log.child({ site: id }),
    });
    this.storageClasses = watch(StorageClass);
    this.snapshotClasses = watch(VolumeSnapshotClass, { optional: true });
    const ofDrills = {
      labelSelector: `${Labels.zone}=${zoneNamespace},${Labels.drill}`,
      indexes: { drill: ({ metadata }: KubeObject) => metadata.labels?.[Labels.drill] },
    };
    this.drillSnapshots = watch<DrillSnapshot>(DrillSnapshot, { ...ofDrills, optional: true });
    this.drillNamespaces = watch<Namespace>(Namespace, ofDrills);
    this.probes = watch<Pod>(Pod, {
      ...ofDrills,
      labelSelector: `${ofDrills.labelSelector},${Labels.isolationProbe}`,
    });
  }

  /** Whether the cache is following the cluster. When it is not, it holds what was last seen. */
  get live(): boolean {
    return this.informers.every((informer) => informer.live);
  }

  /** Whether it has failed to answer, as against not having been listed yet. */
  get isLost(): boolean {
    return this.configured.signal.aborted ? this.resources.hasFailed : this.credentials.problem !== undefined;
  }

  /** Why the site is not live. */
  get problem(): string {
    return this.credentials.problem ?? this.informers.find(({ live }) => !live)?.problem ?? '';
  }

  onLiveChange(handler: () => void): void {
    let wasLive = this.live;
    for (const informer of this.informers) {
      informer.onLiveChange(() => {
        if (this.live === wasLive) return;
        wasLive = this.live;
        handler();
      });
    }
  }

  /** The VMs in a namespace that use an object: a claim, or one of the dependency kinds. */
  vmsUsing(kind: DependencyKind | 'PersistentVolumeClaim', { metadata }: KubeObject): VirtualMachine[] {
    return this.vms.byIndex('uses', `${kind}/${metadata.namespace ?? ''}/${metadata.name}`);
  }

  async run(signal: AbortSignal): Promise<void> {
    await Promise.race([aborted(this.configured.signal), aborted(signal)]);
    const informers = [
      ...this.informers,
      this.heartbeats,
      this.restores,
      this.dataVolumes,
      this.evictionHolds,
    ];
    await Promise.all(informers.map((informer) => informer.run(signal)));
    this.credentials.close();
    await this.client.close();
  }
}

const namespaceOf = ({ metadata }: KubeObject): string | undefined => metadata.namespace;

function usedObjects(vm: VirtualMachine): string[] {
  const claims = disksOf(vm).map(({ claimName }) => ({ kind: 'PersistentVolumeClaim', name: claimName }));
  return [...claims, ...dependenciesOf(vm)].map(
    ({ kind, name }) => `${kind}/${vm.metadata.namespace ?? ''}/${name}`,
  );
}
