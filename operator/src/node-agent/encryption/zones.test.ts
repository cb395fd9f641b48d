import type { EncryptionMode } from '@site-recovery/api';
import { describe, expect, it } from 'vitest';
import { sharedPathHold, unprovedHold } from './holds';
import { choosePaths, type Verdict } from './paths';
import { peersOf } from './peers';
import type { KeyTrial } from './restored-keys';
import type { State } from './state';
import { takeIn } from './zones';

const EMPTY: State = { keys: [], zones: {}, enforced: {} };
const FAR = '192.0.2.2';
const portRange = { from: 7000, to: 7999 };
const far = { site: 'cluster2', name: 'far', addresses: ['192.0.2.2'], keys: [{ generation: 0 }] };

const policy = (mode: EncryptionMode, more = {}): any => ({
  mode,
  site: 'cluster1',
  portRange,
  nodes: [far],
  ...more,
});
const replica = (address: string | undefined, { zoneNamespace = 'a', port = 7000 } = {}): any => ({
  spec: { zoneNamespace, portRange, peer: address && { address, port } },
  status: { placement: { address: '192.0.2.1', port: 7000 } },
});
const take = (state: State, policies: object, resources: any[], hasLeftovers = false) =>
  takeIn(state, { policies: new Map(Object.entries(policies)), resources, hasLeftovers });
const enforced = (state: State) => Object.keys(choosePaths(state, peersOf(state, 'near'), () => undefined));

const paired = take(EMPTY, { a: policy('Required') }, [replica('192.0.2.2')]);

it('closes the clear path to a peer whose key is not known, unless the zone has used that path', () => {
  const unknown = [replica('192.0.2.9')];
  expect(enforced(take(EMPTY, { a: policy('Required') }, unknown))).toEqual(['192.0.2.9']);
  expect(enforced(take(EMPTY, { a: policy('Preferred') }, unknown))).toEqual([]);
  expect(enforced(take(EMPTY, {}, unknown))).toEqual([]);
});

it('keeps it closed for a peer that a re-seed has taken out of the spec, and for a leftover resource', () => {
  expect(enforced(take(paired, { a: policy('Required') }, [replica(undefined)]))).toEqual(['192.0.2.2']);
  expect(enforced(take(paired, {}, [], true))).toEqual(['192.0.2.2']);
  expect(take(paired, {}, []).zones).toEqual({});
});

it('keeps the policy of a deleted Secret, and the key of a deleted DRBDNode, while a replica needs them', () => {
  for (const policies of [{}, { a: policy('Required', { nodes: [] }) }]) {
    const peers = peersOf(take(paired, policies, [replica('192.0.2.2')]), 'near');
    expect(peers).toMatchObject([{ mode: 'Required', keys: far.keys }]);
  }
  expect(take(paired, { a: policy('Required', { nodes: [] }) }, []).zones.a!.policy.nodes).toEqual([]);
});

it('covers the ports of replicas from before the range changed, and the one that no range can name', () => {
  const moved = policy('Required', { portRange: { from: 65000, to: 65535 } });
  const { zones } = take(EMPTY, { a: moved }, [
    replica('192.0.2.2', { port: 65535 }),
    replica('::1', { port: 9000 }),
  ]);
  expect(zones.a!.ports.map(({ from }) => from)).toEqual([65000, 7000, 65535, 9000]);
});

/** The state once the paths are chosen, when every test has this verdict. */
function settle(state: State, verdict: Verdict): State {
  const keyed = { ...state, keys: [{ generation: 0, privateKey: '', createdAt: '' }] };
  return { ...keyed, enforced: choosePaths(keyed, peersOf(keyed, 'near'), () => verdict) };
}
const probe = (state: State, zone: string, verdict: Verdict) =>
  unprovedHold(state, peersOf(state, 'near'), () => verdict, { zone, peer: FAR });

