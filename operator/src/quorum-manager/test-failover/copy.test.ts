import { Annotations, Labels, VirtualMachine } from '@site-recovery/api';
import { expect, test } from 'vitest';
import { dependenciesOf } from '../vm/references';
import { copyOf, type CopyOptions } from './copy';
import { evidenceGiven, evidenceOffered, weakest } from './evidence';
import { isolatedNetwork } from './isolation';
import { sharedNames, testNamespaceName } from './names';
import { renameDependencies } from './rename';
import { thinObjects } from './volume-objects';

const UID = '3f0c2b1e-5a6d-4c7b-8e9f-0a1b2c3d4e5f';
const FIRMWARE = { uuid: 'the-uuid', serial: 'the-serial' };

function standby(spec: object = {}, devices: object = {}, annotations: object = {}) {
  return VirtualMachine.parse({
    apiVersion: 'kubevirt.io/v1',
    kind: 'VirtualMachine',
    metadata: {
      name: 'db.prod',
      namespace: 'apps',
      uid: 'standby',
      labels: { app: 'db', [Labels.resource]: 'sr-1', 'app.kubernetes.io/instance': 'argo' },
      annotations: { [Annotations.standby]: '{}', [Annotations.originalDisks]: '{}' },
    },
    spec: {
      runStrategy: 'Halted',
      template: { metadata: { annotations }, spec: { domain: { firmware: FIRMWARE, devices }, ...spec } },
    },
  });
}

function copy(vm: VirtualMachine, options: Partial<CopyOptions> = {}) {
  const { vm: made, changes } = copyOf(vm, {
    name: 'db.prod',
    namespace: 'test',
    drillUid: UID,
    labels: { [Labels.drill]: UID },
    claims: new Map([['front', 'snap']]),
    hasState: false,
    nodeName: undefined,
    standIn: () => undefined,
    ...options,
  });
  const stored = JSON.parse(JSON.stringify(made));
  return {
    metadata: stored.metadata,
    template: stored.spec.template,
    spec: stored.spec.template.spec,
    changes,
  };
}

test('a copy has none of the marks or the identity of the protected VM', () => {
  const { metadata, spec } = copy(standby({ priorityClassName: 'high', startStrategy: 'Paused' }), {
    name: 'db-apps',
  });
  expect(metadata).toEqual({
    name: 'db-apps',
    namespace: 'test',
    labels: { app: 'db', [Labels.drill]: UID },
    annotations: {},
  });
  expect(JSON.stringify(spec)).not.toMatch(/the-uuid|the-serial|high|Paused/);
  expect(spec.hostname).toBe('db');
});

test('a copy runs only on its replica’s node, and keeps its own rules', () => {
  const requiring = (...nodeSelectorTerms: object[]) => ({
    nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } },
  });
  const inZone = (zone: string) => ({ matchExpressions: [{ key: 'zone', operator: 'In', values: [zone] }] });
  const there = { matchFields: [{ key: 'metadata.name', operator: 'In', values: ['n2'] }] };
  const affinityOf = (affinity?: object) => copy(standby({ affinity }), { nodeName: 'n2' }).spec.affinity;
  expect(affinityOf()).toEqual(requiring(there));
  expect(affinityOf({ podAntiAffinity: {}, ...requiring(inZone('a'), inZone('b')) })).toEqual({
    podAntiAffinity: {},
    ...requiring({ ...inZone('a'), ...there }, { ...inZone('b'), ...there }),
  });
});

test('a copy with TPM state keeps the UUID that finds it, and gets it under KubeVirt’s name for the copy', () => {
  expect(copy(standby(), { hasState: true }).spec.domain.firmware.uuid).toBe('the-uuid');
  const source = { number: 1, name: 'vm.state', sizeBytes: 1, claimName: 'front', holdsState: true };
  const volume = { source, snapshotName: 'snap', copyName: 'db-apps', namespace: 'test', labels: {} };
  expect(thinObjects(volume, { volumeGroup: 'vg', hostname: 'node' })).toMatchObject({
    pv: {
      spec: {
        volumeMode: 'Filesystem',
        local: { path: '/dev/vg/snap', fsType: 'ext4' },
        mountOptions: ['ro', 'rw', 'sync'],
      },
    },
    claim: {
      metadata: { name: 'persistent-state-for-db-apps', labels: { 'persistent-state-for': 'db-apps' } },
    },
  });
});

test('a copy uses no storage but its snapshots, and no host device', () => {
  const volumes = [
    { name: 'root', persistentVolumeClaim: { claimName: 'front' } },
    { name: 'iso', dataVolume: { name: 'shared' } },
    { name: 'host', hostDisk: { path: '/data.img' } },
    { name: 'tools', containerDisk: { image: 'tools' } },
  ];
  const devices = {
    disks: volumes.map(({ name }) => ({ name })),
    hostDevices: [{ name: 'nic', deviceName: 'x/y' }],
  };
  const { spec, changes } = copy(standby({ volumes }, devices));
  expect(spec.volumes).toEqual([{ name: 'root', persistentVolumeClaim: { claimName: 'snap' } }, volumes[3]]);
  expect(spec.domain.devices).toEqual({ disks: [{ name: 'root' }, { name: 'tools' }] });
  expect(changes.join(' ')).toMatch(/Volume iso .* Volume host .* Host device nic/);
});

