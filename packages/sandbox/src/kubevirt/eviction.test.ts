import { expect, test } from 'vitest';
import { admitEviction } from './eviction';

async function evict(name: string, evictionStrategy: string, migratable = false, phase = 'Running') {
  const metadata = (name: string, kind: string) => ({
    name,
    namespace: 'n',
    labels: { 'kubevirt.io': kind },
  });
  const launcher = {
    metadata: { ...metadata('launcher', 'virt-launcher'), annotations: { 'kubevirt.io/domain': 'vm' } },
    spec: { nodeName: 'worker' },
    status: { phase },
  };
  const hotplug = {
    metadata: {
      ...metadata('hp', 'hotplug-disk'),
      ownerReferences: [{ name: 'launcher', controller: true }],
    },
  };
  const conditions = [{ type: 'LiveMigratable', status: migratable ? 'True' : 'False' }];
  const vmi = { spec: { evictionStrategy }, status: { conditions } };
  const patches: unknown[] = [];
  const loops: any = {
    pods: { get: (ref) => (ref.name === 'hp' ? hotplug : launcher) },
    client: { patch: (_type, _object, patch) => patches.push(patch) },
  };
  const request: any = { object: { metadata: { name } }, namespace: 'n' };
  return { ...(await admitEviction(loops, { vmis: { get: () => vmi } } as any, request)), patches };
}

test.each([
  ['None', true],
  ['LiveMigrateIfPossible', false],
])('%s, migratable: %s, is evicted', async (strategy, migratable) => {
  expect(await evict('launcher', strategy, migratable)).toEqual({ patches: [] });
});

test.each([
  ['External', false],
  ['LiveMigrate', true],
  ['LiveMigrateIfPossible', true],
])('%s, migratable: %s, is marked and stays', async (strategy, migratable) => {
  expect(await evict('launcher', strategy, migratable)).toMatchObject({
    retryable: true,
    patches: [{ status: { evacuationNodeName: 'worker' } }],
  });
});

test('a VM that must migrate and cannot is refused, and so is any hotplug pod, until the launcher has ended', async () => {
  expect((await evict('launcher', 'LiveMigrate')).deny).toContain('not live-migratable');
  expect((await evict('hp', 'None')).deny).toContain('cannot evict hotplug pod');
  for (const name of ['launcher', 'hp'])
    expect((await evict(name, 'LiveMigrate', false, 'Failed')).deny).toBeUndefined();
});
