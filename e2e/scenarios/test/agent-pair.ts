import { tmpdir } from 'node:os';
import {
  closes,
  sameTicket,
  type ClusterId,
  type DRBDResourceSpec,
  type ReplicaStatus,
} from '@site-recovery/api';
import { sleep } from '@site-recovery/kube';
import { simulatedHardware, type Hardware, type PodVolume, type RunningGuest } from '@site-recovery/sandbox';
import type { TestContext } from 'vitest';
import { DISK_BYTES, MODES, Site } from './agent-site';

export const SAFE = { lost: 0, dualWriters: 0 };
const VM = 'apps/vm';

/** Two sites of one VM with two disks, and the least witness that serves them. `a` has the VM's own claims. */
export class Pair {
  readonly a: Site;
  readonly b: Site;
  witnessUp = true;
  private owner: ClusterId = 'cluster1';
  private epoch = 1;
  private readonly guests = new Map<Site, { guest: RunningGuest; volumes: PodVolume[] }>();

  private constructor(readonly hardware: Hardware) {
    this.a = new Site('cluster1', hardware, () => this.answer());
    this.b = new Site('cluster2', hardware, () => this.answer());
  }

  static async create({ killing = false } = {}): Promise<Pair> {
    let last = 1;
    const hardware = await simulatedHardware({
      dir: tmpdir(),
      nextLoopbackAddress: () => `127.9.9.${++last}`,
    });
    const pair = new Pair(hardware);
    for (const [at, mode] of MODES.entries()) {
      await hardware.storage.cluster1.createVolume(`claim${at}`, { mode, sizeBytes: DISK_BYTES });
    }
    for (const site of pair.sites) {
      if (killing) site.survived = new Set();
      await site.boot();
    }
    return pair;
  }

  get sites() {
    return [this.a, this.b];
  }

  async close() {
    for (const site of this.sites) site.kill();
    await this.hardware.close();
  }

  /** A site that is being killed is killed anew at every step from here on. */
  nextAct() {
    for (const site of this.sites) site.survived?.clear();
  }

  answer() {
    const site = this.owner === 'cluster1' ? this.a : this.b;
    const request = site.status?.request;
    if (!this.witnessUp || request?.epoch !== this.epoch || sameTicket(request, site.spec.grant)) return;
    site.order({ grant: { incarnation: request.incarnation, number: request.number } });
  }

  async until(what: string, holds: () => unknown) {
    for (const deadline = Date.now() + 90_000; !(await holds()); await sleep(20)) {
      if (Date.now() < deadline) continue;
      const told = this.sites.map(({ id, status, history }) => [
        id,
        JSON.stringify(status),
        ...history.slice(-25),
      ]);
      throw new Error(`Never saw: ${what}\n${told.flat().join('\n')}`);
    }
  }

  async reports(site: Site, holds: (status: ReplicaStatus) => unknown) {
    await this.until(
      `${site.id} ${String(holds)}`,
      () => site.status?.observedGeneration === site.intent.generation && holds(site.status),
    );
  }

  async paired() {
    for (const site of this.sites) {
      await this.reports(
        site,
        ({ volumes, request, released, snapshots, problem }) =>
          volumes?.every(({ disk, peerDisk }) => disk === 'UpToDate' && peerDisk === 'UpToDate') &&
          (!request || closes(released, request)) &&
          snapshots?.every(({ purpose }) => purpose !== 'BeforeResync') &&
          !problem,
      );
      await this.until('the merge', async () => !(await site.volumeNames()).join().includes('overlay'));
    }
  }

  async prepare() {
    for (const site of this.sites) await this.reports(site, (status) => status.peerReachable);
    for (const site of this.sites) site.order({ state: 'Prepared' });
    for (const site of this.sites) await this.reports(site, (status) => status.state === 'Prepared');
    this.b.order({ state: 'Up' });
    await this.reports(this.b, (status) => status.state === 'Up');
  }

  async protect() {
    await this.prepare();
    this.a.order({ state: 'Up', role: 'Primary', seed: true });
    await this.startVm(this.a);
    this.a.order({ seed: undefined });
    await this.paired();
    this.nextAct();
  }

  async startVm(site: Site) {
    await this.reports(site, (status) => status.role === 'Primary');
    await this.bootOn(site, site.frontends);
  }

  /** Starts the VM on any volumes at all. */
  async bootOn(
    site: Site,
    volumes: PodVolume[],
    state: PodVolume | null | undefined = volumes.find(({ mode }) => mode === 'Filesystem'),
  ) {
    for (const volume of volumes) await site.machine.publishVolume(volume);
    const disks = volumes.filter((volume) => volume !== state);
    this.guests.set(site, { volumes, guest: await site.machine.startGuest(VM, disks, state ?? undefined) });
    await this.writesGoOn();
  }

  async stopVm(site: Site) {
    const { guest, volumes = [] } = this.guests.get(site) ?? {};
    await guest?.stop();
    for (const volume of volumes) await site.machine.unpublishVolume(volume);
  }

  keys() {
    return this.hardware.keys(VM);
  }

  /** Changes the record, and tells both sites. */
  move(target: Site, extra: Partial<DRBDResourceSpec> = {}) {
    this.owner = target.id;
    this.epoch += 1;
    for (const site of this.sites) this.tell(site, site === target ? extra : {});
  }

  async plannedFailover(source: Site, target: Site) {
    await this.stopVm(source);
    source.order({ role: 'Secondary' });
    await this.reports(source, (status) => status.role === 'Secondary');
    this.move(target);
    await this.startVm(target);
    await this.paired();
  }

  async writes() {
    return (await this.hardware.writes(VM))!;
  }

  async writesGoOn() {
    const { acknowledged } = await this.writes();
    await this.until('more writes', async () => (await this.writes()).acknowledged > acknowledged + 4);
  }

  /** Cuts the link, and lets the Primary write alone. */
  async degrade(primary: Site) {
    await this.hardware.setReplicationLink(false);
    await this.reports(primary, ({ volumes, frozen }) => volumes?.[0]?.peerDisk === 'Outdated' && !frozen);
    await this.writesGoOn();
  }

  /** Leaves the target torn, with the source dead. */
  async dieInResync(source: Site, target: Site) {
    await this.degrade(source);
    await this.reports(target, (status) => status.snapshots?.some(({ inUse }) => inUse));
    await this.dieOnceTorn(source, target);
  }

  async dieOnceTorn(source: Site, target: Site, volume = 0) {
    await this.hardware.setReplicationLink(true);
    await this.until('a resync', async () =>
      new RegExp(`volume:${volume} minor.* disk:Inconsistent`).test(
        await target.shell('drbdsetup', 'events2', '--now', 'all'),
      ),
    );
    await source.losePower();
    await this.reports(target, (status) => status.connection !== 'Connected');
  }

  private tell(site: Site, extra: Partial<DRBDResourceSpec>) {
    const { owner, epoch } = this;
    const role = site.id === owner ? 'Primary' : 'Secondary';
    site.order({ owner, epoch, role, revision: epoch, acceptDataLoss: undefined, ...extra });
  }
}

export async function newPair({ onTestFinished }: TestContext, killing = false) {
  const pair = await Pair.create({ killing });
  onTestFinished(() => pair.close());
  return pair;
}
