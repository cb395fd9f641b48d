import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Host } from '@site-recovery/drbd';
import type { ContainerLaunch, Machine, PodVolume, RunningContainer, RunningGuest } from '../hardware';
import { RecordSet } from '../machine/record-set';
import type { WriteLedger } from '../machine/write-ledger';
import { startAgentContainer } from './agent-container';
import { ClaimFiles, createSparseFile } from './claim-files';
import type { GuestImage } from './image';
import { LabKubelet, type NodeDisks } from './node/kubelet';
import { lastLines, run } from './programs';
import { Qemu, type QemuSettings } from './qemu';
import { remoteHost } from './remote-host';
import { Session } from './session';
import { scanForRecords, startWriter } from './writer';

const POOL_DISK_BYTES = 2 ** 30;
const BOOT_TIMEOUT_MS = 300_000;

export interface MachineSettings {
  name: string;
  address: string;
  dir: string;
  image: GuestImage;
  initramfs: string;
  /** How the version of the module in the initramfs must begin. */
  drbd: '8.4' | '9';
  link: QemuSettings['link'];
  ledger: WriteLedger;
  /** With these, it runs a real kubelet. */
  nodeDisks?: NodeDisks;
}

/** A worker that is a QEMU guest. */
export class LabMachine implements Machine {
  readonly name: string;
  readonly address: string;
  readonly host: Host = remoteHost(() => this.running());
  readonly storage: ClaimFiles;
  readonly kubelet?: LabKubelet;
  private boot?: { session: Session; finished: Promise<void> };
  private linkUp = true;
  private pauses = 0;
  private startCapture?: (qemu: Qemu) => Promise<void>;
  private readonly publishedClaims = new Set<string>();

  private constructor(private readonly settings: MachineSettings) {
    this.name = settings.name;
    this.address = settings.address;
    this.storage = new ClaimFiles(
      this.file('claims'),
      (action) => this.whilePaused(action),
      (...growth) => this.running().volumes.expand(...growth),
    );
    if (settings.nodeDisks) this.kubelet = new LabKubelet(settings.nodeDisks, () => this.boot?.session);
  }

  static async create(settings: MachineSettings): Promise<LabMachine> {
    const machine = new LabMachine(settings);
    await mkdir(machine.file('claims'), { recursive: true });
    await createSparseFile(machine.file('pool'), POOL_DISK_BYTES);
    const varSize = machine.kubelet ? '2G' : '64M';
    await run('mke2fs', ['-q', '-t', 'ext4', '-E', 'lazy_itable_init=0', machine.file('var'), varSize]);
    return machine;
  }

  powerOn(): Promise<void> {
    if (this.boot) return this.boot.finished;
    const { name, address, image, initramfs, drbd, link } = this.settings;
    const { kubelet } = this;
    const qemu = new Qemu({
      kernel: image.kernel,
      initramfs,
      initEnv: {
        LAB_NAME: name,
        LAB_ADDRESS: address,
        LAB_DRBD: drbd,
        ...(kubelet && { LAB_KUBELET: 'yes' }),
      },
      memoryMib: kubelet ? 4096 : 1024,
      apiServerCommand: kubelet?.apiServerCommand(join(image.hostRoot, 'bin/busybox')),
      disks: [
        { file: image.containerDisk, readOnly: true },
        { file: this.file('var') },
        { file: this.file('pool') },
        ...(kubelet?.disks ?? []).map((file) => ({ file, readOnly: true })),
      ],
      link,
      consoleFile: this.file('console.log'),
    });
    const session = new Session(name, qemu, (handle) => this.storage.volumeFile(handle));
    this.boot = { session, finished: this.finishBoot(session) };
    void qemu.exited.then(() => (this.boot = undefined));
    return this.boot.finished;
  }

  async powerOff(): Promise<void> {
    const qemu = this.boot?.session.qemu;
    qemu?.kill();
    await qemu?.exited;
  }

  async setLink(up: boolean): Promise<void> {
    this.linkUp = up;
    await this.boot?.session.qemu.setLink(up);
  }

