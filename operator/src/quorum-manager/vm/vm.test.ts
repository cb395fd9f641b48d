import { VirtualMachine } from '@site-recovery/api';
import { expect, test } from 'vitest';
import { describeVm } from './describe';
import { switchPatch, unswitchPatch } from './disks';
import { dependenciesOf } from './references';
import { restoredFields, runStateOf, staysCrashed } from './run-state';
import { isCurrentStandby, standbyOf } from './standby';
import { unreplicatedAt, volumesToReplicate } from './volumes';

function vm(spec = {}, templateSpec = {}, rest = {}) {
  return VirtualMachine.parse({
    apiVersion: 'kubevirt.io/v1',
    kind: 'VirtualMachine',
    metadata: { name: 'vm1', namespace: 'apps' },
    spec: { template: { spec: { domain: { devices: {} }, ...templateSpec } }, ...spec },
    ...rest,
  });
}
const instance = (phase): any => phase && { status: { phase } };

test.each([
  [{ running: true }, undefined, true, { running: true }],
  [{ running: false }, 'Running', false, { running: false }],
  [{ runStrategy: 'Manual' }, 'Running', true, { runStrategy: 'Manual' }],
  [{ runStrategy: 'Manual' }, undefined, false, { runStrategy: 'Manual' }],
  [{ runStrategy: 'RerunOnFailure' }, 'Failed', true, { runStrategy: 'RerunOnFailure' }],
  [{ runStrategy: 'RerunOnFailure' }, undefined, false, { runStrategy: 'RerunOnFailure' }],
  [{ runStrategy: 'Once' }, 'Succeeded', false, { runStrategy: 'Halted' }],
])('%j with an instance that is %s is on: %s, and is restored as %j', (spec, phase, on, restored) => {
  const state = runStateOf(vm(spec), instance(phase));
  expect(state.on).toBe(on);
  expect(restoredFields(state)).toEqual({ running: null, runStrategy: null, ...restored });
});

test.each([
  ['Manual', 'Failed', [], true],
  ['Once', 'Failed', [], true],
  ['Manual', 'Failed', [{ action: 'Stop' }, { action: 'Start' }], false],
  ['Manual', 'Running', [], false],
  ['RerunOnFailure', 'Failed', [], false],
  ['Always', 'Failed', [], false],
])(
  '%s with an instance that is %s and the requests %j stays crashed: %s',
  (runStrategy, phase, queued, stays) => {
    const subject = vm({ runStrategy }, {}, { status: { stateChangeRequests: queued } });
    expect(staysCrashed(subject, instance(phase))).toBe(stays);
  },
);

test('switching pins the identity, drops the templates, and can be undone', () => {
  const volumes = [
    { name: 'root', dataVolume: { name: 'disk' } },
    { name: 'init', cloudInitNoCloud: { userData: 'x' } },
  ];
  const dataVolumeTemplates = [{ metadata: { name: 'disk' } }];
  const before = vm(
    { dataVolumeTemplates },
    { volumes, domain: { devices: { interfaces: [{ name: 'default' }] } } },
  );
  const resource = {
    resourceName: 'sr-1',
    volumes: [{ number: 0, name: 'root', sizeBytes: 1, claimName: 'disk-drbd', backingClaimName: 'disk' }],
  };

  const patch: any = switchPatch(before, resource, {
    on: true,
    macAddresses: { default: '02:00:00:00:00:01' },
  });
  expect(patch.spec.dataVolumeTemplates).toBeNull();
  expect(patch.spec.template.spec).toEqual({
    volumes: [{ name: 'root', persistentVolumeClaim: { claimName: 'disk-drbd' } }, volumes[1]],
    domain: {
      // What KubeVirt 1.5 and before derive for the name vm1.
      firmware: { uuid: '133bf63e-9459-5126-9b21-b56e9b3d17b3' },
      devices: { interfaces: [{ name: 'default', macAddress: '02:00:00:00:00:01' }] },
    },
  });

  const after = vm({}, patch.spec.template.spec, { metadata: { ...before.metadata, ...patch.metadata } });
  expect((unswitchPatch(after) as any).spec).toEqual({
    dataVolumeTemplates,
    template: { spec: { volumes } },
  });
});

