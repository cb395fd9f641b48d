import { expect, it } from 'vitest';
import { decide } from '../decide';
import { newMemory } from '../memory';
import { replicaStatus } from '../status';

const ORDER = '2026-01-01T00:00:00.000Z';

/** A standby over the user's own claim, in sync, on a drained node. */
function viewOf({ spec, kernel, volume, memory, gates = [] }: any = {}): any {
  const volumes = [{ number: 0, name: 'root', sizeBytes: 1024, backingClaimName: 'own' }];
  const wanted = {
    site: 'cluster1',
    owner: 'cluster2',
    role: 'Secondary',
    epoch: 2,
    state: 'Up',
    storage: {},
    volumes,
  };
  const intent: any = { letGoAt: ORDER, spec: { ...wanted, ...spec } };
  const disk = {
    number: 0,
    disk: 'UpToDate',
    peerDisk: 'UpToDate',
    replication: 'Established',
    sizeKiB: 1,
    outOfSyncKiB: 0,
  };
  const up = { role: 'Secondary', peerRole: 'Primary', connection: 'Connected', frozen: false };
  const known = {
    metadata: 'Valid',
    hasData: true,
    wroteAlone: undefined,
    attachedInBoot: 'boot',
    followedEpoch: 2,
  };
  return {
    memory: { ...newMemory(intent, 'me', false), ...known, ...memory },
    now: new Date(0),
    bootId: 'boot',
    helper: { calls: [], unflushed: [], allowedMinors: [] },
    recent: { connects: 0, frozenWithoutCallMs: 0, disklessMs: 0 },
    ...(kernel === 'down'
      ? { inventory: { volumes: [], gates } }
      : { kernel: { ...up, volumes: [{ ...disk, ...volume }], ...kernel } }),
  };
}

const types = (sketch?: object) => decide(viewOf(sketch)).actions.map(({ type }) => type);
const answer = (sketch?: object) => replicaStatus(viewOf(sketch), false, new Map()).letGoFor;
const asOwner = { owner: 'cluster1', role: 'Primary' };

it('stops DRBD, then frees the backings, and only then answers, with its metadata still valid', () => {
  const stages = [{}, { kernel: 'down', gates: [{}] }, { kernel: 'down' }];
  expect(stages.map(types)).toEqual([['take-down'], ['release-backings'], []]);
  expect(stages.map(answer)).toEqual([undefined, undefined, ORDER]);
});

it('demotes an owner without force, and does not promote it again', () => {
  expect(types({ spec: asOwner, kernel: { role: 'Primary', peerRole: 'Secondary' } })).toEqual(['demote']);
  expect(types({ spec: asOwner, kernel: { peerRole: 'Secondary' } })).toEqual(['take-down']);
});

it.each([
  [
    '2 MiB to go',
    {
      kernel: { peerRole: 'Secondary' },
      volume: { replication: 'SyncSource', peerDisk: 'Inconsistent', outOfSyncKiB: 2048 },
    },
  ],
  ['runs on this copy alone', { volume: { peerDisk: 'Diskless' } }],
  ['going back', { memory: { restore: 'Begun' } }],
])('stays, and says why: %s', (why, sketch) => {
  expect(types(sketch)).not.toContain('take-down');
  expect(decide(viewOf(sketch)).problem).toContain(why);
});

it('does not wait for its own resync, which resumes later', () => {
  expect(types({ volume: { replication: 'SyncTarget', disk: 'Inconsistent' } })).toEqual(['take-down']);
});

it('gives no answer while it is being unprotected', () => {
  expect(answer({ kernel: 'down', spec: { state: 'Prepared' } })).toBeUndefined();
});
