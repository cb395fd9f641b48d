import {
  CLEAR_TEST_PORT,
  newPrivateKey,
  publicKeyOf,
  SLOTS,
  tunnelName,
  tunnelPort,
  tunnelTestPort,
  Tunnels,
  type Path,
  type Slot,
} from '@site-recovery/drbd';
import { waitFor, type Hardware, type Machine } from '@site-recovery/sandbox';
import { RECORD_MARK } from '@site-recovery/sandbox/lab';
import { expect, it } from 'vitest';
import { recordDrbd } from '../support/drbd-events';
import type { Pair } from './pair';

const DIAL = { timeoutMs: 10_000 };

/** One end of a pair of tunnels. */
class End {
  readonly keys = SLOTS.map(() => newPrivateKey());
  readonly tunnels: Tunnels;
  other!: End;

  constructor(
    readonly machine: Machine,
    readonly address = machine.address,
  ) {
    this.tunnels = new Tunnels(machine.host);
  }

  static pair(hardware: Hardware, addresses: string[] = []) {
    const a = new End(hardware.machines.cluster1[0]!, addresses[0]);
    const b = new End(hardware.machines.cluster2[0]!, addresses[1]);
    [a.other, b.other] = [b, a];
    return [a, b] as const;
  }

  apply(slots: Slot[], path?: Partial<Path>) {
    const peer = this.other.address;
    return this.tunnels.apply({
      tunnels: slots.map((slot) => ({
        slot,
        privateKey: this.keys[slot]!,
        peers: [{ publicKey: publicKeyOf(this.other.keys[slot]!), addresses: [peer] }],
      })),
      paths: path ? [{ local: this.address, peer, ...path }] : [],
      ports: [{ from: 7900, to: 7999 }],
      pathMtu: 1500,
    });
  }

  /** Sends large packets to the other end, and back. */
  async echo(port: number, fromPort?: number) {
    const endpoint = { address: this.other.address, port };
    const listener = await this.other.machine.host.listen(endpoint, { echo: true });
    const from = fromPort === undefined ? undefined : { address: this.address, port: fromPort };
    await this.machine.host
      .dial(endpoint, { ...DIAL, echoBytes: 32 * 1024, from })
      .finally(() => listener.close());
  }

  async ip(command: string) {
    const { exitCode, stdout, stderr } = await this.machine.host.run('ip', command.split(' '), DIAL);
    expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });
    return stdout;
  }
}

async function marksOnLink(hardware: Hardware, meanwhile: () => Promise<unknown>) {
  const tap = await hardware.tapLink();
  await meanwhile();
  return tap.stop();
}

const via = (slot: Slot) => ({ enforced: { via: slot } });

/** Each case starts in sync, with no guest, and the origin Primary. */
export function registerTunnelCases(pairOf: () => Pair) {
  it('moves a running connection into a tunnel, to another, and out, one end at a time', async () => {
    const pair = pairOf();
    const [a, b] = End.pair(pair.hardware);
    const vm = 'suite/tunnels';
    const write = () => pair.moreWrites(vm);
    await pair.run(vm, pair.origin);
    const { changes, stop } = await recordDrbd([a.machine]);

    await Promise.all([a, b].map((end) => end.apply([0, 1], {})));
    for (const slot of SLOTS) await a.echo(tunnelPort(slot));
    // Twice, since a test is repeated from the same port.
    for (const slot of [...SLOTS, ...SLOTS]) await a.echo(7950, tunnelTestPort(slot));
    expect(await marksOnLink(pair.hardware, write)).toBeGreaterThan(0);
    for (const slot of SLOTS) {
      for (const end of [a, b]) {
        expect(await end.apply([0, 1], via(slot))).toEqual({ slots: [0, 1], bypassed: [] });
        await write();
      }
    }
    await Promise.all([a, b].map((end) => end.apply([1], via(1))));
    expect(await marksOnLink(pair.hardware, write)).toBe(0);
    expect(await a.tunnels.find()).toEqual({
      keys: [{ slot: 1, privateKey: a.keys[1] }],
      enforced: { [b.address]: { via: 1 } },
    });

    for (const end of [a, b]) {
      await end.apply([1], {});
      await write();
    }
    await Promise.all([a, b].map((end) => end.apply([])));
    expect(await write()).toMatchObject({ lost: 0 });
    await stop();
    expect(changes).toEqual([]);
    expect(await a.tunnels.find()).toEqual({ keys: [], enforced: {} });
    expect(await a.ip('-json rule show')).not.toContain('978');
  });

  it('refuses replication’s ports, and no others, once the interface is gone', async () => {
    const pair = pairOf();
    const [a, b] = End.pair(pair.hardware);
    const path = { ...via(0), testsClear: true };
    await Promise.all([a, b].map((end) => end.apply([0], path)));
    await a.ip(`link delete ${tunnelName(0)}`);
    const closed = { address: b.address, port: 7950 };
    await expect(a.machine.host.dial(closed, DIAL)).rejects.toThrow('EHOSTUNREACH');
    await a.echo(8000);
    const from = { address: a.address, port: CLEAR_TEST_PORT };
    await expect(a.machine.host.dial(closed, { ...DIAL, from })).rejects.toThrow('ECONNREFUSED');
    await a.echo(7950, CLEAR_TEST_PORT);
    expect(await a.apply([], path)).toEqual({ slots: [], bypassed: [] });

    const earlier = `priority 10 to ${b.address} table main`;
    await a.ip(`rule add ${earlier}`);
    expect(await a.apply([0], path)).toEqual({ slots: [0], bypassed: [b.address] });
    await a.ip(`rule delete ${earlier}`);
    await a.echo(7950);
    await Promise.all([a, b].map((end) => end.apply([])));
    await pair.rejoin();
  });
}

/** The simulated machines have no IPv6. */
export function registerIpv6Case(hardwareOf: () => Hardware) {
  it('moves a running IPv6 connection into a tunnel', async () => {
    const hardware = hardwareOf();
    const [a, b] = End.pair(hardware, ['fd00::1', 'fd00::2']);
    await Promise.all([a, b].map((end) => end.ip(`address add ${end.address}/64 dev eth0 nodad`)));
    await Promise.all([a, b].map((end) => end.apply([0], {})));
    await a.echo(tunnelPort(0));
    const listener = await b.machine.host.listen({ address: b.address, port: 7950 }, { echo: true });
    const chatter = `exec 3<>/dev/tcp/${b.address}/7950; while printf '%1000s\\n' "$0" >&3 && read -u 3; do echo; done`;
    const stop = new AbortController();
    const lines = a.machine.host.follow('bash', ['-c', chatter, RECORD_MARK], stop.signal);
    let echoes = 0;
    const followed = (async () => {
      for await (const line of lines) echoes += Number(line === '');
    })();
    const chat = () => {
      const goal = echoes + 20;
      return waitFor('more echoes', () => echoes >= goal);
    };

    expect(await marksOnLink(hardware, chat)).toBeGreaterThan(0);
    for (const applied of await Promise.all([a, b].map((end) => end.apply([0], via(0)))))
      expect(applied).toEqual({ slots: [0], bypassed: [] });
    await chat();
    expect(await marksOnLink(hardware, chat)).toBe(0);
    stop.abort();
    await Promise.all([followed, listener.close()]);
    await Promise.all([a, b].map((end) => end.apply([])));
    expect(await a.tunnels.find()).toEqual({ keys: [], enforced: {} });
  });
}
