import { expect, it } from 'vitest';
import { node, resource } from '../test/fixtures';
import { frontendClaim, frontendVolume, holderBudget, holderPod } from './objects';
import { planClaims, planRemoval } from './plan';

const placement = { nodeName: 'a', address: '192.0.2.1', port: 7000, minors: [{ number: 0, minor: 1000 }] };
const prepared = resource(1, {
  state: 'Prepared',
  disks: [{ backingClaimName: 'data' }],
  status: { placement },
});
const [volume] = prepared.spec.volumes;
const claim = { metadata: { name: 'data' }, spec: { accessModes: ['ReadWriteOncePod'] } };
const having = (object, phase, metadata = {}) => ({
  ...object,
  metadata: { ...object.metadata, ...metadata },
  status: { phase },
});
const theirs = (object) => ({ ...object, metadata: { name: object.metadata.name } });

const pv = having(frontendVolume(prepared, volume, { minor: 1000, hostname: 'a' }), 'Bound');
const pvc = having(frontendClaim(prepared, volume), 'Bound');
const holder = having(holderPod(prepared, [claim], 'a', 'old-image'), 'Running', { uid: 'holder-uid' });

function observed({ users = [], ...changes } = {}) {
  const parts = { pv, pvc, holder, budget: holderBudget(prepared), ...changes };
  return {
    ...parts,
    dropped: [],
    plain: [],
    state: { labelled: [] },
    resource: prepared,
    node: node('a'),
    frontends: [{ volume, ...parts }],
    holdings: [{ ...parts, backings: [{ name: 'data', claim, users }] }],
  };
}
const writesOf = ({ writes }) => writes.map(({ verb, type }) => `${verb} ${type.kind}`);
const plan = (changes) => planClaims(observed(changes), 'new-image');

it('writes nothing when all is in place, though the image has changed', () => {
  expect(plan({})).toEqual({ writes: [], status: { holderPodUid: 'holder-uid', claimsReady: true } });
});

it('asks the descheduler to leave a holder alone', () => {
  expect(holder.metadata.annotations).toHaveProperty(['descheduler.alpha.kubernetes.io/prefer-no-eviction']);
});

it('makes the budget before the holder', () => {
  expect(writesOf(plan({ holder: undefined, budget: undefined }))).toEqual(['create PodDisruptionBudget']);
});

it('starts the holder of a ReadWriteOncePod claim only when the VM’s pod has finished', () => {
  const withLauncher = (phase) =>
    plan({ holder: undefined, users: [having({ metadata: { name: 'launcher' } }, phase)] });
  expect(withLauncher('Running')).toMatchObject({
    writes: [],
    status: { claimsProblem: expect.stringContaining('once pod launcher has gone') },
  });
  expect(writesOf(withLauncher('Succeeded'))).toEqual(['create Pod']);
});

it('holds no claim that was made again on another volume than the one with the data', () => {
  const withClaimOn = (volumeName) => {
    const backings = [
      { name: 'data', claim: { ...claim, spec: { volumeName } }, users: [], retained: 'old' },
    ];
    return planClaims({ ...observed(), holdings: [{ budget: holderBudget(prepared), backings }] }, 'image');
  };
  expect(writesOf(withClaimOn('old'))).toEqual(['create Pod']);
  expect(withClaimOn('fresh')).toMatchObject({
    writes: [],
    status: { claimsProblem: expect.stringContaining('data is in PV old') },
  });
});

it('replaces a holder that has ended, and no longer points the agent at it', () => {
  const next = plan({ holder: having(holder, 'Failed') });
  expect([writesOf(next), next.status.holderPodUid]).toEqual([['delete Pod'], undefined]);
});

it('gives a PV the measured size, but no less than an unbound claim asked for', () => {
  const measured = (claimPhase) => {
    const frontends = [{ volume: { ...volume, sizeBytes: 1024 }, pv, pvc: having(pvc, claimPhase) }];
    return planClaims({ ...observed(), frontends }, 'image').writes.map(({ patch }) => patch);
  };
  expect(measured('Bound')).toEqual([{ spec: { capacity: { storage: '1024' } } }]);
  expect(measured('Pending')).toEqual([]);
});

it('makes no PV that could bind to someone else’s claim', () => {
  expect(plan({ pv: undefined, pvc: theirs(pvc) })).toMatchObject({
    writes: [],
    status: { claimsReady: false },
  });
});

it.each(['pv', 'pvc', 'holder', 'budget'])('reports a %s that is not ours, and never touches it', (part) => {
  const foreign = theirs(observed()[part]);
  expect(plan({ [part]: foreign })).toMatchObject({
    writes: [],
    status: {
      claimsProblem: expect.stringContaining(`${foreign.metadata.name} exists and is not this resource's`),
    },
  });
  const alone = { pv: undefined, pvc: undefined, holder: undefined, budget: undefined, [part]: foreign };
  expect(planRemoval(observed(alone))).toBeUndefined();
});

it('removes one kind at a time, and waits for a claim that is in use', () => {
  const next = (changes) => writesOf(planRemoval(observed(changes)));
  expect(next({})).toEqual(['delete PersistentVolumeClaim']);
  expect(next({ pvc: having(pvc, 'Bound', { deletionTimestamp: '2026-01-01T00:00:00Z' }) })).toEqual([]);
  expect(next({ pvc: undefined })).toEqual(['delete PersistentVolume']);
  expect(next({ pvc: undefined, pv: undefined })).toEqual(['delete PodDisruptionBudget']);
  expect(next({ pvc: undefined, pv: undefined, budget: undefined })).toEqual(['delete Pod']);
});

it('lets a holder use more CPU than it asks for, which its start needs', () => {
  expect(holder.spec?.containers[0]?.resources).toMatchObject({
    requests: { cpu: '10m' },
    limits: { cpu: '100m' },
  });
});
