import { REPLACED_ANNOTATION } from '@site-recovery/api';
import { NO_RESYNC } from '@site-recovery/drbd';
import { describe, expect, test } from 'vitest';
import {
  inheritedSnapshots,
  isGivenUp,
  isIrreplaceable,
  keptStores,
  mayGo,
  partingSnapshots,
  servesPeer,
  supersedes,
} from './decide';

const R = 'sr-0123456789abcdef';
const memory = (changes: object = {}, volumes: object[] = [{ number: 0 }, { number: 1 }]): any => ({
  intent: { uid: 'old', spec: { resourceName: R, volumes } },
  hasData: true,
  joining: [],
  snapshots: [],
  ...changes,
});
const resource = (metadata: object, spec: object = {}, usable?: string): any => ({
  metadata,
  spec,
  status: { replica: { usable } },
});
const set = (name: string, purpose: string) => ({ name: `${R}-${name}`, purpose });

describe('a copy is retired', () => {
  test('for a successor, but not for a new uid or a new number alone', () => {
    expect(supersedes(resource({ uid: 'new' }, { pairing: 1 }), memory())).toBe(true);
    expect(supersedes(resource({ uid: 'restored' }), memory())).toBe(false);
    expect(supersedes(resource({ uid: 'old' }, { pairing: 1 }), memory())).toBe(false);
  });

  test('when a re-seed deletes it, but not when one was called off and an unprotect does', () => {
    const annotations = { [REPLACED_ANNOTATION]: 'move' };
    expect(isGivenUp(resource({ annotations, deletionTimestamp: 'now' }))).toBe(true);
    expect(isGivenUp(resource({ annotations }))).toBe(false);
    expect(isGivenUp(resource({ annotations, deletionTimestamp: 'now' }, { discardData: true }))).toBe(false);
  });

  test('but not while the VM runs on it through a diskless Primary', () => {
    const kernel = (peerDisk: string): any => ({
      connection: 'Connected',
      peerRole: 'Primary',
      volumes: [{ disk: 'UpToDate', peerDisk }],
    });
    expect(servesPeer(kernel('Diskless'))).toBe(true);
    expect(servesPeer(kernel('UpToDate'))).toBe(false);
  });
});

describe('its data', () => {
  test.each([
    ['stays while the successor syncs', resource({}, {}, 'No'), false],
    ['stays while the successor has only a snapshot', resource({}, {}, 'FromSnapshot'), false],
    [
      'stays when the successor is replaced in its turn',
      resource({ deletionTimestamp: 'now' }, {}, 'Yes'),
      false,
    ],
    ['goes once the successor is whole', resource({}, {}, 'Yes'), true],
    ['goes with an unprotect', resource({ deletionTimestamp: 'now' }, { discardData: true }), true],
  ])('%s', (_name, successor, goes) => expect(mayGo(successor)).toBe(goes));

  test('never goes where it may hold writes that the owner lacks', () => {
    const snapshots = [set('sa', 'Diverged'), set('sb', 'BeforeResync')];
    const kept = (changes: object) =>
      ['data-0', 'meta-0', 'sa-0', 'sb-0'].filter((name) => isIrreplaceable(memory(changes), `${R}-${name}`));
    expect(kept({})).toEqual([]);
    expect(kept({ snapshots })).toEqual(['sa-0']);
    expect(kept({ snapshots, wroteAlone: true })).toEqual(['data-0', 'sa-0']);
    expect(kept({ awaitsRepair: true })).toEqual(['data-0']);
  });

  test.each([
    ['a whole copy', memory(), false, 'BeforeResync'],
    [
      'writes made alone, even on a failed disk',
      memory({ wroteAlone: true, diskLost: true }),
      true,
      'Diverged',
    ],
    ['one side of a difference', memory({ awaitsRepair: true }), false, 'BeforeRepair'],
    ['a failed disk', memory({ diskLost: true }), false, undefined],
    ['a copy that a resync may have torn', memory(), true, undefined],
    ['a copy that has its snapshots already', memory({ fallback: 'set' }), false, undefined],
    ['the user’s own claim', memory({}, [{ number: 0, backingClaimName: 'root' }]), false, undefined],
  ])(
    'is snapshotted as it deserves before the same node is filled again: %s',
    (_name, old, resyncAllowed, purpose) => {
      expect(partingSnapshots(old, { ...NO_RESYNC, resyncAllowed })).toBe(purpose);
    },
  );

  test('leaves a new copy on the same node the snapshots that still have LVs', () => {
    const [diverged, before] = [set('sa', 'Diverged'), set('sb', 'BeforeResync')];
    const old = memory({ snapshots: [diverged, before], fallback: before.name });
    expect(inheritedSnapshots(old, [`${R}-sb-0`, `${R}-sb-1`])).toEqual([before]);
    expect(inheritedSnapshots(old, [`${R}-sa-1`])).toEqual([diverged]);
  });
});

test('beneath an overlay the claims are the kept set, so its store stays and its unfinished copies go', () => {
  const overlaid = (purpose: string, merging?: boolean) =>
    memory({ snapshots: [set('sa', purpose)], overlay: { set: `${R}-sa`, merging } }, [
      { number: 0, backingClaimName: 'root' },
    ]);
  expect(keptStores(overlaid('Diverged'))).toEqual([`${R}-sa-overlay-0`]);
  expect(keptStores(overlaid('BeforeResync'))).toEqual([]);
  expect(isIrreplaceable(overlaid('Diverged'), `${R}-sa-0`)).toBe(false);
  expect(isIrreplaceable(overlaid('Diverged', true), `${R}-sa-0`)).toBe(true);
});
