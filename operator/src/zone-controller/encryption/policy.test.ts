import { ENCRYPTION_POLICY_KEY, readTunables, type EncryptionMode } from '@site-recovery/api';
import { describe, expect, it } from 'vitest';
import { toBase64 } from '../manifest';
import { encryptionConditions } from './conditions';
import { choosePolicy } from './policy';

const portRange = { from: 7000, to: 7999 };
const key = {
  generation: 0,
  publicKey: `${'A'.repeat(43)}=`,
  createdAt: '2030-01-01T00:00:00Z',
};
const zone = (spec = {}): any => ({ metadata: { namespace: 'dr' }, spec: { portRange, ...spec } });

type Copy = EncryptionMode | '0.2.0' | undefined;
function copy(mode: Copy, nodes: object[] = []): any {
  const policy = { mode, portRange, pathMtu: 1500, keyLifetimeMs: 1, nodes };
  return (
    mode && { data: mode === '0.2.0' ? {} : { [ENCRYPTION_POLICY_KEY]: toBase64(JSON.stringify(policy)) } }
  );
}

function node(report: object = {}, encryption: object | null = {}): any {
  const zones = [{ namespace: 'dr', mode: 'Preferred', provedPeers: 1, clearPeers: 0, ...report }];
  return {
    metadata: { name: 'n' },
    status: {
      address: '192.0.2.1',
      addresses: ['192.0.2.1', '2001:DB8:0::1'],
      pools: [{}],
      encryption: encryption ? { keys: [key], zones, ...encryption } : undefined,
    },
  };
}

const site = (at: 1 | 2, mode: Copy, nodes?: any[], cluster = {}): any => ({
  cluster: { clusterID: `cluster${at}`, name: `site${at}`, ...cluster },
  copy: copy(mode),
  nodes,
});
const choose = (own: any, sites: any[], spec = {}) =>
  choosePolicy(zone(spec), readTunables().tunables, own, sites);

describe('the mode', () => {
  it.each<[string, Copy, Copy, Copy, EncryptionMode]>([
    ['a new zone', undefined, undefined, undefined, 'Required'],
    ['an upgraded zone', '0.2.0', '0.2.0', '0.2.0', 'Preferred'],
    ['an upgraded zone on a rebuilt quorum cluster', undefined, '0.2.0', undefined, 'Preferred'],
    ['a switched zone on a rebuilt quorum cluster', undefined, 'Required', undefined, 'Required'],
    ['a switched zone on a restored quorum cluster', 'Preferred', 'Required', 'Required', 'Required'],
    ['a zone that opts back in', 'Disabled', 'Disabled', 'Disabled', 'Preferred'],
    ['one whose site has missed the opt-out', 'Preferred', 'Preferred', 'Required', 'Preferred'],
  ])('of %s, with nothing proved', (_, own, first, second, mode) => {
    expect(choose(copy(own), [site(1, first), site(2, second)]).mode).toBe(mode);
  });

  it.each([
    ['all is proved', [node()], 'Required'],
    ['a site is away', undefined, 'Preferred'],
    ['no tunnel has worked', [node({ provedPeers: 0 })], 'Preferred'],
    ['a replica is in the clear', [node(), node({ clearPeers: 1 })], 'Preferred'],
    ['an agent is old', [node(), node({}, null)], 'Preferred'],
    ['an agent has not heard', [node(), node({ mode: 'Disabled' })], 'Preferred'],
    ['a node cannot encrypt', [node(), node({}, { failure: 'no module' })], 'Preferred'],
  ])('of an upgraded zone when %s', (_, nodes, mode) => {
    const sites = [site(1, 'Preferred', [node()]), site(2, 'Preferred', nodes)];
    expect(choose(copy('Preferred'), sites).mode).toBe(mode);
  });
});

it('lists a node at its address in the replication network, and keeps the keys of a site that is away', () => {
  const away = { site: 'cluster2', name: 'far', addresses: [], keys: [key] };
  const sites = [site(1, 'Required', [node()], { replicationCIDR: '2001:db8::/64' }), site(2, undefined)];
  expect(choose(copy('Required', [away]), sites).nodes).toMatchObject([{ address: '2001:db8::1' }, away]);
});

it('takes the newest keys of a site that is away from whichever copy has them', () => {
  const old = { site: 'cluster2', name: 'far', addresses: [], keys: [key] };
  const newer = {
    ...old,
    keys: [{ ...key, publicKey: `${'E'.repeat(43)}=`, createdAt: '2030-02-01T00:00:00Z' }],
  };
  for (const [own, other] of [
    [old, newer],
    [newer, old],
  ]) {
    const sites = [{ ...site(1, 'Required', []), copy: copy('Required', [other!]) }, site(2, undefined)];
    expect(choose(copy('Required', [own!]), sites).nodes).toEqual([newer]);
  }
});

it('says that a zone is in the clear until the site that may be can be read again', () => {
  const last = { type: 'Encrypted', status: 'False', reason: 'Bypassed', message: '' } as const;
  const statusWith = (nodes: any[] | undefined, reason: string = last.reason) => {
    const sites = [site(1, 'Required', [node()]), site(2, 'Required', nodes)];
    return encryptionConditions('dr', 'Required', sites, new Date(0), { ...last, reason })[0]!.status;
  };
  expect([statusWith(undefined), statusWith([node()]), statusWith(undefined, 'OptedOut')]).toEqual([
    'False',
    'True',
    'True',
  ]);
});

it.each([
  ['a replica in the clear', node({ clearPeers: 1 }), 'TunnelsNotProved False'],
  [
    'a bypass on a node that has failed too',
    node({ problems: [{ address: 'x', reason: 'Bypassed' }] }, { failure: 'no ip' }),
    'Bypassed False',
  ],
  [
    'a rule that bypasses the tunnel',
    node({ problems: [{ address: 'x', reason: 'Bypassed' }] }),
    'Bypassed False',
  ],
  ['an old agent', node({}, null), 'AgentsNotReporting Unknown'],
  ['a rotation of over an hour', node({}, { keys: [key, key] }), 'RotationStalled False'],
])('a zone that requires encryption reports %s', (_, reporting, expected) => {
  const conditions = encryptionConditions(
    'dr',
    'Required',
    [site(1, 'Required', [reporting])],
    new Date('2030-01-02'),
  );
  expect(conditions.map(({ reason, status }) => `${reason} ${status}`)).toContain(expected);
});