const POD = { name: 'pod', pod: {} };
const LAN = { name: 'lan', multus: { networkName: 'infra/vlan' } };
const ISOLATED = { name: 'lan', multus: { networkName: 'island' } };
const NICS = { pod: { name: 'pod', masquerade: {} }, lan: { name: 'lan', model: 'e1000', bridge: {} } };
const MOVED = { name: 'lan', model: 'e1000', masquerade: {} };

test.each([
  ['is removed', [POD, LAN], undefined, [POD], [NICS.pod]],
  ['is swapped where that is possible', [POD, LAN], 'island', [POD, ISOLATED], [NICS.pod, NICS.lan]],
  ['moves to the pod network if it is the only one', [LAN], undefined, [{ name: 'lan', pod: {} }], [MOVED]],
  [
    'that replaces the pod network gives it back',
    [{ ...LAN, multus: { ...LAN.multus, default: true } }],
    'island',
    [{ name: 'lan', pod: {} }],
    [MOVED],
  ],
])('a secondary network %s', (_, networks, standIn, wanted, nics) => {
  const interfaces = [
    { name: 'pod', macAddress: '02:00:00:00:00:01', binding: { name: 'l2bridge' } },
    { name: 'lan', macAddress: '02:00:00:00:00:02', model: 'e1000', sriov: {} },
  ];
  const annotations = {
    'k8s.v1.cni.cncf.io/networks': 'infra/vlan',
    'v1.multus-cni.io/default-network': 'infra/vlan',
    note: 'kept',
  };
  const { spec, template } = copy(standby({ networks }, { interfaces }, annotations), {
    standIn: () => standIn,
  });
  expect([spec.networks, spec.domain.devices.interfaces]).toEqual([wanted, nics]);
  expect(template.metadata.annotations).toEqual({ note: 'kept' });
});

test('two drills never share an isolated network', () => {
  const [a, b] = ['one', 'two'].map((namespace) =>
    JSON.parse(isolatedNetwork('vlan', namespace, {}).spec.config),
  );
  expect(a).toMatchObject({ topology: 'layer2', netAttachDefName: 'one/vlan' });
  expect(a.name).not.toBe(b.name);
});

test('every reference follows its object’s new name', () => {
  const vm = standby(
    {
      volumes: [
        { name: 'a', cloudInitNoCloud: { secretRef: { name: 'init' } } },
        { name: 'b', sysprep: { configMap: { name: 'init' } } },
        { name: 'c', serviceAccount: { serviceAccountName: 'app' } },
      ],
      accessCredentials: [{ sshPublicKey: { source: { secret: { secretName: 'keys' } } } }],
    },
    {},
    { 'hooks.kubevirt.io/hookSidecars': '[{"image":"hook","configMap":{"name":"script"}}]' },
  );
  const renamed = dependenciesOf(renameDependencies(vm, (kind, name) => `${kind}-${name}`));
  expect(renamed).toHaveLength(5);
  expect(renamed.map(({ name }) => name)).toEqual(
    dependenciesOf(vm).map(({ kind, name }) => `${kind}-${name}`),
  );
});

test('names from several namespaces stay apart, and change only where they must', () => {
  const refs = ['a/db', 'b/db', 'a/db-a', 'b/web', 'b-c/x', 'c/x', 'c/x-b', 'd/x-b'].map((key) => {
    const [namespace = '', name = ''] = key.split('/');
    return { namespace, name };
  });
  const names = refs.map(sharedNames([...refs, refs[3]!]));
  expect(names.slice(0, 4)).toEqual(['db-a-2', 'db-b', 'db-a', 'web']);
  expect(new Set(names).size).toBe(refs.length);
  expect(refs.map(sharedNames(refs.toReversed()))).toEqual(names);
});

test.each(['shop', 'a.b', 'x'.repeat(253)])('the test namespace of a group is a DNS label', (group) => {
  expect(testNamespaceName(group, UID)).toMatch(/^site-recovery-[a-z0-9-]{1,43}-[0-9a-f]{5}$/);
});

const running = (...types: string[]): any => ({
  metadata: {},
  status: { phase: 'Running', conditions: types.map((type) => ({ type, status: 'True' })) },
});

test('a copy must give the strongest evidence that production offers', () => {
  const probed = standby({ readinessProbe: { tcpSocket: { port: 22 } } });
  const member = { readyWhen: 'Ready' } as const;
  expect(evidenceOffered(member, { instance: running('AgentConnected') }, probed)).toBe('GuestAgent');
  expect(evidenceOffered({ readyWhen: 'GuestAgent' }, {}, standby())).toBe('GuestAgent');
  expect(evidenceOffered(member, { instance: running('Ready') }, probed)).toBe('ReadinessProbe');
  expect(evidenceOffered(member, { instance: running('Ready') }, standby())).toBe('Started');
});

test('an unbootable disk, which KubeVirt calls Ready, is never taken for a boot', () => {
  expect(evidenceGiven('GuestAgent', running('Ready'))).toBeUndefined();
  expect(evidenceGiven('ReadinessProbe', running())).toBeUndefined();
  expect(evidenceGiven('ReadinessProbe', running('Ready'))).toBe('ReadinessProbe');
  expect(evidenceGiven('Started', running('Ready'))).toBe('Started');
  expect(evidenceGiven('Started', running('Ready', 'AgentConnected'))).toBe('GuestAgent');
  expect(weakest(['GuestAgent', 'Started', 'ReadinessProbe'])).toBe('Started');
});
