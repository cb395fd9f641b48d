import { ApiError } from '@site-recovery/kube';
import { expect, test, vi } from 'vitest';
import { KubeconfigKeeper } from './kubeconfig-keeper';

const name = 'cluster1-kubeconfig';
const owners = ['ProtectionZone', 'ExternalSecret'].map((kind) => ({ kind }));
const secret: any = { metadata: { name, uid: '1', ownerReferences: owners }, data: { kubeconfig: 'a2V5' } };

async function keeperThatSawIt({ inUse = true } = {}) {
  const create = vi.fn(async (_type, object) => object);
  const quorum: any = { client: { create }, log: { warn() {}, error() {} } };
  const keeper = new KubeconfigKeeper(quorum, async () => inUse);
  await keeper.keep(name, secret);
  return { keeper, create };
}

test('a deleted Secret is put back without the owner that may have deleted it', async () => {
  const { keeper } = await keeperThatSawIt();
  expect(await keeper.keep(name, undefined)).toEqual({
    metadata: { name, ownerReferences: [{ kind: 'ProtectionZone' }] },
    data: secret.data,
  });
});

test('one that is back, though not in the cache yet, does not count as missing', async () => {
  const { keeper, create } = await keeperThatSawIt();
  create.mockRejectedValue(new ApiError(409, 'AlreadyExists', 'exists'));
  expect(await keeper.keep(name, undefined)).toBe(secret);
});

test('that of a zone with no request stays deleted', async () => {
  const { keeper, create } = await keeperThatSawIt({ inUse: false });
  expect(await keeper.keep(name, undefined)).toBeUndefined();
  expect(create).not.toHaveBeenCalled();
});
