import type { EncryptionMode } from '@site-recovery/api';
import { expect, it } from 'vitest';
import { choosePaths } from './paths';
import { peersOf } from './peers';
import type { State } from './state';
import { takeIn } from './zones';

const EMPTY: State = { keys: [], zones: {}, enforced: {} };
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

it('encrypts between two nodes if any zone that pairs them does', () => {
  const resources = [
    replica('192.0.2.2'),
    replica('192.0.2.2', { zoneNamespace: 'b' }),
    replica('192.0.2.3'),
  ];
  const state = take(EMPTY, { a: policy('Disabled'), b: policy('Required') }, resources);
  expect(enforced(state)).toEqual(['192.0.2.2']);
});
