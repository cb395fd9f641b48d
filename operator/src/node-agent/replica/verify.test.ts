import { NO_RESYNC } from '@site-recovery/drbd';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decide } from './decide';
import { including, without, type Extent } from './extents';
import type { Intent } from './intent';
import { newMemory } from './memory';
import { LinkWatch } from './scan';
import { replicaStatus } from './status';
import type { View } from './view';

const GIB = 2 ** 30;
const ORDER = { id: 'one', epoch: 2, repair: true, onlyKnownDifferences: false, keepSnapshot: true };
const part = (gib: number) => ({ volume: 0, from: gib * GIB, to: (gib + 1) * GIB });

/** The owner of one volume of 2 GiB, in sync. The test plays DRBD and the witness. */
class Owner {
  readonly volume = {
    ...{ number: 0, minor: 0, sizeKiB: (2 * GIB) / 1024, writtenKiB: 0, receivedKiB: 0, outOfSyncKiB: 0 },
    ...{ disk: 'UpToDate', peerDisk: 'UpToDate', replication: 'Established', inFlight: 0 },
  };
  readonly view: View;

  constructor(order: object = {}) {
    const volumes = [{ number: 0, name: 'root', sizeBytes: 2 * GIB }];
    const orders = { site: 'cluster1', owner: 'cluster1', epoch: 2, role: 'Primary', state: 'Up' };
    const intent = { spec: { ...orders, volumes, verification: { ...ORDER, ...order } } } as Intent;
    this.view = {
      memory: { ...newMemory(intent, 'me', false), metadata: 'Valid', hasData: true, attachedInBoot: 'boot' },
      ...{ now: new Date(0), bootId: 'boot', unusedName: 'new', linkSession: 'first' },
      helper: { calls: [], unflushed: [], ...NO_RESYNC, promotionAnswered: false },
      kernel: {
        name: 'r',
        role: 'Primary',
        frozen: false,
        connection: 'Connected',
        peerRole: 'Secondary',
        volumes: [this.volume],
      },
      recent: { connects: 0, frozenWithoutCallMs: 0, disklessMs: 0 },
    };
  }

  get spec() {
    return this.view.memory.intent.spec;
  }

  get status() {
    return replicaStatus(this.view, true, new Map());
  }

  /** Takes every note, and gives the action that follows. */
  next() {
    for (let notes = 0; notes < 20; notes++) {
      const [action] = decide(this.view).actions;
      if (action?.type !== 'remember') return action;
      Object.assign(this.view.memory, action.changes);
    }
    throw new Error('It never stops taking notes');
  }

  compare(expected: Extent, markedKiB = this.volume.outOfSyncKiB) {
    expect(this.next()).toEqual({ type: 'compare', part: expected });
    this.view.memory.scan!.current = { ...expected, session: this.view.linkSession };
    this.volume.outOfSyncKiB = markedKiB;
  }

  grant() {
    this.next();
    this.spec.grant = { incarnation: 'me', number: this.status.request!.number };
  }

  repair() {
    expect(this.next()).toEqual({ type: 'begin-repair' });
    const { scan, differences } = this.view.memory;
    Object.assign(scan!, {
      todo: differences,
      repairs: scan!.repairs + 1,
    });
    this.volume.outOfSyncKiB = 0;
  }
}

function withDifference(order?: object) {
  const owner = new Owner(order);
  owner.compare(part(0));
  owner.compare(part(1), 4);
  return owner;
}

