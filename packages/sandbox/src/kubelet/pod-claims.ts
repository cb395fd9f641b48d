import type { PersistentVolume, Pod } from '@site-recovery/kube';
import { claimKeysOf, type Loops } from '../cluster/loops';
import type { PodVolume } from '../hardware';
import type { Worker } from './types';

/** By PersistentVolume name, the node of each pod that holds it. */
export type Attachments = Map<string, Map<string, string>>;

/** One pod's PersistentVolumeClaims, as volumes on its machine. */
export class PodClaims {
  /** In the order of the pod's volumes. */
  readonly published = new Map<string, PodVolume>();
  private readonly uid: string;

  constructor(
    private readonly loops: Loops,
    private readonly pod: Pod,
    private readonly worker: Worker,
    private readonly attachments: Attachments,
  ) {
    this.uid = pod.metadata.uid ?? '';
  }

  /** Rejects while a claim is unbound, attached elsewhere, or its device refuses to open. */
  async publish(): Promise<void> {
    for (const key of claimKeysOf(this.pod)) {
      if (this.published.has(key)) continue;
      const { machine, name: nodeName } = this.worker;
      if (!machine) throw new Error(`node ${nodeName} has no storage`);
      const claim = this.loops.claims.get(key);
      const volume = claim?.status?.phase === 'Bound' && this.loops.volumes.get(claim.spec?.volumeName ?? '');
      if (!volume) throw new Error(`PVC ${key} is not bound`);

      const podVolume = this.describe(volume, key);
      this.attach(volume);
      this.loops.signal.throwIfAborted();
      await machine.publishVolume(podVolume);
      this.published.set(key, podVolume);
    }
  }

  async unpublish(): Promise<void> {
    for (const [key, volume] of this.published) {
      this.loops.signal.throwIfAborted();
      await this.worker.machine?.unpublishVolume(volume);
      this.published.delete(key);
    }
    for (const [name, holders] of this.attachments) {
      if (holders.delete(this.uid) && holders.size === 0) this.attachments.delete(name);
    }
  }

  private attach({ metadata: { name }, spec }: PersistentVolume): void {
    const holders = this.attachments.get(name) ?? new Map<string, string>();
    const shared = spec?.accessModes?.some((mode) => mode.endsWith('Many'));
    if (!shared && [...holders.values()].some((node) => node !== this.worker.name)) {
      throw new Error(`Multi-Attach error for volume "${name}": it is in use on another node`);
    }
    this.attachments.set(name, holders.set(this.uid, this.worker.name));
  }

  private describe({ metadata, spec }: PersistentVolume, claimKey: string): PodVolume {
    const mode = spec?.volumeMode === 'Block' ? 'Block' : 'Filesystem';
    const { volumes = [], containers = [] } = this.pod.spec ?? {};
    const { name } =
      volumes.find((it) => claimKey.endsWith(`/${it.persistentVolumeClaim?.claimName ?? ''}`)) ?? {};
    const misuse = mode === 'Block' ? 'volumeMounts' : 'volumeDevices';
    if (containers.some((container) => container[misuse]?.some((use) => use.name === name))) {
      throw new Error(`volume ${String(name)} has volumeMode ${mode}, but is specified in ${misuse}`);
    }

    const source = spec?.csi
      ? { csiHandle: spec.csi.volumeHandle }
      : spec?.local && { localPath: spec.local.path, mountOptions: spec.mountOptions };
    if (!source)
      throw new Error(`PV ${metadata.name} is neither CSI nor local, which is all the sandbox has`);
    return { podUid: this.uid, persistentVolumeName: metadata.name, mode, source };
  }
}
