import type { Endpoint, Host, ListenOptions } from '@site-recovery/drbd';
import type { PodVolume, VolumeMode } from '../hardware';

/** Numbers what outlives one call: a container, a followed program, a listener, an open disk, a connection. */
export type Handle = number;

export interface AgentContainer {
  bundle: Uint8Array;
  args: string[];
  env: Record<string, string>;
  /** Where the container sees `files`, which are keyed by their relative paths. */
  filesDir: string;
  files: Record<string, Uint8Array>;
}

export interface HostCalls extends Omit<Host, 'follow' | 'listen'> {
  /** Sends each line as `output`, and resolves when the program has ended. */
  follow(handle: Handle, program: string, args: readonly string[]): Promise<void>;
  stopFollowing(handle: Handle): void;
  listen(handle: Handle, endpoint: Endpoint, options?: ListenOptions): Promise<void>;
  stopListening(handle: Handle): Promise<void>;
}

export interface ContainerCalls {
  /** Sends the container's log as `output`, and resolves with its exit code. */
  runAgent(handle: Handle, container: AgentContainer): Promise<number>;
  killAgent(handle: Handle, signal: NodeJS.Signals): Promise<void>;
  probe(url: string): Promise<number>;
}

export interface KubeletCalls {
  /** `scsiTarget` is where a CSI volume has been plugged in. */
  publishVolume(volume: PodVolume, scsiTarget?: number): Promise<void>;
  unpublishVolume(volume: PodVolume): Promise<void>;
  /** Takes in a disk's new size, and grows the filesystem on it if it has one. */
  expandScsiTarget(scsiTarget: number, mode: VolumeMode): Promise<void>;
  forgetScsiTarget(scsiTarget: number): Promise<void>;
}

export interface DiskCalls {
  openDisk(handle: Handle, volume: PodVolume, flushes: boolean): Promise<void>;
  writeRecord(handle: Handle, record: number): Promise<void>;
  closeDisk(handle: Handle): Promise<void>;
  /** The keys in a TPM's state, each of which is a file. */
  readKeys(state: PodVolume): Promise<number[]>;
  sealKey(state: PodVolume, key: number): Promise<void>;
  /** The records in this machine's copy of a DRBD device. Undefined while the device has no disk. */
  readReplica(device: string): Promise<number[] | undefined>;
}

/** Either end's half of the connections that are forwarded out of the guest. */
export interface ForwardCalls {
  forwardData(connection: Handle, data: Uint8Array): void;
  forwardClosed(connection: Handle): void;
}

/** What the lab asks of a guest. */
export interface GuestCalls extends HostCalls, ContainerCalls, KubeletCalls, DiskCalls, ForwardCalls {
  /** Makes this loopback endpoint of the guest lead to the same one outside. */
  forward(endpoint: Endpoint): Promise<void>;
  /** Carries a connection from outside to this port of the guest. */
  forwardInto(connection: Handle, port: number): void;
  /** Serves a real kubelet as this CSI driver's node plugin. */
  startCsiPlugin(driver: string): Promise<void>;
}

/** The storage array's part in a CSI volume's attachment. Both calls are idempotent. */
export interface AttachmentCalls {
  /** Plugs the volume in, and returns its SCSI target. */
  attach(csiHandle: string): Promise<number>;
  detach(csiHandle: string): Promise<void>;
}

/** What a guest tells the lab. */
export interface LabCalls extends ForwardCalls, AttachmentCalls {
  ready(): void;
  output(handle: Handle, text: string): void;
  forwardOpened(connection: Handle, endpoint: Endpoint): void;
}
