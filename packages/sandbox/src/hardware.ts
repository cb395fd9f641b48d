import type { Server } from 'node:net';
import type { ClusterId } from '@site-recovery/api';
import type { Host } from '@site-recovery/drbd';
import type { Access } from './control-plane/kubeconfig';

export type VolumeMode = 'Block' | 'Filesystem';

export interface LocalSource {
  localPath: string;
  mountOptions?: string[];
}

/** One PersistentVolume, as the kubelet makes it available to one pod. */
export interface PodVolume {
  podUid: string;
  persistentVolumeName: string;
  mode: VolumeMode;
  source: { csiHandle: string } | LocalSource;
}

/** A container as the kubelet has resolved it. */
export interface ContainerLaunch {
  args: string[];
  env: Record<string, string>;
  /** A folder on this computer with the pod's mounted files. Paths in `args` and `env` point into it. */
  filesDir: string;
  /** The container's output is appended here. */
  logFile: string;
}

export interface RunningContainer {
  /** The exit code, or 128 plus the signal's number. */
  readonly exited: Promise<number>;
  kill(signal: 'SIGTERM' | 'SIGKILL' | 'SIGSTOP' | 'SIGCONT'): void;
  /** Answers an HTTP probe of the container with its status code, or rejects. */
  probe(port: number, path: string): Promise<number>;
}

export interface RunningGuest {
  /** Shuts the guest down and closes its disks. Waits for as long as its I/O is frozen. */
  stop(): Promise<void>;
  /** Its count of boots and writes so far, in the lines that the acceptance test's guest prints. */
  console?: () => string;
}

/** A kubelet that runs on its machine, so that the sandbox neither registers that Node nor runs its pods. */
export interface RealKubelet {
  /** Call before the machine's first boot. */
  join(apiServer: Access): void;
  /** It listens nowhere. A connection that is handed to it leads to the kubelet's port. */
  readonly server: Server;
  /** Runs a shell script on the node's own root, and rejects at the first command that fails. */
  runOnNode(script: string): Promise<void>;
}

/** One worker: a simulated machine, or a QEMU guest in the lab. */
export interface Machine {
  /** The Node's name and the host name. */
  readonly name: string;
  /** The Node's InternalIP. */
  readonly address: string;
  /** The machine as the node agent's container sees it. */
  readonly host: Host;
  readonly kubelet?: RealKubelet;

  /** Does nothing when already on. */
  powerOn(): Promise<void>;
  /** Ends every container and guest at once. Only what is on disk survives. */
  powerOff(): Promise<void>;

  startAgent(launch: ContainerLaunch): Promise<RunningContainer>;
  /**
   * Lays a volume out under the pod's kubelet directory and holds a Block device open, as the kubelet does.
   * Rejects while the device is missing or refuses to open. Idempotent.
   */
  publishVolume(volume: PodVolume): Promise<void>;
  unpublishVolume(volume: PodVolume): Promise<void>;
  /**
   * Starts a guest that writes numbered records to each of these published disks in turn. With a Filesystem
   * volume for its TPM's `state`, it first reads the keys there, and seals one more. On a real kernel it flushes
   * each record, unless it is told not to.
   */
  startGuest(
    vm: string,
    disks: PodVolume[],
    state?: PodVolume,
    options?: { flushes: boolean },
  ): Promise<RunningGuest>;
}

/** The storage behind a site's CSI driver. A Filesystem volume holds a `disk.img`. */
export interface ClaimStorage {
  createVolume(
    handle: string,
    volume: { mode: VolumeMode; sizeBytes: number; fromSnapshot?: string },
  ): Promise<void>;
  /** As CSI does: a Filesystem volume gains room, and its `disk.img` stays as it is. */
  expandVolume(handle: string, sizeBytes: number): Promise<void>;
  deleteVolume(handle: string): Promise<void>;
  createSnapshot(handle: string, volumeHandle: string): Promise<void>;
  deleteSnapshot(handle: string): Promise<void>;
}

export interface WriteReport {
  /** Writes acknowledged to the guest. */
  acknowledged: number;
  /** Those of them missing from the disks it runs on now, or last ran on. */
  lost: number;
  /** Times that both sites acknowledged writes at once. */
  dualWriters: number;
}

export interface KeyReport {
  /** Keys that the guest's TPM has stored: one at each boot. */
  sealed: number;
  /** Those from earlier boots that its newest boot did not find. */
  missing: number;
}

/** What may stand between the sites, beside a cut link. */
export interface NetworkFaults {
  blocksTcp?: boolean;
  /** The workers' own firewalls refuse an agent's connections to these ports, in a tunnel or not, as a closed port does. */
  rejectedTcpPorts?: { from: number; to: number };
  blockedUdpPorts?: number[];
  /** Larger packets of a tunnel are dropped, not fragmented. */
  mtu?: number;
  /** The machines whose kernels cannot load the module. */
  withoutWireGuard?: string[];
  /** The machines on which every `ip` command fails. */
  withoutIp?: string[];
}

export interface LinkTap {
  /** Gives 0 only if nothing that a guest wrote could be read on the link since the tap began. */
  stop(): Promise<number>;
}

/** Everything below the kubelet, for both workload sites. */
export interface Hardware {
  readonly machines: Record<ClusterId, Machine[]>;
  readonly storage: Record<ClusterId, ClaimStorage>;
  /** Gives a site new machines, powered off and named after `name`, and empty storage. The lab cannot. */
  replaceSite?(site: ClusterId, name: string): void;
  /** A link that is down drops packets silently. */
  setReplicationLink(up: boolean): Promise<void>;
  /** Replaces the faults that were set before. The lab cannot. */
  setNetworkFaults?(faults: NetworkFaults): void;
  tapLink(): Promise<LinkTap>;
  /** `vm` is `namespace/name`. Undefined when no such guest ever ran. */
  writes(vm: string): Promise<WriteReport | undefined>;
  /** That report's first figure alone. It reads no disk, so it can be asked often enough to time an outage. */
  acknowledged(vm: string): number;
  /** Undefined when no such guest ever ran with a persistent TPM. */
  keys(vm: string): KeyReport | undefined;
  close(): Promise<void>;
}

/** Builds the hardware of one sandbox. Its machines start powered off. */
export type HardwareFactory = (sandbox: {
  /** A private folder that is removed with the sandbox. */
  dir: string;
  /** Hands out an unused loopback address, so that sandboxes and pods never compete for a port. */
  nextLoopbackAddress: () => string;
}) => Promise<Hardware>;
