import assert from 'node:assert/strict';
import type { EncryptionMode, EncryptionPolicy, ListedNode } from '@site-recovery/api';
import { publicKeyOf, type Slot, type Tunnel } from '@site-recovery/drbd';
import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { choosePaths, planOf, type Verdicts } from './paths';
import { keyIn, peersOf } from './peers';
import { reportOf } from './report';
import { nextKeys } from './rotation';
import type { State } from './state';
import { takeIn } from './zones';

// Real keys would take most of the time.
vi.mock('@site-recovery/drbd', async (original) => {
  let made = 0;
  const keys = { newPrivateKey: () => `private-${++made}`, publicKeyOf: (key: string) => `public of ${key}` };
  return { ...(await original<object>()), ...keys };
});

/** Nodes 0 and 1 are at one site. Node 3 shares no replica with node 0. */
const NODES = [0, 1, 2, 3];
const PAIRS = [
  [0, 2],
  [1, 2],
  [1, 3],
] as const;
const siteOf = (node: number) => (node < 2 ? 'cluster1' : 'cluster2');
const addressOf = (node: number) => `192.0.2.${node}`;
const portRange = { from: 7000, to: 7999 };

/** The agents' own functions, with reports and policies that arrive late, in any order. */
class Zone {
  states: State[] = NODES.map(() => ({ keys: [], zones: {}, enforced: {} }));
  private tunnels: Tunnel[][] = [];
  private reports: (ListedNode | undefined)[] = [];
  private listed: (ListedNode | undefined)[] = [];
  private delivered: EncryptionPolicy[] = [];
  rotation = 0;
  closedSlot?: Slot;

  constructor(public mode: EncryptionMode) {}

  publish(node: number) {
    this.listed[node] = this.reports[node];
  }

  deliver(node: number) {
    const nodes = this.listed.filter((each) => each !== undefined);
    const { mode, rotation } = this;
    const site = siteOf(node);
    this.delivered[node] = {
      mode,
      site,
      nodes,
      portRange,
      pathMtu: 1500,
      keyLifetimeMs: 1e12,
      rotation: `${rotation}`,
    };
  }

  pass(node: number) {
    const policy = this.delivered[node];
    if (!policy) return;
    const resources: any[] = PAIRS.filter((pair) => pair.some((end) => end === node)).map(([a, b]) => ({
      spec: { zoneNamespace: 'dr', portRange, peer: { address: addressOf(a + b - node), port: 7000 } },
      status: { placement: { address: addressOf(node), port: 7000 } },
    }));
    let state = takeIn(this.states[node]!, {
      policies: new Map([['dr', policy]]),
      resources,
      hasLeftovers: false,
    });
    const peers = peersOf(state, `${node}`);
    const verdictOf: Verdicts = (peer, way) => {
      if (way === 'clear') return 'Works';
      const other = Number(peer.peer.at(-1));
      const isTested = keyIn(peer.keys, way)?.publicKey === this.publicKey(other, way);
      return isTested && this.carries(node, other, way) ? 'Works' : undefined;
    };
    state = { ...state, keys: nextKeys(state, peers, verdictOf, new Date()) };
    state = this.states[node] = { ...state, enforced: choosePaths(state, peers, verdictOf) };
    this.tunnels[node] = planOf(state, peers).tunnels;
    const { keys } = reportOf({ state, peers, verdictOf, bypassed: [] });
    const address = addressOf(node);
    this.reports[node] = { site: siteOf(node), name: `${node}`, address, addresses: [address], keys };
  }

  settle() {
    for (let round = 0; round < 12; round++) {
      for (const node of NODES) {
        this.deliver(node);
        this.pass(node);
        this.publish(node);
        if (round > 3) assert.deepEqual(this.cutPairs(), []);
      }
    }
  }

  cutPairs() {
    const sends = (from: number, to: number) => {
      const enforced = this.states[from]!.enforced[addressOf(to)];
      return !enforced || (enforced.via !== undefined && this.carries(from, to, enforced.via));
    };
    return PAIRS.filter(([a, b]) => !sends(a, b) || !sends(b, a));
  }

  private publicKey(node: number, slot: Slot) {
    const key = keyIn(this.states[node]!.keys, slot);
    return key && publicKeyOf(key.privateKey);
  }

  private carries(a: number, b: number, slot: Slot) {
    const knows = (node: number, other: number) => {
      const tunnel = this.tunnels[node]?.find((each) => each.slot === slot);
      return tunnel?.peers.some(({ publicKey }) => publicKey === this.publicKey(other, slot)) ?? false;
    };
    return slot !== this.closedSlot && knows(a, b) && knows(b, a);
  }
}

const steps = fc.array(
  fc.tuple(
    fc.constantFrom('pass', 'pass', 'publish', 'deliver', 'all', 'all', 'ask'),
    fc.constantFrom(...NODES),
  ),
  { minLength: 40, maxLength: 160 },
);

function play(zone: Zone, schedule: [string, number][], ask: () => void) {
  for (const [step, node] of schedule) {
    if (step === 'ask') ask();
    if (step === 'deliver' || step === 'all') zone.deliver(node);
    if (step === 'pass' || step === 'all') zone.pass(node);
    if (step === 'publish' || step === 'all') zone.publish(node);
    assert.deepEqual(zone.cutPairs(), []);
  }
}

const privateKeys = ({ states }: Zone) => states.flatMap(({ keys }) => keys.map((key) => key.privateKey));

it('cuts no pair, in whatever order a rotation’s steps come, and ends with one new key on each node', () => {
  fc.assert(
    fc.property(steps, fc.boolean(), (schedule, isPortClosed) => {
      const zone = new Zone('Required');
      zone.settle();
      const old = privateKeys(zone);
      zone.closedSlot = isPortClosed ? 1 : undefined;
      zone.rotation++;
      play(zone, schedule, () => zone.rotation++);
      zone.closedSlot = undefined;
      zone.settle();
      zone.settle();
      expect(zone.states.map(({ keys }) => keys.length)).toEqual([1, 1, 1, 1]);
      expect(privateKeys(zone).filter((key) => old.includes(key))).toEqual([]);
    }),
    { numRuns: 100, endOnFailure: true },
  );
});

it.each([
  ['in', 'Disabled', 'Preferred', 2],
  ['out', 'Required', 'Disabled', 0],
] as const)('cuts no pair while a zone opts %s', (_, from, to, enforced) => {
  fc.assert(
    fc.property(steps, (schedule) => {
      const zone = new Zone(from);
      zone.settle();
      zone.mode = to;
      play(zone, schedule, () => zone.rotation++);
      zone.settle();
      zone.settle();
      for (const state of zone.states) {
        expect(Object.keys(state.enforced)).toHaveLength(enforced);
        expect(state.keys).toHaveLength(enforced / 2);
      }
    }),
    { numRuns: 100, endOnFailure: true },
  );
});
