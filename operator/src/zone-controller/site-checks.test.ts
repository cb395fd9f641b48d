import { describe, expect, it } from 'vitest';
import { checkIdentity, checkSite } from './site-checks';

const site = (clusterID: string, observed: object): any => ({
  cluster: {
    clusterID,
    name: `name-of-${clusterID}`,
    kubeconfigSecretRef: { name: 'creds', key: 'kubeconfig' },
  },
  ...observed,
});
const at = (uid: string, hasKubeVirt = true) => ({
  probe: { facts: { uid, version: 'v1.34.0', hasKubeVirt } },
});
const failing = (code?: number) => ({ probe: { failure: { server: 'https://east', code, detail: 'No.' } } });
const check = (first: object, second: object = at('west')) =>
  checkSite(site('cluster1', first), site('cluster2', second), 'quorum');

describe('checkSite', () => {
  it.each([
    ['no answer', failing(), at('west'), 'ClusterUnreachable'],
    ['a 401', failing(401), at('west'), 'CredentialsRejected'],
    ['a 403', failing(403), at('west'), 'CredentialsRejected'],
    ['no KubeVirt', at('east', false), at('west'), 'KubeVirtMissing'],
    ['the quorum cluster', at('quorum'), at('west'), 'WrongCluster'],
    ['the other site', at('west'), at('west'), 'SameCluster'],
    ['the other site while that is away', at('west'), { ...failing(), pinnedUid: 'west' }, 'WrongCluster'],
    ['a new cluster after installation', { ...at('north'), pinnedUid: 'east' }, at('west'), 'WrongCluster'],
    [
      'swapped sites after a rebuild',
      { ...at('west'), holdsDisksOf: 'cluster2' },
      at('east'),
      'WrongCluster',
    ],
  ])('refuses %s, naming the field', (_, first, second, reason) => {
    expect(check(first, second)).toMatchObject({
      reason,
      message: expect.stringContaining('spec.clusters[cluster1].kubeconfigSecretRef'),
    });
  });

  it('offers a new cluster as a replacement only if it is empty, and no other of the three', () => {
    const west = { ...at('west'), pinnedUid: 'west' };
    const offer = (first: object, second: object = west) => check({ pinnedUid: 'east', ...first }, second);
    expect(offer(at('north'))).toMatchObject({
      replacementUID: 'north',
      message: expect.stringContaining('tsrctl rebuild-site cluster1 --uid north'),
    });
    const refusals = [
      offer({ ...at('north'), remnant: 'PersistentVolumeClaim apps/db-root-drbd' }),
      offer(at('north'), { ...at('north'), pinnedUid: 'west' }),
      offer(at('west'), { ...at('east'), pinnedUid: 'west' }),
      offer(at('quorum')),
      offer(at('north', false)),
    ];
    expect(refusals.map((refusal) => [refusal!.replacementUID, refusal!.message])).toEqual(
      ['apps/db-root-drbd', 'same cluster', 'swapped', 'quorum cluster', 'without KubeVirt'].map((words) => [
        undefined,
        expect.stringContaining(words),
      ]),
    );
  });

  it('accepts a cluster of its own', () => {
    expect(check(at('east'))).toBeUndefined();
    expect(check({ ...at('east'), holdsDisksOf: 'cluster1' }, failing())).toBeUndefined();
  });

  it('keeps serving a site when the other kubeconfig is wrongly pointed at it', () => {
    expect(check({ ...at('east'), pinnedUid: 'east' }, at('east'))).toBeUndefined();
  });

  it('installs nothing with the credentials of a deleted Secret, but may uninstall with them', () => {
    const secretProblem = { reason: 'SecretMissing', message: 'Gone.' };
    const first = site('cluster1', { ...at('east'), pinnedUid: 'east', secretProblem });
    expect(checkSite(first, undefined, 'quorum')).toBe(secretProblem);
    expect(checkIdentity(first, undefined, 'quorum')).toBeUndefined();
  });
});
