import { expect, test } from 'vitest';
import { nodesInUse, previewDrain } from './drain-preview';

const node = { cluster: 'cluster1', nodeName: 'a' } as const;
const ref = (name: string) => ({ namespace: 'app', name });
const paired = { owner: 'cluster1', cluster1: {}, cluster2: {} };

function request(name: string, here = {}, { peer = {}, ...status }: any = {}): any {
  const hosts = [
    { ...node, ...here },
    { cluster: 'cluster2', nodeName: 'a', ...peer },
  ];
  return {
    metadata: { name },
    spec: { virtualMachineRef: ref(name) },
    status: { activeCluster: 'cluster1', witness: paired, hosts, ...status },
  };
}

const group = (name: string, members: string[], checks: object[] = []): any => ({
  metadata: { name },
  spec: { virtualMachines: members.map((vm) => ({ ...ref(vm), bootBatch: 1 })) },
  status: { checks },
});
const preview = (requests: any[], groups: any[] = [], drills: any[] = []) =>
  previewDrain(node, { requests, groups, drills });

test.each([
  ['None', 'StopsVm'],
  ['LiveMigrateIfPossible', 'StopsVm'],
  ['LiveMigrate', 'WaitsForVm'],
  ['External', 'WaitsForVm'],
  [undefined, 'StaysOff'],
])('an active VM with the strategy %s: %s', (evictionStrategy, effect) => {
  expect(preview([request('db', { evictionStrategy })]).vms).toMatchObject([{ role: 'Active', effect }]);
});

test.each([
  ['None', 'StopsVm', 'A drain would shut down 1 VM.'],
  ['LiveMigrateIfPossible', 'MigratesVm', 'A drain finishes by itself and stops no protected VM.'],
  ['LiveMigrate', 'MigratesVm', 'A drain finishes by itself and stops no protected VM.'],
  ['External', 'WaitsForVm', 'A drain would wait for 1 VM.'],
])('a VM that can migrate, with the strategy %s: %s', (evictionStrategy, effect, summary) => {
  const requests = [request('db', { evictionStrategy, migratable: true })];
  expect(preview(requests)).toMatchObject({ summary, vms: [{ effect }] });
});

test('a node of the same name at the other site is another node', () => {
  const requests = [request('db', { evictionStrategy: 'None' })];
  expect(nodesInUse(requests)).toHaveLength(2);
  const other = previewDrain(
    { ...node, cluster: 'cluster2' },
    { requests, groups: [group('g', ['db'])], drills: [] },
  );
  expect(other).toMatchObject({
    groups: [],
    ungrouped: [],
    vms: [{ role: 'Standby', effect: 'PausesReplication' }],
  });
});

test('an evacuation moves whole groups, names what stops them, and leaves VMs that are in none', () => {
  const checks = [
    { name: 'TargetCapacity', result: 'fail', reason: 'Full.', remedy: 'Make room.' },
    { name: 'SourceReachable', result: 'warn', reason: 'Away.' },
    { name: 'ResyncSnapshots', result: 'warn', reason: 'No class.' },
  ];
  const requests = [
    request('db'),
    request('web', { nodeName: 'b' }),
    request('loner'),
    request('far', { nodeName: 'b' }),
  ];
  expect(preview(requests, [group('shop', ['db', 'web'], checks), group('other', ['far'])])).toMatchObject({
    groups: [
      { name: 'shop', here: [ref('db')], elsewhere: [ref('web')], obstacles: ['Full. Make room.', 'Away.'] },
    ],
    ungrouped: [ref('loner')],
  });
});

test('a node is Drained only once every copy has let go', () => {
  const [gone, waiting] = ['LetGo', 'Waiting'].map((state) => ({ cordoned: true, drain: { state } }));
  expect(preview([request('db', { cordoned: true })]).state).toBe('Cordoned');
  expect(preview([request('db', gone), request('web', waiting)])).toMatchObject({
    state: 'Draining',
    summary: 'A drain is waiting for app/web.',
  });
  expect(preview([request('db', gone)]).state).toBe('Drained');
});

test('it warns of a drained peer, of the only current copy, and of a drill’s copies', () => {
  const witness = { ...paired, cluster1: { granted: { incarnation: 'i', number: 1 } } };
  const drill = (name: string, status: object) => ({
    metadata: { name },
    spec: { protectionGroupRef: { name: 'g' } },
    status,
  });
  const drills = [
    drill('now', { cluster: 'cluster1' }),
    drill('over', { cluster: 'cluster1', cleanedAt: 'then' }),
  ];
  const requests = [request('db', {}, { witness, peer: { drain: { state: 'LetGo' } } })];
  expect(preview(requests, [group('g', ['db'])], drills).warnings).toEqual([
    expect.stringContaining('drained too'),
    expect.stringContaining('only current copy'),
    expect.stringContaining('The drill now '),
  ]);
});