test('dependencies are found in volumes, credentials, hook annotations and either form of revision', () => {
  const subject = vm(
    { instancetype: { revisionName: 'in-spec' }, preference: { name: 'p' } },
    {
      volumes: [
        { name: 'a', cloudInitNoCloud: { secretRef: { name: 'init' } } },
        { name: 'b', sysprep: { configMap: { name: 'answers' } } },
      ],
      accessCredentials: [{ sshPublicKey: { source: { secret: { secretName: 'keys' } } } }],
    },
    { status: { preferenceRef: { controllerRevisionRef: { name: 'in-status' } } } },
  );
  subject.spec.template.metadata = {
    annotations: { 'hooks.kubevirt.io/hookSidecars': '[{"configMap":{"name":"hook"}}]' },
  };
  expect(
    dependenciesOf(subject)
      .map(({ kind, name }) => `${kind}/${name}`)
      .sort(),
  ).toEqual([
    'ConfigMap/answers',
    'ConfigMap/hook',
    'ControllerRevision/in-spec',
    'ControllerRevision/in-status',
    'Secret/init',
    'Secret/keys',
  ]);
});

test('a standby stays current under another site’s defaults, but not under an edit at either site', () => {
  const zone: any = { spec: {} };
  const copyOf = (active) => standbyOf(active, { running: true, on: true }, zone, 'cluster1');
  const active = vm({ running: true }, { hostname: 'db', nodeSelector: { disk: 'fast' } });
  active.metadata.annotations = { 'argocd.argoproj.io/tracking-id': 'app', team: 'shop' };
  const stored: any = structuredClone(copyOf(active));
  expect(stored.metadata.annotations).toMatchObject({ team: 'shop' });
  expect(Object.keys(stored.metadata.annotations).join()).not.toContain('argocd');

  stored.spec.template.spec.architecture = 'amd64';
  expect(isCurrentStandby(stored, copyOf(active))).toBe(true);
  expect(
    isCurrentStandby(stored, copyOf({ ...active, spec: vm({ running: true }, { hostname: 'db' }).spec })),
  ).toBe(false);
  stored.spec.template.spec.hostname = 'edited';
  expect(isCurrentStandby(stored, copyOf(active))).toBe(false);
});

/** The VM after a merge patch of ours. */
function patched(before, patch) {
  const merge = (target, change) =>
    change && typeof change === 'object' && !Array.isArray(change)
      ? Object.fromEntries(
          Object.entries({ ...target, ...change })
            .map(([key, value]) => [
              key,
              change[key] === undefined ? target?.[key] : merge(target?.[key], value),
            ])
            .filter(([, value]) => value !== null && value !== undefined),
        )
      : change;
  return merge(before, patch);
}
const resourceOf = (...claims) => ({
  resourceName: 'sr-1',
  volumes: claims.map((name, number) => ({
    number,
    name,
    sizeBytes: 1,
    claimName: `${name}-drbd`,
    backingClaimName: name,
  })),
});

test('a disk that is switched later is undone with the first, and an eviction strategy set since is kept', () => {
  const disk = (name) => ({ name, dataVolume: { name } });
  const template = (name) => ({ metadata: { name } });
  const first = vm(
    { dataVolumeTemplates: [template('a')] },
    { volumes: [disk('a')], evictionStrategy: 'LiveMigrate' },
  );
  const grown = patched(first, switchPatch(first, resourceOf('a'), {}));
  grown.spec.dataVolumeTemplates = [template('b')];
  grown.spec.template.spec.volumes.push(disk('b'));

  const both = patched(grown, switchPatch(grown, resourceOf('a', 'b'), {}));
  expect(both.spec.dataVolumeTemplates).toBeUndefined();
  expect(patched(both, unswitchPatch(both)).spec).toMatchObject({
    dataVolumeTemplates: [template('a'), template('b')],
    template: { spec: { volumes: [disk('a'), disk('b')], evictionStrategy: 'LiveMigrate' } },
  });

  both.spec.template.spec.evictionStrategy = 'None';
  const handedOver = patched(both, unswitchPatch(both, new Map([['a-drbd', 'a']])));
  expect(handedOver.spec).toMatchObject({
    dataVolumeTemplates: [template('b')],
    template: {
      spec: {
        volumes: [{ name: 'a', persistentVolumeClaim: { claimName: 'a' } }, disk('b')],
        evictionStrategy: 'None',
      },
    },
  });
});