describe('a verification', () => {
  it('goes a part at a time, and asks the witness nothing when the copies are the same', () => {
    const owner = new Owner();
    owner.compare(part(0));
    owner.compare(part(1));
    expect(owner.next()).toBeUndefined();
    expect(owner.status).toMatchObject({
      request: undefined,
      verification: { state: 'Done', volumes: [{ comparedBytes: 2 * GIB, differingBytes: 0 }] },
    });
  });

  it('waits for results that come after DRBD has called a part done, but not for a busy VM to rest', () => {
    const owner = new Owner({ repair: false });
    owner.compare(part(0));
    owner.volume.inFlight = 1;
    expect(owner.next()).toBeUndefined();
    Object.assign(owner.volume, { inFlight: 0, outOfSyncKiB: 4 });
    owner.compare(part(1));
    expect(owner.view.memory.differences).toEqual([part(0)]);

    owner.volume.inFlight = 8;
    owner.next();
    expect(owner.status.verification!.state).toBe('Comparing');
    owner.view.now = new Date(5000);
    owner.next();
    expect(owner.status.verification!.state).toBe('Done');
  });

  it('does a part again if the link may have been lost in it', () => {
    const owner = new Owner();
    owner.compare(part(0));
    owner.view.linkSession = 'second';
    owner.compare(part(0));
  });

  it('begins no part once the owner is told to demote', () => {
    const owner = new Owner();
    owner.next();
    owner.spec.role = 'Secondary';
    expect(decide(owner.view).actions).toEqual([{ type: 'demote' }]);
  });

  it('repairs only once the witness knows, and releases only after a clean comparison', () => {
    const owner = withDifference();
    expect(owner.next()).toBeUndefined();
    expect(owner.status).toMatchObject({ differs: true, request: { reason: 'PeerDiskBehind' } });
    owner.grant();
    owner.repair();
    owner.next();
    expect(owner.status).toMatchObject({ differs: true, released: undefined });
    owner.compare(part(1));
    owner.next();
    expect(owner.status).toMatchObject({
      differs: undefined,
      released: { number: 1 },
      verification: { state: 'Done', volumes: [{ comparedBytes: 2 * GIB, differingBytes: 4096 }] },
    });
  });

  it('repairs only once the standby will keep its snapshot', () => {
    const owner = withDifference({ keepSnapshot: undefined });
    owner.grant();
    expect(owner.next()).toBeUndefined();
    expect(owner.status).toMatchObject({ differs: true, verification: { state: 'Repairing' } });
    owner.spec.verification!.keepSnapshot = true;
    owner.repair();
  });

  it('has the standby keep the blocks that any resync would overwrite', () => {
    const standby = new Owner({ repair: false, keepSnapshot: undefined });
    Object.assign(standby.spec, { owner: 'cluster2', role: 'Secondary' });
    Object.assign(standby.view.kernel!, { role: 'Secondary', peerRole: 'Primary' });
    standby.next();
    standby.volume.outOfSyncKiB = 4;
    standby.next();
    standby.spec.verification = undefined;
    Object.assign(standby.view.memory, { checksums: undefined });
    standby.view.kernel!.connection = 'Connecting';
    expect(standby.next()).toEqual({ type: 'take-snapshots' });
    expect(standby.view.memory.taking).toMatchObject({ purpose: 'BeforeRepair' });
  });

  it('gives up after three repairs, with the copies still known to differ', () => {
    const owner = withDifference();
    owner.grant();
    for (let round = 0; round < 3; round++) {
      owner.repair();
      owner.compare(part(1), 4);
    }
    expect(owner.next()).toBeUndefined();
    expect(owner.status).toMatchObject({
      differs: true,
      released: undefined,
      verification: { recurring: true },
    });
  });

  it('remembers differences that DRBD has forgotten, after the order is gone', () => {
    const owner = withDifference({ repair: false });
    owner.grant();
    expect(owner.next()).toBeUndefined();
    owner.spec.verification = undefined;
    owner.volume.outOfSyncKiB = 0;
    expect(owner.next()).toEqual({ type: 'lift-checksums', leaving: 'Lifted' });
    expect(owner.status).toMatchObject({ differs: true, released: undefined });
  });

  it('applies a new resource file between two parts', () => {
    const owner = new Owner();
    owner.compare(part(0));
    owner.view.memory.writtenConfig = 'new';
    owner.volume.replication = 'VerifyS';
    expect(owner.next()).toBeUndefined();
    owner.volume.replication = 'Established';
    expect(owner.next()).toEqual({ type: 'adjust' });
  });

  it('lifts verify-alg before it connects again', () => {
    const owner = new Owner();
    owner.next();
    owner.view.kernel!.connection = 'StandAlone';
    expect(owner.next()).toEqual({ type: 'lift-checksums', leaving: 'Off' });
  });

  it('keeps the old owner’s copy, and resyncs all of it, after a failover to one that differed', () => {
    const owner = withDifference({ repair: false });
    owner.next();
    Object.assign(owner.spec, { owner: 'cluster2', epoch: 3 });
    Object.assign(owner.view.kernel!, { role: 'Secondary', connection: 'Connecting' });
    expect(owner.next()).toEqual({ type: 'take-down' });
    expect(owner.view.memory).toMatchObject({ metadata: 'Stale', intact: true, wroteAlone: true });
  });
});

it('a link session ends with the link, a handler’s call, or the process', () => {
  const { kernel, helper } = new Owner().view;
  const watch = new LinkWatch();
  const sessions = [
    watch.observe(kernel, helper),
    watch.observe(kernel, helper),
    watch.observe({ ...kernel!, connection: 'Connecting' }, helper),
    watch.observe(kernel, { ...helper, calls: [{ id: 'c', event: 'fence-peer', granted: false }] }),
    new LinkWatch().observe(kernel, helper),
  ];
  expect(sessions.map((session) => sessions.indexOf(session))).toEqual([0, 0, 2, 3, 4]);
});

it('extents behave as sets of bytes', () => {
  const anyExtent = fc
    .tuple(fc.nat(1), fc.nat(20), fc.integer({ min: 1, max: 8 }))
    .map(([volume, from, length]) => ({ volume, from, to: from + length }));
  const bytesOf = ({ volume, from, to }: Extent) =>
    Array.from({ length: to - from }, (_, at) => `${volume}/${from + at}`);
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.boolean(), anyExtent)), (changes) => {
      let extents: Extent[] = [];
      const model = new Set<string>();
      for (const [adds, extent] of changes) {
        extents = (adds ? including : without)(extents, extent);
        for (const byte of bytesOf(extent)) model[adds ? 'add' : 'delete'](byte);
      }
      expect(extents.flatMap(bytesOf).sort()).toEqual([...model].sort());
    }),
    { seed: 1 },
  );
});
