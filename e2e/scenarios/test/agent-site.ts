import {
  DEFAULT_STORAGE,
  type ClusterId,
  type DRBDResourceSpec,
  type ReplicaStatus,
  type ResourceVolume,
} from '@site-recovery/api';
import { installHelper, type Host } from '@site-recovery/drbd';
import { sleep } from '@site-recovery/kube';
import type { Hardware, Machine, PodVolume } from '@site-recovery/sandbox';
import { followKernel } from '../../../operator/src/node-agent/follow-kernel';
import type { Cluster } from '../../../operator/src/node-agent/replica/cluster';
import { openMachine } from '../../../operator/src/node-agent/replica/context';
import type { Intent } from '../../../operator/src/node-agent/replica/intent';
import { Replica } from '../../../operator/src/node-agent/replica/replica';

export const RESOURCE = 'sr-0123456789abcdef';
export const DISK_BYTES = 64 * 2 ** 20;
export const MODES = ['Block', 'Filesystem'] as const;
export const modeOf = (claim: number) => MODES[claim % MODES.length]!;
const NEVER = new Promise<never>(() => undefined);

/** One site's worker, with the agent's reconciler running on it and a stand-in for its Kubernetes cluster. */
export class Site {
  readonly machine: Machine;
  intent: Intent;
  status?: ReplicaStatus;
  readonly history: string[] = [];
  readonly volumeSnapshots = new Set<string>();
  volumePrefix = 'pv';
  canSnapshot = true;
  /** Sees each command first. It can delay it, or give a result in its place. */
  intercept?: (command: string) => unknown;
  otherUsers: string[] = [];
  apiUp = true;
  /** Stands in for the version of the loaded module. */
  drbdVersion?: string;
  kills = 0;
  /** While set, the agent is killed after each change to the node that it has not yet been killed after. */
  survived?: Set<string>;
  private life?: AbortController;
  private wake: () => void = () => undefined;

  constructor(
    readonly id: ClusterId,
    private readonly hardware: Hardware,
    private readonly onStatus: () => void,
  ) {
    this.machine = hardware.machines[id][0]!;
    const volumes = [0, 1].map((number) => ({
      number,
      name: `disk${number}`,
      sizeBytes: DISK_BYTES,
      claimName: `front${number}`,
      backingClaimName: id === 'cluster1' ? `claim${number}` : undefined,
    }));
    this.intent = {
      name: 'vm',
      namespace: 'apps',
      uid: `uid-${id}`,
      generation: 1,
      deleting: false,
      holderPodUid: id === 'cluster1' ? 'holder' : undefined,
      placement: {
        nodeName: this.machine.name,
        address: this.machine.address,
        port: 7000,
        minors: volumes.map(({ number }) => ({ number, minor: 1000 + number })),
      },
      spec: {
        zoneNamespace: 'dr',
        site: id,
        virtualMachineName: 'vm',
        resourceName: RESOURCE,
        state: 'Reserved',
        volumes,
        constraints: {},
        storage: DEFAULT_STORAGE,
        portRange: { from: 7000, to: 7999 },
        peer: {
          address: hardware.machines[id === 'cluster1' ? 'cluster2' : 'cluster1'][0]!.address,
          port: 7000,
        },
        revision: 1,
        epoch: 1,
        owner: 'cluster1',
        role: 'Secondary',
      } as DRBDResourceSpec,
    };
  }

  get spec() {
    return this.intent.spec;
  }

  get frontends(): PodVolume[] {
    return this.spec.volumes.map(({ number, holdsState }) => ({
      podUid: 'launcher',
      persistentVolumeName: `front-${number}`,
      mode: holdsState ? 'Filesystem' : 'Block',
      source: { localPath: `/dev/drbd${1000 + number}` },
    }));
  }

  volume(number: number) {
    return this.status?.volumes?.find((volume) => volume.number === number);
  }

