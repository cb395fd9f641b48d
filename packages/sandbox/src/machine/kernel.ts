import { randomUUID } from 'node:crypto';
import type { OpenDevice } from './block/block-device';
import { DeviceMapper } from './block/device-mapper';
import { LoopDevices } from './block/loop';
import { ActiveVolumes, type VolumeGroup } from './block/lvm';
import type { SimulatedClaimStorage } from './claim-storage';
import { DrbdModule } from './drbd/module';
import type { FileSystem } from './file-system';
import { Guests } from './guests';
import { IpStack } from './ip-stack';
import type { Network } from './network';
import { PodVolumes } from './pod-volumes';
import { Timers } from './timers';
import type { WriteLedger } from './write-ledger';

/** What is on the machine's own disk. */
const DURABLE_PATHS = ['/var/lib/site-recovery', '/etc/lvm'];

/** The parts of a machine that do not depend on its being on. */
export interface Chassis {
  readonly name: string;
  readonly site: string;
  readonly address: string;
  readonly files: FileSystem;
  readonly volumeGroup: VolumeGroup;
  readonly storage: SimulatedClaimStorage;
  readonly network: Network;
  readonly ledger: WriteLedger;
}

/** One boot of a machine: everything that power loss takes. */
export class Kernel {
  readonly timers = new Timers();
  readonly files: FileSystem;
  readonly mapper: DeviceMapper;
  readonly loops: LoopDevices;
  readonly lvm: ActiveVolumes;
  readonly ip: IpStack;
  readonly drbd: DrbdModule;
  readonly podVolumes: PodVolumes;
  readonly guests: Guests;
  /** By mount point. They end with the agent's container. */
  readonly containerMounts = new Map<string, OpenDevice>();
  /** Called at power loss, to end whatever waits on this boot. */
  readonly onPowerLoss = new Set<() => void>();

  constructor(readonly chassis: Chassis) {
    const { files, network } = chassis;
    this.files = files;
    this.mapper = new DeviceMapper(files);
    this.loops = new LoopDevices(files);
    this.lvm = new ActiveVolumes(chassis.volumeGroup, this.mapper, files);
    this.ip = new IpStack(files, () => network.announce());
    this.drbd = new DrbdModule(chassis.site, chassis.address, files, this.timers, network, this.ip);
    this.podVolumes = new PodVolumes(files, this.loops, chassis.storage);
    this.guests = new Guests(chassis.ledger);

    const bootId = randomUUID();
    files.put('/proc/sys/kernel/random/boot_id', { type: 'setting', read: () => `${bootId}\n` });
    const mounts = (): string[] =>
      files.mountPoints().map((path) => {
        const node = files.find(path);
        return `${(node?.type === 'directory' ? node.source : undefined) ?? 'none'} ${path} ext4 rw 0 0\n`;
      });
    files.put('/proc/self/mounts', { type: 'setting', read: () => mounts().join('') });
    this.lvm.activateAll();
    network.join(this.drbd);
  }

  losePower(): void {
    this.timers.stop();
    this.guests.endAll();
    this.drbd.losePower();
    this.files.keepOnly(DURABLE_PATHS);
    for (const end of [...this.onPowerLoss]) end();
  }
}
