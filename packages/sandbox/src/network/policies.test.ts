import type { NetworkPolicy, Pod } from '@site-recovery/kube';
import { expect, it } from 'vitest';
import { allowsConnection, type Peer } from './policies';

const pod = (namespace: string, app: string): Pod => ({
  metadata: { namespace, name: app, labels: { app } },
  spec: { containers: [{ name: app, ports: [{ name: 'http', containerPort: 80 }] }] },
});
const [web, db, stranger] = [pod('shop', 'web'), pod('shop', 'db'), pod('other', 'web')];
const namespaces = ['shop', 'other'].map((name) => ({ metadata: { name, labels: { name } } }));
const into = (...ingress: object[]) => ({ policyTypes: ['Ingress'], ingress });
const fromWeb = { podSelector: { matchLabels: { app: 'web' } } };

it.each<[string, object[], Peer, Peer, boolean]>([
  ['with no policy', [], stranger, db, true],
  ['into an isolated pod', [into()], web, db, false],
  ['out of a pod that is isolated only for ingress', [into()], db, stranger, true],
  ['out of one that is isolated for egress', [{ policyTypes: ['Egress'] }], db, undefined, false],
  ['from a selected pod', [into({ from: [fromWeb] })], web, db, true],
  ['from its like in another namespace', [into({ from: [fromWeb] })], stranger, db, false],
  ['from any namespace', [into({ from: [{ namespaceSelector: {} }] })], stranger, db, true],
  [
    'from outside, where any namespace may',
    [into({ from: [{ namespaceSelector: {} }] })],
    undefined,
    db,
    false,
  ],
  ['from outside to a named port', [into({ ports: [{ port: 'http' }] })], undefined, db, true],
  ['to another port', [into({ ports: [{ port: 81 }] })], web, db, false],
  ['that a second policy allows', [into(), into({})], stranger, db, true],
])('judges a connection %s', (_case, specs, from, to, isAllowed) => {
  const policies = specs.map((spec): NetworkPolicy => ({
    metadata: { namespace: 'shop', name: 'policy' },
    spec: { podSelector: {}, ...spec },
  }));
  expect(allowsConnection({ policies, namespaces }, from, to, 80)).toBe(isAllowed);
});