  /** Changes one volume of the spec, or appends it. */
  orderVolume(number: number, changes: Partial<ResourceVolume>, more: Partial<DRBDResourceSpec> = {}) {
    const { volumes } = this.spec;
    const blank = { number, name: `disk${number}`, sizeBytes: DISK_BYTES, claimName: `front${number}` };
    const volume = { ...(volumes.find((each) => each.number === number) ?? blank), ...changes };
    const others = volumes.filter((each) => each.number !== number);
    const { minors } = this.intent.placement;
    if (!minors.some((each) => each.number === number)) {
      const device = { number, minor: 1000 + number, added: this.spec.state === 'Up' };
      this.intent = { ...this.intent, placement: { ...this.intent.placement, minors: [...minors, device] } };
    }
    this.order({ volumes: [...others, volume].sort((x, y) => x.number - y.number), ...more });
  }

  /** What the workload manager would put in the status. */
  serve(changes: Pick<Intent, 'addedHolders' | 'vmState' | 'claimUsers'>) {
    this.intent = { ...this.intent, ...changes };
    this.wake();
  }

  /** Attaches `claim<number>` to the node, for a pod. */
  async hold(number: number, podUid: string): Promise<PodVolume> {
    const volume = {
      podUid,
      persistentVolumeName: `${this.volumePrefix}-claim${number}`,
      mode: modeOf(number),
      source: { csiHandle: `claim${number}` },
    };
    await this.machine.publishVolume(volume);
    return volume;
  }

  order(changes: Partial<DRBDResourceSpec>, deleting = this.intent.deleting) {
    const generation = this.intent.generation + 1;
    this.intent = { ...this.intent, deleting, generation, spec: { ...this.spec, ...changes } };
    this.wake();
  }

  async boot() {
    await this.machine.powerOn();
    for (const number of this.id === 'cluster1' ? MODES.keys() : []) await this.hold(number, 'holder');
    for (const { number, podUid } of this.intent.addedHolders ?? []) await this.hold(number, podUid);
    this.start();
  }

  async losePower() {
    this.kill();
    this.status = undefined;
    await this.machine.powerOff();
  }

  kill() {
    this.life?.abort();
  }

  start() {
    this.kill();
    this.life = new AbortController();
    void this.live(this.life.signal);
  }

  async shell(program: string, ...args: string[]) {
    const { exitCode, stdout, stderr } = await this.machine.host.run(program, args, { timeoutMs: 10_000 });
    if (exitCode !== 0) throw new Error(stderr);
    return stdout;
  }

  async volumeNames(): Promise<string[]> {
    const { lvm } = await openMachine(this.machine.host);
    return (await lvm.list()).flatMap(({ name, isThinPool }) => (isThinPool ? [] : name)).sort();
  }

  /** As the workload manager would. */
  private async serveSnapshots(set: string) {
    this.intent = { ...this.intent, restore: {} };
    for (const [at, mode] of MODES.entries()) {
      const name = `${set}-${at}`;
      await this.hardware.storage[this.id].createVolume(name, {
        mode,
        sizeBytes: DISK_BYTES,
        fromSnapshot: name,
      });
      await this.machine.publishVolume({
        podUid: 'restore',
        persistentVolumeName: `pv-${name}`,
        mode,
        source: { csiHandle: name },
      });
    }
    this.intent = { ...this.intent, restore: { podUid: 'restore' } };
    this.wake();
  }

