import { Labels, REPLICATION_SECRET_KEY, replicationSecretName, SYSTEM_NAMESPACE } from '@site-recovery/api';
import {
  isNotFound,
  PersistentVolume,
  PersistentVolumeClaim,
  Pod,
  VolumeSnapshot,
  VolumeSnapshotClass,
  type Client,
  type Informer,
  type Secret,
} from '@site-recovery/kube';
import pLimit from 'p-limit';
import type { Intent } from './intent';

const DEFAULT_CLASS = 'snapshot.storage.kubernetes.io/is-default-class';
/** A Primary may be waiting for these, so they give up soon. */
const PROMPT = { patienceMs: 5_000 };
const SNAPSHOTS_AT_ONCE = 4;
const REMOVALS_AT_ONCE = 2;

export interface BoundVolume {
  name: string;
  mode: 'Block' | 'Filesystem';
}

/** What a replica needs of its Kubernetes cluster. */
export interface Cluster {
  linkSecret(intent: Intent): string | undefined;
  boundVolume(intent: Intent, claim: string): Promise<BoundVolume>;
  /** The unfinished pods, but for the holders, that use any of these claims. */
  otherUsers(intent: Intent, claims: string[]): Promise<string[]>;
  /** The uids of the unfinished pods that use this claim. */
  userUids(intent: Intent, claim: string): Promise<string[]>;
  /** Asks for a VolumeSnapshot, and says whether it has been cut. */
  snapshot(intent: Intent, claim: string, name: string): Promise<boolean>;
  removeSnapshots(intent: Intent, chosen: (name: string) => boolean): Promise<void>;
  snapshotNames(intent: Intent): Promise<string[]>;
}

async function noneIfUnserved<T>(list: Promise<T[]>): Promise<T[]> {
  try {
    return await list;
  } catch (error) {
    if (isNotFound(error)) return [];
    throw error;
  }
}

/** Claims and pods are read from the API server, not from a cache: an attach must not trust an old answer. */
export class KubeCluster implements Cluster {
  /** When a site dies every replica wants snapshots, and the failover needs the same API server. */
  private readonly inTurn = pLimit(SNAPSHOTS_AT_ONCE);
  /** Hundreds at once would fill the connections that the node's reports need. */
  private readonly removingInTurn = pLimit(REMOVALS_AT_ONCE);

  constructor(
    private readonly client: Client,
    private readonly secrets: Informer<Secret>,
  ) {}

  linkSecret({ spec }: Intent): string | undefined {
    const name = replicationSecretName(spec.zoneNamespace);
    return this.secrets.get({ namespace: SYSTEM_NAMESPACE, name })?.data?.[REPLICATION_SECRET_KEY];
  }

  async boundVolume({ namespace }: Intent, name: string): Promise<BoundVolume> {
    const claim = await this.client.get(PersistentVolumeClaim, { namespace, name }, PROMPT);
    if (!claim?.spec?.volumeName) throw new Error(`The PVC ${name} is missing or not bound.`);
    return { name: claim.spec.volumeName, mode: claim.spec.volumeMode === 'Block' ? 'Block' : 'Filesystem' };
  }

  async otherUsers(intent: Intent, claims: string[]): Promise<string[]> {
    const { holderPodUid, addedHolders = [], vmState } = intent;
    const holders = [holderPodUid, vmState?.podUid, ...addedHolders.map(({ podUid }) => podUid)];
    return (await this.usersOf(intent, claims))
      .filter(({ metadata }) => !holders.includes(metadata.uid))
      .map(({ metadata }) => metadata.name);
  }

  async userUids(intent: Intent, claim: string): Promise<string[]> {
    return (await this.usersOf(intent, [claim])).flatMap(({ metadata }) => metadata.uid ?? []);
  }

  private async usersOf({ namespace }: Intent, claims: string[]): Promise<Pod[]> {
    const fieldSelector = 'status.phase!=Succeeded,status.phase!=Failed';
    const pods = await this.client.list(Pod, { namespace, fieldSelector, ...PROMPT });
    return pods.filter(({ spec }) =>
      spec?.volumes?.some((v) => claims.includes(v.persistentVolumeClaim?.claimName ?? '')),
    );
  }

  snapshot(intent: Intent, claim: string, name: string): Promise<boolean> {
    return this.inTurn(() => this.askForSnapshot(intent, claim, name));
  }

  private async askForSnapshot(intent: Intent, claim: string, name: string): Promise<boolean> {
    const { namespace, spec } = intent;
    const existing = await this.client.get(VolumeSnapshot, { namespace, name }, PROMPT);
    if (existing) {
      const { creationTime, readyToUse, error } = existing.status ?? {};
      if (readyToUse || (creationTime && !error)) return true;
      if (error) throw new Error(`The VolumeSnapshot ${name} failed: ${error.message ?? 'no reason given'}`);
      return false;
    }
    await this.client.create(
      VolumeSnapshot,
      {
        metadata: { namespace, name, labels: { [Labels.resource]: spec.resourceName } },
        spec: {
          source: { persistentVolumeClaimName: claim },
          volumeSnapshotClassName: await this.snapshotClass(intent, claim),
        },
      },
      PROMPT,
    );
    return false;
  }

  removeSnapshots(intent: Intent, chosen: (name: string) => boolean): Promise<void> {
    return this.removingInTurn(() => this.deleteSnapshots(intent, chosen));
  }

  private async deleteSnapshots(intent: Intent, chosen: (name: string) => boolean): Promise<void> {
    for (const snapshot of (await this.snapshotsOf(intent)).filter(({ metadata }) => chosen(metadata.name))) {
      await this.client.delete(VolumeSnapshot, snapshot, PROMPT);
    }
  }

  async snapshotNames(intent: Intent): Promise<string[]> {
    return (await this.snapshotsOf(intent)).map(({ metadata }) => metadata.name);
  }

  private snapshotsOf({ namespace, spec }: Intent): Promise<VolumeSnapshot[]> {
    const labelSelector = `${Labels.resource}=${spec.resourceName}`;
    return noneIfUnserved(this.client.list(VolumeSnapshot, { namespace, labelSelector, ...PROMPT }));
  }

  private async snapshotClass(intent: Intent, claim: string): Promise<string> {
    const volume = await this.client.get(PersistentVolume, await this.boundVolume(intent, claim), PROMPT);
    const driver = volume?.spec?.csi?.driver;
    const classes = await noneIfUnserved(this.client.list(VolumeSnapshotClass, PROMPT));
    const fitting = classes.filter((candidate) => candidate.driver === driver);
    const chosen =
      fitting.find(({ metadata }) => metadata.annotations?.[DEFAULT_CLASS] === 'true') ?? fitting[0];
    if (!chosen) throw new Error(`No VolumeSnapshotClass serves the storage of PVC ${claim}.`);
    return chosen.metadata.name;
  }
}
