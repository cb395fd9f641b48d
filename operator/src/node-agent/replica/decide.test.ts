import type { DRBDResourceSpec } from '@site-recovery/api';
import { NO_RESYNC, ownerTag, type ResourceStatus, type VolumeStatus } from '@site-recovery/drbd';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decide } from './decide';
import type { Intent } from './intent';
import { newMemory, type Memory } from './memory';
import type { View } from './view';

const R = 'sr-0123456789abcdef';
const SIZE = 2 ** 26;
const lv = (name: string, more = {}) => ({
  volumeGroup: 'vg',
  name,
  sizeBytes: SIZE,
  usedBytes: 0,
  isThinPool: false,
  active: true,
  suspended: false,
  zeroesNewBlocks: true,
  tags: [ownerTag(R)],
  ...more,
});
const pool = lv('pool', { isThinPool: true });
const allVolumes = [pool, ...[0, 1].flatMap((n) => [lv(`${R}-data-${n}`), lv(`${R}-meta-${n}`)])];

interface Sketch {
  spec?: Partial<DRBDResourceSpec>;
  memory?: Partial<Memory>;
  kernel?: Partial<ResourceStatus> | 'down';
  volumes?: Partial<VolumeStatus>[];
  view?: Partial<View>;
  helper?: Partial<View['helper']>;
  connects?: number;
}

/** A Secondary with two thin volumes, in sync, with whatever the sketch changes. */
function viewOf({ spec, memory, kernel, volumes = [], view, helper, connects = 0 }: Sketch): View {
  const intent = {
    deleting: false,
    spec: {
      site: 'cluster2',
      owner: 'cluster1',
      epoch: 2,
      role: 'Secondary',
      state: 'Up',
      resourceName: R,
      storage: { volumeGroup: 'vg', thinPool: 'pool' },
      peer: { address: '192.0.2.1', port: 7000 },
      volumes: [0, 1].map((number) => ({ number, name: `d${number}`, sizeBytes: SIZE })),
      ...spec,
    },
  } as Intent;
  const link = { peerDisk: 'UpToDate', replication: 'Established', outOfSyncKiB: 0, receivedKiB: 0 };
  const up = { name: R, role: 'Secondary', frozen: false, connection: 'Connected', peerRole: 'Primary' };
  const states = [0, 1].map((number) => ({
    ...{ number, minor: number, disk: 'UpToDate', sizeKiB: SIZE / 1024, writtenKiB: 8, ...link },
    ...(volumes[number] ?? volumes[0]),
  }));
  const known = { metadata: 'Valid', hasData: true, attachedInBoot: 'boot', followedEpoch: 2 } as const;
  return {
    memory: {
      ...newMemory(intent, 'me', false),
      ...known,
      writtenConfig: 'c',
      appliedConfig: 'c',
      ...memory,
    },
    now: new Date(0),
    bootId: 'boot',
    unusedName: 'new',
    helper: {
      calls: [],
      ...NO_RESYNC,
      holdsReconnect: kernel === 'down' || kernel?.role !== 'Primary',
      promotionAnswered: false,
      unflushed: [],
      ...helper,
    },
    ...(kernel === 'down'
      ? { inventory: { volumes: allVolumes, gates: [] } }
      : { kernel: { ...up, volumes: states, ...kernel } }),
    recent: { connects, frozenWithoutCallMs: 0, disklessMs: 0 },
    ...view,
  };
}

const first = (sketch: Sketch) => decide(viewOf(sketch)).actions[0];
const types = (sketch: Sketch) => decide(viewOf(sketch)).actions.map(({ type }) => type);
const noLink = { peerDisk: 'DUnknown', replication: 'Off' };
const cutOff = { kernel: { connection: 'NetworkFailure', peerRole: 'Unknown' }, volumes: [noLink] };
const set = { name: 'old', purpose: 'BeforeResync', createdAt: '', writeMark: 'boot 8 8' } as const;
const holding = { snapshots: [set], fallback: 'old' };
const resyncCall = { calls: [{ id: 'c', event: 'before-resync-target', granted: false } as const] };
const asOwner = { owner: 'cluster2', role: 'Primary' } as const;

it('has nothing to do, and nothing to poll, when all is well', () => {
  expect(decide(viewOf({}))).toEqual({ actions: [] });
  expect(decide(viewOf({ ...cutOff, memory: holding, helper: { resyncAllowed: true } }))).toEqual({
    actions: [],
  });
});

