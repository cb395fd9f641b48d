import { describe, expect, test } from 'vitest';
import { check } from './prepare';
import { releaseOldCopy } from './replace';
import { ReseedRun } from './run';

const WHOLE = { role: 'Primary', usable: 'Yes', volumes: [{ disk: 'UpToDate' }] };
const vm = { namespace: 'apps', name: 'db' };

/** A VM that is active at cluster1, with a re-seed of cluster2 that has just committed. */
function committed({
  active = WHOLE as object,
  source = {},
  ready = 'True',
  failovers = [] as object[],
  by = 'me',
  standby = {},
  deletedAt = undefined as string | undefined,
} = {}) {
  const writes: string[] = [];
  const resource = (site: string, replica: object) => ({
    metadata: { ...vm, deletionTimestamp: site === 'cluster2' ? deletedAt : undefined },
    spec: { site, state: 'Up', resourceName: 'sr-1', revision: 1, epoch: 1, volumes: [] },
    status: { placement: { nodeName: `${site}-node` }, replica },
  });
  const site = (id: string) => ({
    id,
    live: true,
    problem: 'No answer',
    nodes: { get: () => ({ status: { conditions: [{ type: 'Ready', status: ready }] } }) },
    client: {
      patch: async (_type, object) => (writes.push(`patch at ${id}`), object),
      delete: async () => writes.push(`delete at ${id}`),
    },
  });
  const sites = { cluster1: { ...site('cluster1'), ...source }, cluster2: site('cluster2') };
  const record = {
    revision: 2,
    epoch: 1,
    owner: 'cluster1',
    cluster1: {},
    cluster2: {},
    reseeding: { site: 'cluster2', pairing: 1, by },
  };
  const estate: any = {
    sites,
    zone: { spec: { clusters: ['cluster1', 'cluster2'].map((id) => ({ name: id, clusterID: id })) } },
    nameOf: (id: string) => id,
    groupOf: () => undefined,
    failovers: { byIndex: () => failovers },
    client: {
      patchStatus: async (_type, _request, { witness }) => writes.push(witness.reseeding ? 'mark' : 'unmark'),
    },
    view: () => ({
      ref: vm,
      record,
      request: { metadata: {}, status: { phase: 'Protected', resourceName: 'sr-1', witness: record } },
      at: {
        cluster1: { site: sites.cluster1, resource: resource('cluster1', active) },
        cluster2: { site: sites.cluster2, resource: resource('cluster2', standby) },
      },
    }),
  };
  const reseed: any = {
    metadata: { name: 'move', uid: 'me' },
    spec: { virtualMachineRef: vm, cluster: 'cluster2' },
    status: { cluster: 'cluster2', resourceName: 'sr-1', pairing: 1 },
  };
  return {
    run: new ReseedRun(estate, reseed, { cluster2: { pulse: () => 'Beating' } } as any, {} as any),
    writes,
  };
}

describe.each([
  ['its disk has failed', { active: { ...WHOLE, usable: 'No', volumes: [{ disk: 'Diskless' }] } }],
  [
    'it is being resynced',
    { active: { ...WHOLE, volumes: [{ disk: 'UpToDate' }, { disk: 'Inconsistent' }] } },
  ],
  ['it has not promoted', { active: { ...WHOLE, role: 'Secondary' } }],
  ['its node is dead', { ready: 'Unknown' }],
  ['its site is lost', { source: { live: false, isLost: true } }],
])('when the active copy is in doubt because %s', (_why, trouble) => {
  test('a re-seed is refused', () => {
    expect(check(committed(trouble).run)).toMatchObject({ type: 'failed', reason: 'OnlyGoodCopy' });
  });

  test('one that has committed leaves the old copy, and gives it back to the record', async () => {
    const { run, writes } = committed(trouble);
    expect(await releaseOldCopy(run)).toMatchObject({ type: 'failed', reason: 'OldCopyNeeded' });
    expect(writes).toEqual(['unmark']);
  });
});

describe('the old copy', () => {
  const unplanned = { metadata: { name: 'now' }, spec: { failoverType: 'unplanned' } };
  test.each([
    ['goes when the active one is whole', {}, ['patch at cluster2', 'delete at cluster2']],
    ['stays while the active site has not been listed yet', { source: { live: false, isLost: false } }, []],
    ['is given back for an unplanned failover', { failovers: [unplanned] }, ['unmark']],
    [
      'is given back if its link is lost meanwhile',
      { standby: { usable: 'Yes', connection: 'Connecting' } },
      ['unmark'],
    ],
    [
      'is given back too if it was deleted while in use',
      { failovers: [unplanned], deletedAt: 'now' },
      ['unmark'],
    ],
    ['is left to a re-seed that has taken over', { by: 'another' }, []],
  ])('%s', async (_name, world, expected) => {
    const { run, writes } = committed(world);
    await releaseOldCopy(run);
    expect(writes).toEqual(expected);
  });
});
