import type { ResourceStatus } from '@site-recovery/drbd';
import { waitFor, type Hardware } from '@site-recovery/sandbox';
import { CLAIMS, DISK_BYTES, RESOURCE, Site } from './site';

function isInSync({ connection, volumes }: ResourceStatus) {
  const good = volumes.every(
    ({ disk, peerDisk, replication }) =>
      disk === 'UpToDate' && peerDisk === 'UpToDate' && replication === 'Established',
  );
  return connection === 'Connected' && good;
}

/** The two ends of one resource. `origin` replicates the VM's own claims, and `standby` thin volumes. */
export class Pair {
  readonly origin: Site;
  readonly standby: Site;

  constructor(readonly hardware: Hardware) {
    const [first, second] = [hardware.machines.cluster1[0]!, hardware.machines.cluster2[0]!];
    this.origin = new Site(first, 'claims', second.address);
    this.standby = new Site(second, 'thin', first.address);
  }

  both<T>(action: (site: Site) => Promise<T>) {
    return Promise.all([action(this.origin), action(this.standby)]);
  }

  async createDisks() {
    await this.both((site) => site.machine.powerOn());
    for (const { source, mode } of CLAIMS) {
      await this.hardware.storage.cluster1.createVolume(source.csiHandle, { mode, sizeBytes: DISK_BYTES });
    }
    await this.both((site) => site.createVolumes());
  }

  /** Leaves both ends connected, Secondary and Inconsistent. */
  async bringUp() {
    await this.both(async (site) => {
      await site.assemble();
      await site.startAfresh();
    });
    await this.both((site) => site.until('to connect', ({ connection }) => connection === 'Connected'));
  }

  async writes(vm: string) {
    return (await this.hardware.writes(vm))!;
  }

  /** Waits until the guest has been acknowledged a few more writes. */
  async moreWrites(vm: string) {
    const before = (await this.writes(vm)).acknowledged;
    return waitFor(
      `${vm} to write`,
      () => this.writes(vm),
      ({ acknowledged }) => acknowledged >= before + 4,
    );
  }

  async run(vm: string, site: Site) {
    await site.startGuest(vm);
    return this.moreWrites(vm);
  }

  /** A planned move, which also shows what the other site's disks really hold. */
  async move(vm: string, from: Site, to: Site) {
    await from.stopAndDemote();
    await to.promote('refused');
    return this.run(vm, to);
  }

  async inSync() {
    await this.both((site) => site.until('to be in sync', isInSync));
  }

  /** Cuts the link, and returns the fence-peer call that the frozen Primary waits on. */
  async cutLink(primary: Site) {
    await this.hardware.setReplicationLink(false);
    const call = await primary.helperCall('fence-peer');
    await this.both((site) => site.until('to lose its peer', ({ connection }) => connection !== 'Connected'));
    return call;
  }

  /** Waits until a site has met the other and given it up. */
  async refusal() {
    const parted = (ends: ResourceStatus[]) => ends.some(({ connection }) => connection === 'StandAlone');
    await waitFor('a site to refuse the other', () => this.both((site) => site.status()), parted);
  }

  /** Makes `loser` the sync target, whatever it holds. */
  async rejoin(loser?: Site) {
    const reconnect = async (site: Site) => {
      const status = await site.status();
      if (status.connection === 'StandAlone')
        await site.drbd.connect(RESOURCE, { discardMyData: site === loser });
      return isInSync(status);
    };
    await this.hardware.setReplicationLink(true);
    await waitFor(
      'the sites to rejoin',
      () => this.both(reconnect),
      (synced) => synced.every(Boolean),
    );
  }

  /** The state that every scenario starts from: in sync, with no guest, and the origin Primary. */
  async reset() {
    await this.both((site) => site.allowResync(true));
    await this.hardware.setReplicationLink(true);
    await this.inSync();
    await this.standby.stopAndDemote();
    await this.origin.stopGuest();
    await this.origin.promote('refused');
  }
}
