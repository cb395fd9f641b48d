import { randomUUID } from 'node:crypto';
import { DEFAULT_STORAGE } from '@site-recovery/api';
import {
  BlockDevices,
  dataVolumeName,
  Drbd,
  gateName,
  gatePath,
  HelperChannel,
  installHelper,
  Lvm,
  metadataBytes,
  metadataVolumeName,
  NO_RESYNC,
  ownerTag,
  readBootId,
  renderResourceFile,
  resourceFilePath,
  volumePath,
  type Dialect,
  type HelperCall,
  type ResourceStatus,
  type ResyncPolicy,
} from '@site-recovery/drbd';
import { waitFor, type Machine, type PodVolume, type RunningGuest } from '@site-recovery/sandbox';

export const RESOURCE = 'sr-00000000000000a1';
export const DISK_BYTES = 32 * 2 ** 20;
const PORT = 7900;
const VOLUMES = [0, 1];
const HOLDER_POD = '00000000-0000-4000-8000-000000000001';
export const minorOf = (volume: number) => 900 + volume;
const snapshotName = (volume: number) => `${RESOURCE}-snapshot-${volume}`;
export const inPool = (name: string) => ({ volumeGroup: DEFAULT_STORAGE.volumeGroup, name });

/** The disks that the VM had before it was protected: one of each kind. */
export const CLAIMS = (['Block', 'Filesystem'] as const).map((mode, volume) => ({
  mode,
  persistentVolumeName: `host-suite-claim-${volume}`,
  source: { csiHandle: `host-suite-claim-${volume}` },
}));

export const DRBD_DEVICES = VOLUMES.map((volume) => ({
  mode: 'Block' as const,
  persistentVolumeName: `host-suite-drbd-${volume}`,
  source: { localPath: `/dev/drbd${minorOf(volume)}` },
}));

/** One site's end of the suite's resource, driven step by step with the commands that the node agent uses. */
export class Site {
  readonly drbd: Drbd;
  readonly lvm: Lvm;
  readonly devices: BlockDevices;
  helper!: HelperChannel;
  dialect!: Dialect;
  private guest?: RunningGuest;
  private published: PodVolume[] = [];

  constructor(
    readonly machine: Machine,
    private readonly backing: 'claims' | 'thin',
    private readonly peerAddress: string,
  ) {
    this.drbd = new Drbd(machine.host);
    this.lvm = new Lvm(machine.host);
    this.devices = new BlockDevices(machine.host);
  }

  async createVolumes() {
    const pool = inPool(DEFAULT_STORAGE.thinPool);
    const create = (name: string, bytes: number) =>
      this.lvm.createThin(pool, name, bytes, ownerTag(RESOURCE));
    for (const volume of VOLUMES) {
      await create(metadataVolumeName(RESOURCE, volume), metadataBytes(DISK_BYTES));
      if (this.backing === 'thin') await create(dataVolumeName(RESOURCE, volume), DISK_BYTES);
    }
  }

  /** Everything that must be done anew after each boot, short of bringing DRBD up. */
  async assemble() {
    const { host } = this.machine;
    this.dialect = (await this.drbd.moduleVersion())!.dialect!;
    await installHelper(host);
    this.helper = new HelperChannel(host, RESOURCE, await readBootId(host));
    await this.helper.open(VOLUMES.map(minorOf));
    await this.lvm.activate((await this.ownVolumes()).filter(({ active }) => !active));

    await this.createGates();
    await this.configure();
  }

  private async createGates() {
    for (const volume of VOLUMES) {
      const name = gateName(RESOURCE, volume);
      const backing = await this.devices.numberOf(await this.backingPath(volume));
      await this.devices.createGate({ name, sizeBytes: DISK_BYTES, backing });
      await this.devices.exposeGate(name);
      if (this.dialect === '8.4') await this.devices.limitDiscards(name);
    }
  }

  /** Grows everything beneath DRBD for one volume. A claim must have been expanded. */
  async growBeneath(volume: number, sizeBytes: number) {
    await this.lvm.extend(inPool(metadataVolumeName(RESOURCE, volume)), metadataBytes(sizeBytes));
    if (this.backing === 'thin') await this.lvm.extend(inPool(dataVolumeName(RESOURCE, volume)), sizeBytes);
    const gate = (await this.devices.gates()).find(({ name }) => name === gateName(RESOURCE, volume))!;
    await this.devices.changeGate({ ...gate, sizeBytes });
  }

  async snapshot() {
    for (const volume of VOLUMES) {
      await this.lvm.snapshot(
        inPool(dataVolumeName(RESOURCE, volume)),
        snapshotName(volume),
        ownerTag(RESOURCE),
      );
    }
  }

  /** Puts the snapshots in the place of the data volumes. DRBD must be down. */
  async restore() {
    const data = VOLUMES.map((volume) => inPool(dataVolumeName(RESOURCE, volume)));
    for (const volume of VOLUMES) await this.devices.removeGate(gateName(RESOURCE, volume));
    await this.lvm.remove(data);
    for (const [volume, { name }] of data.entries()) {
      await this.lvm.createFromSnapshot(inPool(snapshotName(volume)), name, ownerTag(RESOURCE));
    }
    await this.createGates();
  }