describe('snapshots', () => {
  it('are begun when the link is lost, and no resync is allowed meanwhile', () => {
    expect(decide(viewOf(cutOff)).actions).toMatchObject([
      { changes: { taking: { purpose: 'BeforeResync', whole: true } } },
    ]);
    expect(types({ ...cutOff, memory: { taking: { ...set, whole: true } } })).toEqual(['take-snapshots']);
  });

  it('close a link that could return before they exist, or on which the Primary’s writes wait', () => {
    const memory = { taking: { ...set, whole: true } };
    expect(types({ ...cutOff, kernel: { connection: 'Connecting' }, memory })).toEqual([
      'cut-link',
      'take-snapshots',
    ]);
    const volumes = [{ disk: 'Outdated', replication: 'WFBitMapT' }];
    expect(types({ volumes, memory, helper: resyncCall })).toEqual(['cut-link', 'take-snapshots']);
    expect(types({ ...cutOff, kernel: { connection: 'StandAlone' }, memory })).toEqual(['take-snapshots']);
  });

  it('keep a resync into an overlay from filling the pool', () => {
    const memory = { ...holding, overlay: { set: 'old' } };
    const sketch = {
      volumes: [{ disk: 'Inconsistent', replication: 'SyncTarget' }],
      memory,
      helper: { resyncAllowed: true },
    };
    expect(types(sketch)).toEqual([]);
    expect(decide(viewOf({ ...sketch, view: { poolIsFull: true } }))).toMatchObject({
      actions: [{ type: 'cut-link' }],
      problem: expect.stringContaining('waits for room'),
    });
  });

  it('keep an overlay that cannot be merged yet from filling the pool', () => {
    const sketch = (purpose) => ({
      memory: { snapshots: [{ ...set, purpose }], overlay: { set: 'old' } },
      view: { poolIsFull: true },
    });
    expect(types(sketch('Diverged'))).toContain('cut-link');
    expect(types(sketch('BeforeResync'))).not.toContain('cut-link');
  });

  it('are gone back to only once another set’s overlay is out of the way', () => {
    const memory = { ...holding, restore: 'Begun', metadata: 'Stale', hasData: false } as const;
    const sketch = { spec: { owner: 'cluster2', role: 'Primary' }, kernel: 'down' } as const;
    expect(types({ ...sketch, memory })).toEqual(['roll-back']);
    expect(types({ ...sketch, memory: { ...memory, overlay: { set: 'other' } } })).toEqual(['merge-overlay']);
  });

  it('keep their overlay while a replaced copy is taken up again', () => {
    const memory = {
      ...holding,
      metadata: 'Stale',
      hasData: false,
      intact: true,
      overlay: { set: 'old' },
    } as const;
    expect(types({ spec: { state: 'Reserved', resumesAt: 2 }, kernel: 'down', memory })).toEqual([]);
  });

  it('are thrown away if anything was written while they were taken', () => {
    const taking = { ...set, name: 'new', writeMark: 'boot 8 4', whole: true, made: true };
    const step = first({ ...cutOff, memory: { ...holding, taking } });
    expect(step).toMatchObject({ changes: { litter: ['new'] } });
    expect(step).not.toHaveProperty('changes.fallback');
  });

  it.for([
    ['Inconsistent', 'Inconsistent'],
    ['UpToDate', 'Outdated'],
  ])('are never replaced by ones of disks %s and %s', (disks) => {
    const volumes = disks.map((disk) => ({ ...noLink, disk, writtenKiB: 99 }));
    expect(types({ ...cutOff, volumes, memory: holding, helper: { resyncAllowed: true } })).toEqual([]);
  });

  it('are not trusted once one volume has run ahead of another', () => {
    const waiting = { disk: 'Outdated', replication: 'WFBitMapT' };
    expect(
      first({
        volumes: [waiting, { receivedKiB: 0 }],
        kernel: { peerRole: 'Secondary' },
        helper: resyncCall,
      }),
    ).toHaveProperty('changes.taking');
    expect(types({ volumes: [waiting, { receivedKiB: 4 }], helper: resyncCall })).toEqual(['set-policy']);
  });

  it('do not hold up the resync of an owner that was promoted just as it became a target', () => {
    const volumes = [{ disk: 'Outdated', replication: 'WFBitMapT' }];
    const kernel = { role: 'Primary', peerRole: 'Secondary' };
    const sketch = { spec: asOwner, kernel, volumes, memory: { wroteAlone: true }, helper: resyncCall };
    expect(decide(viewOf(sketch)).actions).toMatchObject([{ policy: { allowedMinors: [0, 1] } }]);
  });

  it('go only after resyncs are barred again, and Diverged ones stay', () => {
    expect(decide(viewOf({ memory: holding, helper: { resyncAllowed: true } })).actions).toMatchObject([
      { policy: { resyncAllowed: false } },
    ]);
    expect(first({ memory: holding })).toMatchObject({ changes: { snapshots: [], litter: ['old'] } });
    const diverged = { ...set, purpose: 'Diverged' } as const;
    expect(first({ memory: { ...holding, snapshots: [diverged] } })).toMatchObject({
      changes: { snapshots: [diverged], litter: [] },
    });
  });

  it('are removed only after a crowd’s failovers, unless someone has asked for it', () => {
    const memory = { litter: ['old'] };
    expect(decide(viewOf({ memory, view: { manyAreMoving: true } })).actions).toEqual([]);
    expect(first({ memory })).toEqual({ type: 'remove-snapshots' });
    const discarded = { memory, spec: { discardSnapshots: ['old'] }, view: { manyAreMoving: true } };
    expect(first(discarded)).toEqual({ type: 'remove-snapshots' });
  });
});

