import { expect, test } from 'vitest';
import { growPool, makeRoom } from './pool';

const GIB = 2 ** 30;
const NAME = { volumeGroup: 'vg', thinPool: 'pool' };

function poolOf(usedGib: number, freeGib: number, metadataPercent = 10) {
  const pool: any = {
    volumeGroup: 'vg',
    name: 'pool',
    isThinPool: true,
    zeroesNewBlocks: true,
    metadataPercent,
  };
  Object.assign(pool, {
    sizeBytes: 100 * GIB,
    usedBytes: usedGib * GIB,
    groupFreeBytes: freeGib * GIB,
    metadataBytes: GIB,
  });
  const lvm: any = {
    list: async () => [pool],
    extend: async (_, bytes) =>
      Object.assign(pool, { groupFreeBytes: pool.groupFreeBytes - bytes + pool.sizeBytes, sizeBytes: bytes }),
    extendMetadata: async (_, metadataBytes) => Object.assign(pool, { metadataBytes }),
  };
  return { pool, lvm };
}

test.each([
  ['stays as it is while it has room', 79, 500, 100],
  ['grows until a third of it is free', 80, 500, 120],
  ['takes what its volume group has left', 90, 3, 103],
  ['stays as it is when that has nothing', 99, 0, 100],
])('a pool %s', async (_name, usedGib, freeGib, sizeGib) => {
  const { pool, lvm } = poolOf(usedGib, freeGib);
  await growPool(lvm, pool);
  expect(pool.sizeBytes / GIB).toBe(sizeGib);
});

test('full metadata grows too', async () => {
  const { pool, lvm } = poolOf(10, 500, 100);
  await growPool(lvm, pool);
  expect([pool.metadataBytes / GIB, pool.sizeBytes / GIB]).toEqual([1.5, 100]);
});

test('room for a new LV is made from the volume group, or refused with the fix', async () => {
  const { pool, lvm } = poolOf(50, 30);
  await expect(makeRoom(lvm, NAME, 81 * GIB)).rejects.toThrow('Add a disk to its volume group');
  await makeRoom(lvm, NAME, 70 * GIB);
  expect(pool.sizeBytes / GIB).toBe(130);
});
