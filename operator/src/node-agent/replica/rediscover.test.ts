import { MERGING_TAG } from '@site-recovery/drbd';
import { expect, test } from 'vitest';
import { rediscoverSnapshots } from './rediscover';

const R = 'sr-0123456789abcdef';
const find = (names: string[], more: object = {}, tags: string[] = []) =>
  rediscoverSnapshots({
    volumes: names.map((name) => ({ name: `${R}-${name}`, tags })),
    volumeSnapshots: [],
    hasClaims: true,
    now: new Date(0),
    ...more,
  });
const reported = [{ name: `${R}-sa`, purpose: 'BeforeResync', createdAt: 'then', inUse: true }];

test('a set that nothing describes counts as divergent data, and never as a way back', () => {
  expect(find(['data-0', 'meta-0', 'sa-0', 'sa-1'], { volumeSnapshots: [`${R}-sb-0`] })).toMatchObject({
    snapshots: ['sa', 'sb'].map((name) => ({ name: `${R}-${name}`, purpose: 'Diverged' })),
    fallback: undefined,
  });
});

test('the last report says what a set is for, if the set is still there', () => {
  expect(find(['sa-0'], { reported })).toMatchObject({
    snapshots: [{ purpose: 'BeforeResync' }],
    fallback: `${R}-sa`,
  });
  expect(find(['data-0'], { reported })).toMatchObject({ snapshots: [], fallback: undefined });
});

test('claims beneath an overlay are a way back only until its merge begins', () => {
  expect(find(['sa-overlay-0'], { reported })).toMatchObject({
    fallback: `${R}-sa`,
    overlay: { set: `${R}-sa` },
  });
  expect(find(['sa-overlay-0'], { reported }, [MERGING_TAG])).toEqual({
    snapshots: [],
    overlay: { set: `${R}-sa`, merging: true },
  });
});

test('a set holds only the disks that it has a member for', () => {
  expect(find(['data-1', 'data-2', 'sa-overlay-0', 'sa-1'], { reported }).snapshots).toMatchObject([
    { volumes: [0, 1] },
  ]);
});

test('the store of a replaced copy is kept, and is not laid over the new one', () => {
  expect(find(['data-0', 'sa-overlay-0'], { hasClaims: false })).toMatchObject({
    snapshots: [{ purpose: 'Diverged' }],
    overlay: undefined,
  });
});
