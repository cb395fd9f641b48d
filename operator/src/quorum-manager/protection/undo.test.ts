import { Annotations, Labels } from '@site-recovery/api';
import { UNTRACKED } from '@site-recovery/kube';
import { expect, test } from 'vitest';
import { newRecord } from '../witness/record';
import { isHalfAttached } from './add-disks';
import { giveUpHome, remove } from './remove';
import { ProtectionRun } from './run';
import { awaitRelease, haltIfSwitched } from './undo';

const ref = { namespace: 'shop', name: 'db' };
const resourceName = 'sr-0123456789abcdef';
const NOW = '2030-01-01T00:00:00Z';

/** A site with the VM, its Secret and its DRBDResource. It notes what is written, and changes nothing. */
function siteOf(id, { lost = false, replica = {}, claim = undefined as any, dataVolume = undefined as any }) {
  const writes: { verb: string; kind: string; patch?: any }[] = [];
  const originalDisks = {
    volumes: { 'root-drbd': { name: 'root', dataVolume: { name: 'root' } } },
    dataVolumeTemplates: [{ metadata: { name: 'root' } }],
  };
  const volumes = [
    { name: 'root', persistentVolumeClaim: { claimName: 'root-drbd' } },
    { name: 'keys', secret: { secretName: 'keys' } },
  ];
  const vm = {
    metadata: {
      ...ref,
      uid: 'vm',
      labels: { [Labels.resource]: resourceName },
      annotations: { [Annotations.originalDisks]: JSON.stringify(originalDisks) },
    },
    spec: { runStrategy: 'Halted', template: { spec: { domain: { devices: {} }, volumes } } },
  };
  const volume = { name: 'root', claimName: 'root-drbd', backingClaimName: claim && 'root' };
  const resource = {
    metadata: ref,
    spec: { resourceName, state: 'Up', volumes: [volume] },
    status: { replica: { state: 'Up', usable: 'Yes', ...replica } },
  };
  const secret = { metadata: { name: 'keys', labels: { [Labels.zone]: 'dr' } } };
  const client = {
    get: async ({ kind }) => ({ Secret: secret, DataVolume: dataVolume })[kind],
    list: async ({ kind }) => (kind === 'DataVolume' ? [dataVolume] : []),
    patch: async ({ kind }, _object, patch) => writes.push({ verb: 'patch', kind, patch }),
    delete: async ({ kind }) => writes.push({ verb: 'delete', kind }),
  };
  const claims = { get: () => claim, list: () => (claim ? [claim] : []) };
  const site = {
    id,
    client,
    claims,
    resources: { get: () => resource },
    live: !lost,
    isLost: lost,
    problem: 'down',
  };
  return { site: { ...site, vmsUsing: () => [vm] }, vm, resource, writes };
}

/** A deleted request whose VM belongs to cluster1. */
function unprotecting({ home = {}, other = {}, abandon = '', status = {} }) {
  const at = { cluster1: siteOf('cluster1', home), cluster2: siteOf('cluster2', other) };
  const witness = newRecord('cluster1', NOW);
  const request: any = {
    kind: 'ProtectionRequest',
    metadata: { deletionTimestamp: NOW, annotations: { [Annotations.abandonSites]: abandon } },
    spec: { virtualMachineRef: ref },
    status: {
      ...{ phase: 'Protected', step: { state: 'AwaitingRelease' }, originCluster: 'cluster1' },
      ...{ resourceName, witness, ...status },
    },
  };
  const estate: any = {
    namespace: 'dr',
    zone: { spec: { clusters: Object.keys(at).map((id) => ({ clusterID: id, name: id })) } },
    sites: { cluster1: at.cluster1.site, cluster2: at.cluster2.site },
    failovers: { byIndex: () => [] },
    events: { warning() {} },
    nameOf: (id) => id,
    view: () => ({ ref, request, record: witness, at }),
  };
  const { writes } = at.cluster2;
  const patchesOf = (wanted) => writes.flatMap(({ kind, patch }) => (kind === wanted && patch) || []);
  const deleted = () => writes.filter(({ verb }) => verb === 'delete').map(({ kind }) => kind);
  return { run: new ProtectionRun(estate, request), writes, patchesOf, deleted };
}

const claim = { metadata: { name: 'root' } };
const homeGivenUp = { home: { lost: true }, abandon: 'cluster1' };