describe('a refused link', () => {
  const refused = (connects: number, memory: Partial<Memory>, spec = {}) =>
    first({
      kernel: { connection: 'StandAlone', peerRole: 'Unknown' },
      volumes: [noLink],
      helper: { resyncAllowed: true },
      memory: { ...holding, followedEpoch: 1, ...memory },
      connects,
      spec,
    });

  it('is met with stronger remedies in turn, and the data is kept first', () => {
    expect(refused(0, {})).toEqual({ type: 'connect', discardMyData: false });
    expect(refused(1, {})).toMatchObject({ changes: { snapshots: [{ purpose: 'Diverged' }] } });
    expect(refused(1, { divergenceKept: true })).toEqual({ type: 'connect', discardMyData: true });
    expect(refused(3, { stoodDownClean: true })).toMatchObject({ changes: { divergenceKept: true } });
    expect(refused(3, { divergenceKept: true })).toMatchObject({ changes: { metadata: 'Stale' } });
  });

  it('never costs the owner its data, nor a copy that has followed this owner', () => {
    expect(refused(9, { divergenceKept: true }, { owner: 'cluster2' })).toEqual({
      type: 'connect',
      discardMyData: false,
    });
    expect(refused(9, { divergenceKept: true, followedEpoch: 2 })).toEqual({
      type: 'connect',
      discardMyData: false,
    });
  });
});

describe('is stopped, and says why,', () => {
  const inventory = (...volumes: ReturnType<typeof lv>[]) => ({ inventory: { volumes, gates: [] } });
  const allowed = { helper: { resyncAllowed: true } };
  it.for<[string, Sketch]>([
    ['no thin pool vg/pool', { kernel: 'down', ...allowed, view: inventory() }],
    [
      'not made by this agent',
      { kernel: 'down', ...allowed, view: inventory(pool, lv(`${R}-data-0`, { tags: [] })) },
    ],
    [
      'does not zero',
      {
        kernel: 'down',
        ...allowed,
        memory: { metadata: 'Stale', hasData: false },
        view: inventory({ ...pool, zeroesNewBlocks: false }),
      },
    ],
    ['is gone', { kernel: 'down', spec: asOwner, view: inventory(pool) }],
    [
      'no DRBD metadata',
      { kernel: 'down', ...allowed, spec: asOwner, memory: { metadata: 'Stale', hasData: false } },
    ],
    ['helper', { kernel: 'down', ...allowed, view: { nodeProblem: 'Another helper is set.' } }],
    ['instead of', { kernel: { peerRole: 'Secondary' }, spec: asOwner, volumes: [{ sizeKiB: 4096 }] }],
  ])('by: %s', ([problem, sketch]) => {
    expect(decide(viewOf(sketch))).toMatchObject({ actions: [], problem: expect.stringContaining(problem) });
  });
});

it('counts a detached disk as lost, unless nothing can be acknowledged without it', () => {
  const primary = { spec: asOwner, kernel: { role: 'Primary' } };
  expect(first({ volumes: [{ ...noLink, disk: 'Diskless' }] })).toMatchObject({
    changes: { diskLost: true },
  });
  expect(first({ ...primary, volumes: [{ disk: 'Diskless' }] })).toMatchObject({
    changes: { diskLost: true },
  });
  expect(types({ ...primary, volumes: [{ disk: 'Diskless', peerDisk: 'Outdated' }] })).toEqual([]);
});

it('still owes a snapshot of divergent data when only its metadata is gone', () => {
  const volumes = allVolumes.filter(({ name }) => !name.includes('meta'));
  const taking = { ...set, purpose: 'Diverged', whole: true } as const;
  const view = viewOf({
    kernel: 'down',
    memory: { wroteAlone: true, taking },
    view: { inventory: { volumes, gates: [] } },
  });
  expect(decide(view).actions[1]).toMatchObject({ changes: { metadata: 'Stale', wroteAlone: true } });
});