  /** Appends every frame on its cable to a file, in this boot and later ones, until the returned function is called. */
  async capture(): Promise<() => Promise<string[]>> {
    const files: string[] = [];
    this.startCapture = (qemu) => {
      const file = this.file(`capture-${files.length}.pcap`);
      files.push(file);
      return qemu.command('object-add', { 'qom-type': 'filter-dump', id: 'tap', netdev: 'inner', file });
    };
    if (this.boot) await this.startCapture(this.boot.session.qemu);
    return async () => {
      this.startCapture = undefined;
      await this.boot?.session.qemu.command('object-del', { id: 'tap' });
      return files;
    };
  }

  /** The kernel's messages, over all boots. */
  consoleLog(): Promise<string> {
    return readFile(this.file('console.log'), 'utf8').catch(() => '');
  }

  async startAgent(launch: ContainerLaunch): Promise<RunningContainer> {
    const args = this.settings.drbd === '9' ? launch.args : [...launch.args, '--allow-drbd-8'];
    return startAgentContainer(this.running(), { ...launch, args });
  }

  async publishVolume(volume: PodVolume): Promise<void> {
    await this.running().volumes.publish(volume);
    if ('csiHandle' in volume.source) this.publishedClaims.add(volume.source.csiHandle);
  }

  async unpublishVolume(volume: PodVolume): Promise<void> {
    await this.boot?.session.volumes.unpublish(volume);
  }

  async startGuest(
    vm: string,
    disks: PodVolume[],
    state?: PodVolume,
    { flushes } = { flushes: true },
  ): Promise<RunningGuest> {
    if (state) await this.sealKey(vm, state);
    const readers = disks.map((disk) => async () => RecordSet.of(await this.readRecords(disk)));
    return startWriter(this.running(), disks, flushes, () => this.settings.ledger.boot(vm, readers));
  }

  private async sealKey(vm: string, state: PodVolume): Promise<void> {
    const { guest } = this.running();
    const account = this.settings.ledger.unseal(vm, RecordSet.of(await guest.readKeys(state)));
    await guest.sealKey(state, account.firstRecord);
    account.acknowledge(account.firstRecord);
  }

  private async readRecords({ source }: PodVolume): Promise<number[]> {
    if ('csiHandle' in source) return scanForRecords([this.storage.volumeFile(source.csiHandle)]);
    const session = this.boot?.session;
    const replica = await session?.guest.readReplica(source.localPath).catch((error: unknown) => {
      if (!session.isOver) throw error;
    });
    // With no DRBD to say where the disk lies, a record counts if it is anywhere on the machine.
    const claims = [...this.publishedClaims].map((handle) => this.storage.volumeFile(handle));
    return replica ?? scanForRecords([this.file('pool'), ...claims]);
  }

  private async finishBoot(session: Session): Promise<void> {
    const { qemu } = session;
    try {
      await qemu.setLink(this.linkUp);
      await this.startCapture?.(qemu);
      await qemu.command('cont');
      const failure = await Promise.race([
        session.ready,
        qemu.exited.then((printed) => `QEMU exited. ${printed}`),
        sleep(BOOT_TIMEOUT_MS, `It was not up after ${BOOT_TIMEOUT_MS / 1000} s.`, { ref: false }),
      ]);
      if (failure) throw new Error(failure);
      await this.checkDrbdVersion(session);
      await this.kubelet?.start(session);
    } catch (cause) {
      qemu.kill();
      await qemu.exited;
      const messages = lastLines(await this.consoleLog(), 30);
      throw new Error(`${this.name} did not boot. ${(cause as Error).message}\n${messages}`, { cause });
    }
  }

  private async checkDrbdVersion(session: Session): Promise<void> {
    const { drbd, image } = this.settings;
    const version = (await session.guest.readFile('/sys/module/drbd/version'))?.trim() ?? 'none';
    if (!version.startsWith(`${drbd}.`)) throw new Error(`It loaded DRBD ${version}, not ${drbd}.`);
    console.log(`${this.name} is up: Linux ${image.kernelRelease}, DRBD ${version}`);
  }

  private async whilePaused(action: () => Promise<unknown>): Promise<void> {
    const qemu = this.boot?.session.qemu;
    this.pauses += 1;
    try {
      await qemu?.command('stop');
      await action();
    } finally {
      if (--this.pauses === 0) await qemu?.command('cont');
    }
  }

  private running(): Session {
    if (!this.boot) throw new Error(`${this.name} is powered off.`);
    return this.boot.session;
  }

  private file(name: string): string {
    return join(this.settings.dir, name);
  }
}
