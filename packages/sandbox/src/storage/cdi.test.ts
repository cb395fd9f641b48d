import { expect, test } from 'vitest';
import { addCdi, admitDataVolume } from './cdi';

const sized = (storage: string) => ({ resources: { requests: { storage } } });

test.for<[object, object, boolean]>([
  [{}, { resources: {} }, true],
  [sized('1024Mi'), sized('1Gi'), true],
  [sized('1Gi'), sized('2Gi'), false],
  [{}, sized('1Gi'), false],
  [{}, { volumeMode: 'Block' }, false],
])('updating a DataVolume’s storage from %j to %j is allowed: %s', async ([before, after, isAllowed]) => {
  const [oldObject, object] = [before, after].map((storage) => ({
    metadata: { name: 'disk' },
    spec: { source: { pvc: { namespace: 'n', name: 'image' } }, storage },
  }));
  expect(await admitDataVolume(undefined as any, { object, oldObject } as any)).toEqual(
    isAllowed ? {} : { deny: 'Cannot update DataVolume Spec' },
  );
});

test.for([
  ['waits for a claim that it made', undefined, 'Pending'],
  ['takes one that was there', { metadata: { name: 'disk' } }, 'Succeeded'],
])('a DataVolume that may adopt %s', async ([, existing, expected]) => {
  const dataVolume = {
    metadata: { name: 'disk', uid: 'one', annotations: { 'cdi.kubevirt.io/allowClaimAdoption': 'true' } },
    spec: { source: { blank: {} }, storage: sized('1Gi') },
  };
  let claim: any = existing;
  let phase, reconcile;
  const controller = { watch: () => controller };
  const loops: any = {
    claims: { get: () => claim, onChange() {} },
    client: {
      create: (_, created) => (claim = created),
      patch() {},
      patchStatus: (_, __, status) => (phase = status.phase),
    },
    controller: (options) => (({ reconcile } = options), controller),
  };
  addCdi(loops, { get: () => dataVolume } as any);
  await reconcile('disk');
  await reconcile('disk');
  expect(phase).toBe(expected);
});