  private async live(alive: AbortSignal) {
    const note = (...parts: unknown[]) =>
      this.history.push(parts.map((part) => JSON.stringify(part)).join(' '));
    const log: any = { info: note, error: note, debug: () => undefined };
    const machine = await openMachine(this.mortal(this.machine.host, alive));
    await installHelper(machine.host);
    const report = (status: ReplicaStatus) => {
      if (alive.aborted || !this.apiUp) return;
      this.status = status;
      if (status.restoring && !this.intent.restore) void this.serveSnapshots(status.restoring);
      this.onStatus();
    };
    const replica = new Replica({
      crowd: () => 1,
      manyAreMoving: () => false,
      machine,
      cluster: this.cluster(),
      resource: RESOURCE,
      allowDrbd8: false,
      report,
      reported: () => this.status,
    });
    let nap = new AbortController();
    const wake = (this.wake = () => nap.abort());
    alive.addEventListener('abort', wake);
    void followKernel(machine.drbd, { resource: wake, node: wake }, log, alive);
    while (!alive.aborted) {
      nap = new AbortController();
      const afterMs = await replica.step(this.apiUp ? this.intent : undefined, log).catch((error) => {
        note('The step threw', String(error));
        return 200;
      });
      await sleep(afterMs ?? 600_000, nap.signal);
    }
  }

  /** The host as one process sees it: once that is dead, nothing it asks for happens. */
  private mortal(host: Host, alive: AbortSignal): Host {
    const changed = (what: string) => {
      if (!this.survived || this.survived.has(what)) return;
      this.survived.add(what);
      this.kills += 1;
      this.history.push(`KILLED after ${what}`);
      this.start();
    };
    const describe = async (method: string, [first, second]: any[]): Promise<string | undefined> => {
      if (method === 'run')
        return /lvs|events2|table$|dmsetup status|associated|blockdev|blkdevs_used|^(find|u?mount|cp|sync --file)/.test(
          `${first} ${second.join(' ')}`,
        )
          ? undefined
          : `${first} ${second.slice(-5).join(' ')}`;
      if (method !== 'writeFile' && method !== 'remove') return undefined;
      if (!first.endsWith('state.json')) return `${method} ${first}`;
      const [before, after] = [JSON.parse((await host.readFile(first)) ?? '{}'), JSON.parse(second)];
      const keys = Object.keys({ ...before, ...after });
      const differing = keys.filter((key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]));
      return `saving ${differing.join()} ${after.request?.spent ?? ''}`;
    };
    return new Proxy(host, {
      get: (target: any, method: string) =>
        method === 'follow'
          ? target.follow.bind(target)
          : async (...args: any[]) => {
              const what = alive.aborted ? undefined : await describe(method, args);
              if (alive.aborted) return NEVER;
              if (args[0] === '/proc/drbd' && this.drbdVersion) return `version: ${this.drbdVersion}\n`;
              const instead = method === 'run' && (await this.intercept?.([args[0], ...args[1]].join(' ')));
              if (instead) return { exitCode: 0, stdout: '', stderr: '', ...instead };
              const result = await target[method](...args);
              if (method === 'listen') {
                if (alive.aborted) void result.close();
                alive.addEventListener('abort', () => void result.close());
              }
              if (what && !alive.aborted) changed(what.replace(/-s[0-9a-f]{8}|\.[0-9a-f-]{36}/g, ''));
              return alive.aborted ? NEVER : result;
            },
    });
  }

  private cluster(): Cluster {
    const api =
      <A extends unknown[], R>(answer: (...args: A) => R | Promise<R>) =>
      async (...args: A) => {
        if (!this.apiUp) throw new Error('The API server is away');
        return answer(...args);
      };
    return {
      linkSecret: () => (this.apiUp ? 'the zone’s secret' : undefined),
      boundVolume: api((_, claim) => ({
        name: `${this.volumePrefix}-${claim}`,
        mode: modeOf(Number(claim.at(-1))),
      })),
      otherUsers: api(() => this.otherUsers),
      userUids: api(() => this.otherUsers),
      snapshot: api(async (_, claim, name) => {
        if (!this.canSnapshot) throw new Error(`No class serves ${claim}.`);
        await this.hardware.storage[this.id].createSnapshot(name, claim);
        return this.volumeSnapshots.has(name) || !this.volumeSnapshots.add(name);
      }),
      removeSnapshots: api((_, chosen) =>
        [...this.volumeSnapshots].filter(chosen).forEach((name) => this.volumeSnapshots.delete(name)),
      ),
      snapshotNames: api(() => [...this.volumeSnapshots]),
    };
  }
}
