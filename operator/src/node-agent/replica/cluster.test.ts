import { sleep } from '@site-recovery/kube';
import { expect, test } from 'vitest';
import { KubeCluster } from './cluster';

test('a node’s replicas remove their snapshots a few at a time, and none is skipped', async () => {
  const deleted = new Set();
  let [underWay, most] = [0, 0];
  const client = {
    async list(_type, { labelSelector }) {
      most = Math.max(most, ++underWay);
      await sleep(1);
      return [{ metadata: { name: labelSelector } }];
    },
    async delete(_type, { metadata }) {
      await sleep(1);
      deleted.add(metadata.name);
      underWay--;
    },
  };
  const cluster = new KubeCluster(client as never, undefined as never);
  const intents = Array.from({ length: 100 }, (_, index) => ({ spec: { resourceName: `sr-${index}` } }));

  await Promise.all(intents.map((intent) => cluster.removeSnapshots(intent as never, () => true)));

  expect(deleted.size).toBe(100);
  expect(most).toBeLessThanOrEqual(2);
});
