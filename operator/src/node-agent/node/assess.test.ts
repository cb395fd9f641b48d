import { Annotations } from '@site-recovery/api';
import { HELPER_PATH, type Host, type ResourceStatus } from '@site-recovery/drbd';
import { expect, it } from 'vitest';
import { openMachine } from '../replica/context';
import { assessNode, type NodeFacts } from './assess';
import { readModule } from './module';

const pool = {
  volumeGroup: 'vg',
  name: 'pool',
  sizeBytes: 1000,
  usedBytes: 105,
  metadataPercent: 10.4,
  isThinPool: true,
  active: true,
  tags: [],
};
const node = {
  metadata: { name: 'n' },
  status: { addresses: [{ type: 'InternalIP', address: '192.0.2.1' }] },
};
const facts: NodeFacts = {
  node,
  module: { loaded: true, version: '9.3.3', dialect: '9' },
  kernel: [],
  placed: new Set(['sr-0000000000000001']),
  volumes: [pool],
  addresses: ['fd00::1', '192.0.2.1'],
};
const resource = (name: string, minor: number) =>
  ({ name, port: 7000 + minor, volumes: [{ minor }] }) as ResourceStatus;
const annotated = (address: string) => ({
  node: { ...node, metadata: { name: 'n', annotations: { [Annotations.replicationAddress]: address } } },
});

it.for<[string, Partial<NodeFacts>]>([
  ['Ready', {}],
  ['Ready', annotated('fd00:0::1')],
  ['NoAddress', annotated('192.0.2.9')],
  ['NoThinPool', { volumes: [] }],
  ['ModuleTooOld', { module: { loaded: true, version: '9.0.32', dialect: '9' } }],
  ['ModuleTooOld', { module: { loaded: true, version: '9.1.6', dialect: '9' } }],
  ['ForeignResources', { kernel: [resource('pvc-1', 1)] }],
  ['CommandFailed', { failure: 'lvs exited with 5' }],
])('gives the reason %s', ([reason, changes]) => {
  const [ready] = assessNode({ ...facts, ...changes }).conditions;
  expect(ready).toMatchObject({ type: 'Ready', reason, status: reason === 'Ready' ? 'True' : 'False' });
});

it('reports the minors and ports of resources that nothing accounts for, and stays Ready', () => {
  const kernel = [resource('sr-0000000000000001', 1), resource('sr-0000000000000002', 2)];
  const { status, conditions } = assessNode({ ...facts, kernel });
  expect([status.minorsInUse, status.portsInUse, conditions[0]?.status]).toEqual([[2], [7002], 'True']);
});

it('reports a pool’s use anew only once it has moved by a hundredth', () => {
  const after = (usedBytes: number) => {
    const previous = { pools: [{ volumeGroup: 'vg', thinPool: 'pool', sizeBytes: 1000, usedBytes }] };
    return assessNode({ ...facts, previous }).status.pools?.[0]?.usedBytes;
  };
  expect([after(100), after(90)]).toEqual([100, 105]);
});

it.for([
  [undefined, '9.3.3', HELPER_PATH, false],
  ['ModuleNotLoaded', undefined, undefined, false],
  ['ModuleTooOld', '8.4.11', HELPER_PATH, false],
  [undefined, '8.4.11', HELPER_PATH, true],
  ['ModuleTooOld', '8.3.16', HELPER_PATH, true],
  ['HelperNotInstalled', '9.3.3', 'disabled', false],
  ['ForeignHelper', '9.3.3', '/opt/other/helper', false],
] as const)(
  'finds the problem %s with DRBD %s and helper %s',
  async ([reason, version, helper, allowDrbd8]) => {
    const files: Record<string, string | undefined> = {
      '/proc/sys/kernel/random/boot_id': 'boot\n',
      '/proc/drbd': version && `version: ${version} (api:2)\n`,
      '/sys/module/drbd/parameters/usermode_helper': helper && `${helper}\n`,
    };
    const host = { readFile: async (path: string) => files[path], hostname: async () => 'n' } as Host;
    expect((await readModule(await openMachine(host), allowDrbd8)).problem?.reason).toBe(reason);
  },
);