  /** Also lifts verify-alg, and connects a resource that stands alone. */
  async limitResync(bytesPerSecond: number | undefined) {
    await this.configure(bytesPerSecond);
    await this.drbd.adjust(RESOURCE);
  }

  private async configure(maxResyncBytesPerSecond?: number) {
    const { host, address } = this.machine;
    const config = {
      name: RESOURCE,
      hostname: await host.hostname(),
      nodeId: this.backing === 'claims' ? (0 as const) : (1 as const),
      local: { address, port: PORT },
      peer: { address: this.peerAddress, port: PORT },
      sharedSecret: 'the-host-suite-secret',
      maxResyncBytesPerSecond,
      largeActivityLog: true,
      volumes: VOLUMES.map((number) => ({
        number,
        minor: minorOf(number),
        disk: gatePath(gateName(RESOURCE, number)),
        metaDisk: volumePath(inPool(metadataVolumeName(RESOURCE, number))),
        thin: this.backing === 'thin',
      })),
    };
    await host.writeFile(resourceFilePath(RESOURCE), renderResourceFile(config, this.dialect));
  }

  private async backingPath(volume: number) {
    if (this.backing === 'thin') return volumePath(inPool(dataVolumeName(RESOURCE, volume)));
    const claim = CLAIMS[volume]!;
    await this.machine.publishVolume({ ...claim, podUid: HOLDER_POD });
    const pod = `/var/lib/kubelet/pods/${HOLDER_POD}`;
    const name = `kubernetes.io~csi/${claim.persistentVolumeName}`;
    if (claim.mode === 'Block') return `${pod}/volumeDevices/${name}`;
    return this.devices.createLoop(`${pod}/volumes/${name}/mount/disk.img`);
  }

  /** Brings DRBD up with new metadata. */
  async startAfresh() {
    await this.drbd.resetMetadata(RESOURCE);
    await this.upAndConnect();
  }

  async upAndConnect() {
    await this.drbd.up(RESOURCE);
    await this.drbd.connect(RESOURCE, { discardMyData: false });
  }

  async setPolicy(policy: Partial<ResyncPolicy>) {
    await this.helper.changePolicy(await this.helper.read(), { ...NO_RESYNC, ...policy });
  }

  allowResync(resyncAllowed: boolean) {
    return this.setPolicy({ resyncAllowed });
  }

  async ownVolumes() {
    return (await this.lvm.list()).filter(({ tags }) => tags.includes(ownerTag(RESOURCE)));
  }

  async status() {
    return (await this.drbd.freshState()).get(RESOURCE)!;
  }

  /** The one state that every volume's disk is in, or all of them. */
  async disks() {
    return [...new Set((await this.status()).volumes.map(({ disk }) => disk))].join();
  }

  until(what: string, holds: (status: ResourceStatus) => boolean) {
    return waitFor(`${this.machine.name} ${what}`, () => this.status(), holds);
  }

  /** A command that the agent never runs. */
  drbdadm(...args: string[]) {
    return this.machine.host.run('drbdadm', ['-c', resourceFilePath(RESOURCE), ...args, RESOURCE], {
      timeoutMs: 60_000,
    });
  }

  async helperCall(event: HelperCall['event']) {
    const find = async () => (await this.helper.read()).calls.find((call) => call.event === event);
    return (await waitFor(`${this.machine.name} to call ${event}`, find))!.id;
  }

  /** `answer` is the witness's, should the kernel ask for it. */
  promote(answer: 'granted' | 'refused', { force = false } = {}) {
    return this.helper.duringPromotion(answer, () => this.drbd.promote(RESOURCE, { force }));
  }

  async publish(disks: Omit<PodVolume, 'podUid'>[]) {
    const podUid = randomUUID();
    for (const disk of disks) {
      await this.machine.publishVolume({ ...disk, podUid });
      this.published.push({ ...disk, podUid });
    }
  }

  async startGuest(vm: string, disks: Omit<PodVolume, 'podUid'>[] = DRBD_DEVICES, { flushes = true } = {}) {
    await this.publish(disks);
    this.guest = await this.machine.startGuest(vm, this.published, undefined, { flushes });
  }

  /** Ends the guest, and leaves its disks with the kubelet. */
  async haltGuest() {
    await this.guest?.stop();
    this.guest = undefined;
  }

  async stopGuest() {
    await this.haltGuest();
    for (const volume of this.published.splice(0)) await this.machine.unpublishVolume(volume);
  }

  /** A loop device lets go of its disk a moment after it is detached. */
  async stopAndDemote() {
    await this.stopGuest();
    await waitFor(`${this.machine.name} to demote`, () => this.drbd.demote(RESOURCE).then(() => true));
  }

  /** Gives up being Primary without acknowledging another write. */
  async standDown() {
    // DRBD 8.4 stays Primary until the guest has gone.
    await this.drbd.forceDemote(await this.status(), this.dialect).catch((error: Error) => {
      if (this.dialect === '9' || !error.message.includes('held open')) throw error;
    });
    await this.stopAndDemote();
    await this.drbd.down(RESOURCE);
    await this.drbd.up(RESOURCE);
  }

  async powerOff() {
    await this.machine.powerOff();
    this.guest = undefined;
    this.published = [];
  }
}