test('a VM is not put back on a claim that is being deleted', () => {
  expect(awaitRelease(unprotecting({ home: { claim } }).run)).toEqual({ type: 'done' });
  const terminating = { metadata: { ...claim.metadata, deletionTimestamp: NOW } };
  expect(awaitRelease(unprotecting({ home: { claim: terminating } }).run)).toMatchObject({
    type: 'waiting',
    message: expect.stringMatching(/claim root has been deleted.*Fail the VM over to cluster2/),
  });
});

test.each(['PausedByUser', 'PausedIOError'])(
  'a VM that is %s after it got its turn is not stopped',
  async (reason) => {
    const { run } = unprotecting({ status: { step: { state: 'HaltingVM' }, activeCluster: 'cluster1' } });
    const home: any = run.view.at.cluster1;
    home.vm.spec.runStrategy = 'Always';
    home.instance = {
      metadata: {},
      spec: {},
      status: { conditions: [{ type: 'Paused', status: 'True', reason }] },
    };
    expect(await haltIfSwitched(run)).toMatchObject({ message: expect.stringContaining('The VM is paused') });
    expect(home.writes).toEqual([]);
  },
);

test('the standby and the replica go only while the VM’s site answers', async () => {
  const silent = unprotecting({ home: { lost: true } });
  expect(await remove(silent.run)).toMatchObject({ message: expect.stringContaining('abandon-sites') });
  expect(silent.writes).toEqual([]);

  const { run, deleted, patchesOf } = unprotecting({});
  await remove(run);
  expect(deleted()).toEqual(['Secret', 'VirtualMachine', 'DRBDResource']);
  expect(patchesOf('DRBDResource')).toEqual([{ metadata: UNTRACKED, spec: { discardData: true } }]);
});

test('a disk that the standby owns and no longer names is not collected with it', async () => {
  const ownedBy = (owner) => ({ metadata: { ...ref, name: 'logs', ownerReferences: [owner] } });
  const other = { claim: ownedBy({ kind: 'DataVolume' }), dataVolume: ownedBy({ uid: 'vm' }) };
  const { run, writes } = unprotecting({ other });
  await remove(run);
  expect(writes[0]).toEqual({
    verb: 'patch',
    kind: 'DataVolume',
    patch: { metadata: { ownerReferences: [] } },
  });
});

test.each([
  [{ usable: 'Yes' }, 'unplanned failover'],
  [{ usable: 'FromSnapshot' }, 'unplanned failover'],
  [{ usable: 'No', state: 'Prepared' }, 'to read its copy'],
])('the VM’s site is not given up while the other copy is %o', async (replica, message) => {
  const { run, writes } = unprotecting({ ...homeGivenUp, other: { replica } });
  expect(await giveUpHome(run)).toMatchObject({ type: 'waiting', message: expect.stringContaining(message) });
  expect(writes).toEqual([]);
});

test('with no copy that boots, giving up the VM’s site keeps all that is left of the VM', async () => {
  const { run, deleted, patchesOf } = unprotecting({
    ...homeGivenUp,
    other: { replica: { usable: 'No' }, claim },
  });
  await giveUpHome(run);

  expect(deleted()).toEqual(['DRBDResource']);
  // Without discardData, so the thin LVs stay.
  expect(patchesOf('DRBDResource')).toEqual([
    { metadata: { annotations: { [Annotations.released]: 'true' } } },
  ]);
  expect(patchesOf('Secret')).toMatchObject([{ metadata: { labels: { [Labels.zone]: null } } }]);
  expect(patchesOf('PersistentVolumeClaim')[0].metadata.annotations[Annotations.stale]).toContain(
    'all that is left',
  );
  expect(patchesOf('VirtualMachine')).toMatchObject([
    { spec: { runStrategy: 'Halted' } },
    {
      metadata: { labels: { [Labels.resource]: null } },
      spec: {
        dataVolumeTemplates: null,
        template: { spec: { volumes: [{ persistentVolumeClaim: { claimName: 'root-drbd' } }, {}] } },
      },
    },
  ]);
});

test.each([
  ['Attaching', false, true],
  ['ReleasingDisks', false, true],
  ['Attaching', true, false],
  ['SyncingDisks', false, false],
])('adding a disk, in %s and with its site lost %s, holds up unprotecting: %s', (state, lost, expected) => {
  const status = { step: { state }, including: { cluster: 'cluster1' } };
  expect(isHalfAttached(unprotecting({ home: { lost }, status }).run)).toBe(expected);
});