test('a disk stays hotpluggable only if another brings the VM to its node', () => {
  const disk = (name, hotpluggable?) => ({ name, persistentVolumeClaim: { claimName: name, hotpluggable } });
  const flags = (...volumes) =>
    (switchPatch(vm({}, { volumes }), resourceOf('a', 'b'), {}) as any).spec.template.spec.volumes.map(
      ({ persistentVolumeClaim }) => persistentVolumeClaim.hotpluggable,
    );
  expect(flags(disk('a'), disk('b', true))).toEqual([undefined, true]);
  expect(flags(disk('a', true), disk('b', true))).toEqual([undefined, undefined]);
});

test('a standby has the running guest’s MAC address, no memory dump, and no serial of its own', () => {
  const active = vm(
    {},
    {
      domain: { devices: { interfaces: [{ name: 'lan' }] } },
      volumes: [{ name: 'dump', memoryDump: { claimName: 'dump' } }],
    },
  );
  const wanted = standbyOf(
    active,
    { on: true, macAddresses: { lan: '02:00:00:00:00:07' } },
    { spec: {} } as any,
    'cluster1',
  );
  expect(wanted.spec.template.spec).toMatchObject({
    domain: { devices: { interfaces: [{ macAddress: '02:00:00:00:00:07' }] } },
    volumes: [],
  });
  const admitted = structuredClone(wanted);
  admitted.spec.template.spec.domain.firmware!.serial = 'chosen-at-admission';
  expect([isCurrentStandby(wanted, wanted), isCurrentStandby(admitted, wanted)]).toEqual([true, false]);
});

test('a Secret is required if any of its uses is', () => {
  const use = (name, optional) => ({ name, secret: { secretName: 'tls', optional } });
  expect(dependenciesOf(vm({}, { volumes: [use('a', false), use('b', true)] }))).toEqual([
    { kind: 'Secret', name: 'tls', optional: false },
  ]);
});

const said = (type, status, message) => ({ type, status, message });
const NO_INSTANCE = said('Ready', 'False', 'VMI does not exist');
const NOT_MIGRATABLE = said('LiveMigratable', 'False', 'the PVC is not shared');
const NOT_RUNNING = said('Ready', 'False', 'Guest VM is not reported as running');

test.each([
  [[NO_INSTANCE, said('Failure', 'True', 'quota exceeded')], undefined, 'Starting: quota exceeded'],
  [[NO_INSTANCE, NOT_MIGRATABLE], undefined, 'Starting'],
  [[], [NOT_RUNNING, said('PodScheduled', 'False', '0/2 nodes')], 'Starting: 0/2 nodes'],
  [[], [NOT_RUNNING, said('Synchronized', 'False', 'no such network')], 'Starting: no such network'],
  [[], [NOT_MIGRATABLE], 'Starting'],
])('a VM with %j and an instance with %j is described as %s', (conditions, ofInstance, text) => {
  const subject = vm({}, {}, { status: { printableStatus: 'Starting', conditions } });
  expect(describeVm(subject, ofInstance && ({ status: { conditions: ofInstance } } as any))).toBe(text);
});

test.each([
  ['Enabled', true],
  ['Initializing', true],
  ['PendingRestart', true],
  ['Disabled', false],
])('changed block tracking that is %s is replicated: %s', async (state, isReplicated) => {
  const volumes = [{ name: 'root', persistentVolumeClaim: { claimName: 'disk' } }];
  const subject = vm({}, { volumes }, { status: { changedBlockTracking: { state } } });
  const site: any = {
    dependencies: { ControllerRevision: { get: () => undefined } },
    claims: { get: () => ({ status: { capacity: { storage: '1Ti' } } }) },
    client: { list: async () => [{ metadata: { name: 'persistent-state-for-vm1' } }] },
  };
  const [, ...others] = await volumesToReplicate(site, subject);
  expect(others).toMatchObject(isReplicated ? [{ holdsState: true, sizeBytes: (64 + 1024) * 2 ** 20 }] : []);

  const resource: any = { spec: { volumes: [{ claimName: 'disk' }] } };
  expect(unreplicatedAt({ site, vm: subject, resource })).toEqual(isReplicated ? ['vm.state'] : []);
});
