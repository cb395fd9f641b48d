import { describe, expect, it } from 'vitest';
import { nextLedgerStep, nextRoleStep, usability, type Request, type Sight } from './witness';

const disks = (peerDisk: string, replication: string, ...states: string[]) =>
  states.map((disk) => ({ disk, peerDisk, replication }));
const alone = (...states: string[]) => disks('DUnknown', 'Off', ...states);

const inSync: Sight = {
  bootId: 'boot',
  role: 'Primary',
  frozen: false,
  connection: 'Connected',
  peerRole: 'Secondary',
  volumes: disks('UpToDate', 'Established', 'UpToDate', 'UpToDate'),
  waitingCalls: [],
};
const cutOff = {
  ...inSync,
  connection: 'Connecting',
  peerRole: 'Unknown',
  volumes: alone('UpToDate', 'UpToDate'),
};
const frozen = { ...cutOff, frozen: true, waitingCalls: ['call'] };
const secondary = { ...cutOff, role: 'Secondary' };

const owner = { isOwner: true, wantsPrimary: true, epoch: 2 };
const loser = { isOwner: false, wantsPrimary: false, epoch: 2 };
const ticket = { incarnation: 'me', number: 5 };
const granted = { ...owner, grant: ticket };
const fresh = { incarnation: 'me' };
const asked = (reason: Request['reason'], changes: Partial<Request> = {}) => ({
  ...fresh,
  request: { number: 5, epoch: 2, bootId: 'boot', reason, call: 'call', ...changes },
});
const asks = (reason: string, number: number) => ({ type: 'ask', request: { reason, number, epoch: 2 } });
const whole = { hasData: true };

function expectStep(actual: unknown, expected: object | undefined) {
  if (expected) expect(actual).toMatchObject(expected);
  else expect(actual).toBeUndefined();
}

describe('the ledger', () => {
  const behind = {
    ...inSync,
    volumes: [inSync.volumes[0]!, ...disks('Diskless', 'Established', 'UpToDate')],
  };
  const awaitingResync = { ...inSync, volumes: disks('UpToDate', 'WFBitMapS', 'UpToDate') };
  const taking = { ...inSync, role: 'Secondary', peerRole: 'Primary' };

  // prettier-ignore
  it.for([
    ['asks when the handler runs', owner, fresh, frozen, asks('PeerLost', 1)],
    ['waits with no grant', owner, asked('PeerLost'), frozen, undefined],
    ['resumes on its grant', granted, asked('PeerLost'), frozen, { type: 'resume', call: 'call', by: 'grant' }],
    ['resumes on its override', { ...owner, override: ticket }, asked('PeerLost'), frozen, { by: 'override' }],
    ['ignores an older grant', { ...owner, grant: { ...ticket, number: 4 } }, asked('PeerLost'), frozen, undefined],
    ['ignores another incarnation’s grant', { ...owner, grant: { ...ticket, incarnation: 'x' } }, asked('PeerLost'), frozen, undefined],
    ['never uses a grant twice', granted, asked('PeerLost', { spent: true }), frozen, asks('PeerLost', 6)],
    ['never uses a released grant', granted, { ...asked('PeerLost'), released: 5 }, frozen, asks('PeerLost', 6)],
    ['never uses another call’s grant', granted, asked('PeerLost', { call: 'gone' }), frozen, asks('PeerLost', 6)],
    ['never uses a promotion’s grant', granted, asked('Promotion'), frozen, asks('PeerLost', 6)],
    ['asks anew in a new epoch', granted, asked('PeerLost', { epoch: 1 }), frozen, asks('PeerLost', 6)],
    ['asks above a grant that it has forgotten', granted, fresh, frozen, asks('PeerLost', 6)],
    ['neither asks nor resumes once it is not the owner', { ...loser, grant: ticket }, asked('PeerLost'), frozen, undefined],
    ['asks when one of the peer’s disks falls behind', owner, fresh, behind, asks('PeerDiskBehind', 1)],
    ['needs no second request while one is open', granted, asked('PeerLost', { spent: true }), behind, undefined],
    ['releases once in sync, granted or not', owner, asked('PeerLost'), inSync, { type: 'release', number: 5 }],
    ['releases after losing the VM', loser, asked('PeerLost'), taking, { type: 'release', number: 5 }],
    ['does not release before a resync', granted, asked('PeerLost'), awaitingResync, undefined],
    ['does not release under a handler', granted, asked('PeerLost'), { ...inSync, waitingCalls: ['call'] }, undefined],
    ['does not release under a promotion', granted, asked('Promotion'), taking, undefined],
    ['asks in order to close an earlier incarnation’s grant', { ...owner, grant: { incarnation: 'x', number: 9 } }, fresh, inSync, asks('PeerDiskBehind', 1)],
    ['is at rest once released', granted, { ...asked('PeerLost'), released: 5 }, inSync, undefined],
  ] as const)('%s', ([, orders, ledger, sight, expected]) => {
    expectStep(nextLedgerStep(orders, ledger, sight), expected);
  });
});

