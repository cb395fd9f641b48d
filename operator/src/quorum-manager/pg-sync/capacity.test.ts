import { expect, test } from 'vitest';
import { podLoad } from '../estate/fingerprints';
import { capacityProblems } from './capacity';

const READY = { conditions: [{ type: 'Ready', status: 'True' }] };
const GPU = 'vendor.example/gpu';

function node(name, { labels = {}, allocatable = {} } = {}) {
  return {
    metadata: { name, labels: { 'kubevirt.io/schedulable': 'true', ...labels } },
    status: { ...READY, allocatable: { memory: '8Gi', ...allocatable } },
  };
}

/** The problems of one VM whose replica is on the first of these nodes. */
function problems(nodes, { template = {}, devices = {}, frozen = undefined as any, volume = 'root' }) {
  const site = {
    nodes: { get: (name) => nodes.find(({ metadata }) => metadata.name === name), list: () => nodes },
    drbdNodes: { get: () => ({ status: READY }) },
    pods: { byIndex: () => [] },
    priorityClasses: { get: (name) => name === 'present' },
    dependencies: { ControllerRevision: { get: ({ name }) => (name === 'frozen' ? { frozen } : undefined) } },
  };
  const vm = {
    metadata: { name: 'db', namespace: 'apps' },
    spec: {
      running: true,
      instancetype: frozen && { revisionName: 'frozen' },
      template: { spec: { domain: { devices }, ...template } },
    },
  };
  const resource = {
    metadata: {},
    spec: { resourceName: 'sr-1', volumes: [{ name: volume }] },
    status: { placement: { nodeName: nodes[0].metadata.name } },
  };
  const view: any = {
    ref: vm.metadata,
    request: { status: { resourceName: 'sr-1' } },
    at: { cluster2: { site, vm, resource } },
  };
  return capacityProblems([view], 'cluster2');
}

const equipped = node('b', { labels: { tier: 'db' }, allocatable: { [GPU]: '1', 'hugepages-1Gi': '4Gi' } });

test.each([
  [`lacks the device ${GPU}`, { devices: { gpus: [{ deviceName: GPU }] } }],
  [`lacks the device ${GPU}`, { frozen: { hostDevices: [{ deviceName: GPU }] } }],
  [
    'lacks the device hugepages-1Gi',
    { frozen: { memory: { guest: '2Gi', hugepages: { pageSize: '1Gi' } } } },
  ],
  ['lacks the labels that the VM selects', { template: { nodeSelector: { tier: 'db' } } }],
  ['lacks the labels that the VM selects', { frozen: { nodeSelector: { tier: 'db' } } }],
])('the replica’s node %s, by the VM or its instancetype (%#)', (problem, vm) => {
  expect(problems([node('a'), equipped], vm)).toEqual([`a ${problem}, for apps/db`]);
  expect(problems([equipped], vm)).toEqual([]);
  expect(problems([node('a'), equipped], { ...vm, volume: 'vm.anchor' }), 'a VM with no disks').toEqual([]);
});

test('two GPUs need a node with two', () => {
  expect(
    problems([equipped], { devices: { gpus: [{ deviceName: GPU }, { deviceName: GPU }] } }),
  ).toHaveLength(1);
});

test('an instancetype’s memory counts', () => {
  expect(problems([node('a')], { frozen: { memory: { guest: '9Gi' } } })).toEqual([
    'a lacks 1292 MiB of memory, for apps/db',
  ]);
});

test.each([
  [268, { frozen: { memory: { guest: '8Gi' } } }],
  [321, { frozen: { memory: { guest: '8Gi' } }, devices: { tpm: {} } }],
  [292, { frozen: { memory: { guest: '8Gi' }, cpu: { guest: 4 } } }],
  [284, { template: { domain: { devices: {}, resources: { requests: { memory: '8Gi' } } } } }],
])('a guest as large as the node lacks the %i MiB that KubeVirt adds', (overhead, vm) => {
  expect(problems([node('a')], vm)).toEqual([`a lacks ${overhead} MiB of memory, for apps/db`]);
});

test('a running VM’s sidecar counts against its node', () => {
  const asks = (memory, restartPolicy?) => ({ restartPolicy, resources: { requests: { memory } } });
  const spec = { containers: [asks('100')], initContainers: [asks('20', 'Always'), asks('3')] };
  expect(podLoad({ metadata: {}, spec } as any).memoryBytes).toBe(120);
});

test.each([
  ['architecture arm64', { architecture: 'arm64' }, {}],
  ['machine type pc-q35-rhel9.6.0', {}, { machine: { type: 'pc-q35-rhel9.6.0' } }],
  ['CPU model Icelake-Server', {}, { cpu: { model: 'Icelake-Server' } }],
  ['CPU feature avx2', {}, { cpu: { model: 'host-model', features: [{ name: 'avx2' }] } }],
])('the replica’s node must support the %s', (what, spec, domain) => {
  const vm = { template: { ...spec, domain: { devices: {}, ...domain } } };
  const older = { 'kubernetes.io/arch': 'amd64', 'machine-type.node.kubevirt.io/q35': 'true' };
  const newer = {
    'kubernetes.io/arch': 'arm64',
    'machine-type.node.kubevirt.io/pc-q35-rhel9.6.0': 'true',
    'cpu-model.node.kubevirt.io/Icelake-Server': 'true',
    'cpu-feature.node.kubevirt.io/avx2': 'true',
  };
  expect(problems([node('a', { labels: older })], vm)).toEqual([
    `a does not support the ${what}, for apps/db`,
  ]);
  expect(problems([node('a', { labels: newer })], vm)).toEqual([]);
});

test('any machine type passes where KubeVirt labels none', () => {
  expect(problems([node('a')], { template: { domain: { devices: {}, machine: { type: 'q35' } } } })).toEqual(
    [],
  );
});

test('a PriorityClass must exist at the target', () => {
  expect(problems([node('a')], { template: { priorityClassName: 'present' } })).toEqual([]);
  expect(problems([node('a')], { template: { priorityClassName: 'gold' } })[0]).toContain(
    'PriorityClass gold',
  );
});