describe.each(['Preferred', 'Disabled', undefined] as const)(
  'a new zone beside one whose mode is %s',
  (mode) => {
    const near = { site: 'cluster1', name: 'near', address: '192.0.2.1', addresses: ['192.0.2.1'], keys: [] };
    const nodes = [near, { ...far, address: FAR }];
    const policies = { ...(mode && { a: policy(mode, { nodes }) }), b: policy('Required', { nodes }) };
    const both = take(EMPTY, policies, [replica(FAR), replica(FAR, { zoneNamespace: 'b' })]);

    it('leaves that zone’s path alone while it has no replica', () => {
      expect(enforced(take(EMPTY, policies, [replica(FAR)]))).toEqual([]);
    });

    it('holds its own replica back, and not the other’s, while the tunnel is not proved', () => {
      const state = settle(both, 'NoAnswer');
      expect(state.enforced).toEqual({});
      for (const pairing of [{ zone: 'b', peer: FAR }, { zone: 'b' }, {}])
        expect(sharedPathHold(state, pairing)).toContain('Another zone');
      expect(probe(state, 'b', 'NoAnswer')).toContain('Another zone');
      expect(sharedPathHold(state, { zone: 'a', peer: FAR })).toBeUndefined();
      expect(probe(state, 'a', 'NoAnswer')).toBeUndefined();
    });

    it('takes both into the tunnel once it is, on the other zone’s ports too', () => {
      expect(peersOf(both, 'near')).toMatchObject([{ echoPorts: [7999] }]);
      const state = settle(both, 'Works');
      expect(state.enforced).toEqual({ [FAR]: { via: 0 } });
      expect(probe(state, 'b', 'Works')).toBeUndefined();
    });
  },
);

it('stays in the tunnel for a replica that has lost its peer, beside a zone that has opted out', () => {
  const policies = { a: policy('Required'), b: policy('Disabled') };
  const state = take(settle(paired, 'Works'), policies, [
    replica(undefined),
    replica(FAR, { zoneNamespace: 'b' }),
  ]);
  expect(settle(state, 'Works').enforced).toEqual({ [FAR]: { via: 0 } });
});

it('passes a new replica’s probe only over a tunnel that has carried large packets', () => {
  const state = settle(paired, undefined);
  expect(probe(state, 'a', undefined)).toContain('UDP');
  expect(probe(state, 'a', 'LargePacketsLost')).toContain('pathMTU');
  expect(probe(state, 'a', 'Works')).toBeUndefined();
});

describe('a peer’s keys', () => {
  const key = (year: number) => ({
    generation: 0,
    publicKey: `${year}`,
    createdAt: `${year}-01-01T00:00:00Z`,
  });
  /** Each step delivers keys, while those in use fare so. Returns the keys in use after each. */
  function deliver(...steps: [number[], ReturnType<KeyTrial>][]) {
    let state = EMPTY;
    return steps.map(([years, trial]) => {
      const policies = new Map([['a', policy('Required', { nodes: [{ ...far, keys: years.map(key) }] })]]);
      state = takeIn(state, { policies, resources: [replica(FAR)], hasLeftovers: false }, () => trial);
      return peersOf(state, 'near')[0]!
        .keys.map(({ publicKey }) => publicKey)
        .join();
    });
  }

  it('are not replaced by those of a restored Secret', () => {
    expect(deliver([[2031], 'Works'], [[2030], 'Works'], [[2030], 'Pending'])).toEqual([
      '2031',
      '2031',
      '2031',
    ]);
  });

  it('are not lost if the link is cut meanwhile', () => {
    const used = deliver(
      [[2031], 'Works'],
      [[2030], 'Fails'],
      [[2030], 'Pending'],
      [[2030], 'Fails'],
      [[2030], 'Works'],
    );
    expect(used).toEqual(['2031', '2030', '2030', '2031', '2031']);
  });

  it('give way for good to those of a node that was installed anew with a wrong clock', () => {
    const used = deliver([[2031], 'Works'], [[2001], 'Fails'], [[2001], 'Works'], [[2001], 'Fails']);
    expect(used).toEqual(['2031', '2001', '2001', '2001']);
  });

  it('follow a rotation after its clock was put back', () => {
    const used = deliver([[2099], 'Works'], [[2099, 2030], 'Works'], [[2099], 'Works'], [[2030], 'Works']);
    expect(used).toEqual(['2099', '2099,2030', '2099,2030', '2030']);
  });
});