it('lets go of the backings before going back to snapshots, and gives that up once it is not the owner', () => {
  const memory = { ...holding, restore: 'Begun', metadata: 'Stale', hasData: false } as const;
  const gated = {
    inventory: { volumes: allVolumes, gates: [{ name: `${R}-gate-0`, sizeBytes: SIZE, backing: '7:0' }] },
  };
  expect(types({ kernel: 'down', spec: asOwner, memory, view: gated })).toEqual(['release-backings']);
  expect(types({ kernel: 'down', spec: asOwner, memory })).toEqual(['roll-back']);
  expect(first({ kernel: 'down', memory })).toHaveProperty('changes', { restore: undefined });
});

it('does not release while an answer still lies in the helper’s files', () => {
  const request = {
    number: 1,
    epoch: 2,
    reason: 'Promotion',
    bootId: 'boot',
    askedAt: '',
    spent: true,
  } as const;
  const sketch = { spec: asOwner, kernel: { role: 'Primary', peerRole: 'Secondary' }, memory: { request } };
  expect(first(sketch)).toMatchObject({ changes: { released: 1 } });
  expect(types({ ...sketch, helper: { promotionAnswered: true } })).toEqual(['end-promotion']);
});

it('from any state stops taking notes, and then does nothing that the owner’s data forbids', () => {
  const disk = fc.constantFrom('UpToDate', 'UpToDate', 'Consistent', 'Outdated', 'Inconsistent', 'Diskless');
  const volume = fc.record({
    disk,
    peerDisk: fc.constantFrom('UpToDate', 'DUnknown', 'Inconsistent'),
    replication: fc.constantFrom('Established', 'Off', 'WFBitMapT'),
  });
  const kernel = fc.record({
    role: fc.constantFrom('Primary', 'Secondary'),
    frozen: fc.boolean(),
    connection: fc.constantFrom('Connected', 'Connecting', 'StandAlone'),
    peerRole: fc.constantFrom('Primary', 'Secondary'),
  });
  const flags = {
    wroteAlone: fc.boolean(),
    diskLost: fc.boolean(),
    hasData: fc.boolean(),
    followedEpoch: fc.nat(2),
  };
  const sketch = fc.record({
    spec: fc.record({
      owner: fc.constantFrom('cluster1', 'cluster2'),
      role: fc.constantFrom('Primary', 'Secondary'),
      state: fc.constantFrom('Up', 'Up', 'Up', 'Prepared'),
      acceptDataLoss: fc.boolean(),
    }),
    memory: fc.tuple(fc.record(flags), fc.constantFrom({}, holding)).map(([a, b]) => ({ ...a, ...b })),
    kernel: fc.oneof({ arbitrary: kernel, weight: 5 }, { arbitrary: fc.constant('down'), weight: 1 }),
    volumes: fc.array(volume, { minLength: 1, maxLength: 2 }),
    helper: fc.record({ resyncAllowed: fc.boolean(), calls: fc.constantFrom([], resyncCall.calls) }),
    connects: fc.nat(4),
  });
  fc.assert(
    fc.property(sketch, (drawn) => {
      const view = viewOf(drawn as Sketch);
      for (
        let notes = 0, [step] = decide(view).actions;
        step?.type === 'remember';
        [step] = decide(view).actions
      ) {
        expect(++notes).toBeLessThan(10);
        view.memory = { ...view.memory, ...step.changes };
      }
      const isOwner = drawn.spec.owner === 'cluster2';
      for (const action of decide(view).actions) {
        if (action.type === 'connect' && action.discardMyData)
          expect([isOwner, Boolean(view.memory.wroteAlone)]).toEqual([false, false]);
        if (
          action.type === 'set-policy' &&
          !isOwner &&
          (action.policy.resyncAllowed || action.policy.allowedMinors.length > 0)
        )
          expect(view.memory.wroteAlone).toBeFalsy();
        if (action.type === 'promote') expect([isOwner, action.force]).toEqual([true, false]);
        if (action.type === 'stand-down') expect(isOwner).toBe(false);
      }
    }),
    { seed: 11, numRuns: 2000 },
  );
});

it('finishes an `adjust` that was cut short, and has left the Primary standing alone', () => {
  const kernel = { role: 'Primary', connection: 'StandAlone' };
  const sketch = { spec: asOwner, kernel, volumes: [noLink] };
  expect(types({ ...sketch, memory: { appliedConfig: 'older' } })).toContain('adjust');
  expect(types(sketch)).not.toContain('adjust');
});

it('enlarges the activity log of release 0.2.0 only while DRBD is down', () => {
  const memory = { largeActivityLog: undefined };
  expect(decide(viewOf({ memory })).actions).toEqual([]);
  expect(JSON.stringify(decide(viewOf({ memory, kernel: 'down' })).actions[0])).toContain(
    '"largeActivityLog":true',
  );
});