describe('the role', () => {
  const promotion = asked('Promotion');
  const accepting = { ...granted, acceptDataLoss: true };
  const having = (...states: string[]) => ({ ...secondary, volumes: alone(...states) });
  const standAlone = (...states: string[]) => ({ ...having(...states), connection: 'StandAlone' });
  const syncing = { ...inSync, role: 'Secondary', volumes: disks('UpToDate', 'SyncTarget', 'Inconsistent') };
  const refuses = (because: string) => ({ type: 'refuse', because });

  // prettier-ignore
  it.for([
    ['is taken unasked beside an UpToDate Secondary', owner, fresh, whole, { ...inSync, role: 'Secondary' }, { type: 'promote', force: false }],
    ['is asked for when alone', owner, fresh, whole, secondary, asks('Promotion', 1)],
    ['is asked for though DRBD has the peer as Outdated', owner, fresh, whole, { ...secondary, volumes: disks('Outdated', 'Off', 'UpToDate') }, asks('Promotion', 1)],
    ['waits for the grant', owner, promotion, whole, secondary, undefined],
    ['is taken on the grant', granted, promotion, whole, having('Consistent'), { type: 'promote', force: false, by: 'grant' }],
    ['is asked for again after a reboot', granted, asked('Promotion', { bootId: 'old' }), whole, secondary, asks('Promotion', 6)],
    ['is not taken from a live Primary unasked', owner, fresh, whole, { ...inSync, role: 'Secondary', peerRole: 'Primary' }, asks('Promotion', 1)],
    ['is taken from a live Primary by cutting the link', granted, promotion, whole, { ...inSync, role: 'Secondary', peerRole: 'Primary' }, { type: 'cut-link' }],
    ['is refused to an Outdated copy', granted, promotion, whole, having('Outdated'), refuses('Outdated')],
    ['is refused to a copy whose past is unknown', granted, promotion, { ...whole, unverified: true }, secondary, refuses('Outdated')],
    ['is taken on such a copy with acceptDataLoss', accepting, promotion, { ...whole, unverified: true }, standAlone('UpToDate'), { type: 'promote', force: false }],
    ['is not taken with acceptDataLoss while the link could return', accepting, promotion, whole, secondary, { type: 'cut-link' }],
    ['is not forced while the link could return', accepting, promotion, whole, having('Outdated'), { type: 'cut-link' }],
    ['is forced on an Outdated copy with acceptDataLoss', accepting, promotion, whole, standAlone('Outdated'), { type: 'promote', force: true }],
    ['is never forced on an Inconsistent copy', accepting, promotion, whole, standAlone('Inconsistent'), refuses('Torn')],
    ['is never forced on a copy that lost a disk', accepting, promotion, { ...whole, diskLost: true }, standAlone('UpToDate'), refuses('Torn')],
    ['goes back to snapshots with acceptDataLoss', accepting, promotion, { ...whole, restorable: true }, having('Inconsistent'), { type: 'restore' }],
    ['does not go back without it', granted, promotion, { ...whole, restorable: true }, having('Inconsistent'), refuses('Torn')],
    ['does not go back while a disk is attaching', accepting, promotion, { ...whole, restorable: true }, having('Attaching'), undefined],
    ['does not go back while the resync can finish', accepting, promotion, { ...whole, restorable: true }, syncing, refuses('Syncing')],
    ['is forced on the first copy', { ...granted, seed: true }, promotion, { hasData: false }, having('Inconsistent'), { type: 'promote', force: true }],
    ['is not forced by a seed that was never cleared', { ...granted, seed: true }, promotion, whole, having('Inconsistent'), refuses('Torn')],
    ['is given up gently by the owner, even frozen', { ...owner, wantsPrimary: false }, fresh, whole, frozen, { type: 'demote' }],
    ['is given up at any price by the other site', loser, fresh, whole, frozen, { type: 'stand-down' }],
    ['is never taken by the other site', { ...loser, grant: ticket }, promotion, whole, secondary, undefined],
  ] as const)('%s', ([, orders, ledger, history, sight, expected]) => {
    expectStep(nextRoleStep(orders, ledger, history, sight), expected);
  });
});

it.for([
  [['UpToDate', 'Consistent'], {}, 'Yes'],
  [['UpToDate', 'UpToDate'], { unverified: true }, 'Outdated'],
  [['Outdated', 'Outdated'], {}, 'Outdated'],
  [['UpToDate', 'Outdated'], {}, 'No'],
  [['UpToDate', 'Inconsistent'], {}, 'No'],
  [['UpToDate', 'Inconsistent'], { restorable: true }, 'FromSnapshot'],
  [['UpToDate', 'UpToDate'], { diskLost: true }, 'No'],
  [['UpToDate', 'AStateOfTheFuture'], {}, 'No'],
] as const)('disks %j with %j are usable: %s', ([states, history, usable]) => {
  expect(usability({ ...secondary, volumes: alone(...states) }, { ...whole, ...history })).toBe(usable);
});
