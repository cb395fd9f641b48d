// What the simulator's and the lab's tests of encryption share. Each takes a VM that writes all the while.
import { randomUUID } from 'node:crypto';
import {
  Annotations,
  CLUSTER_IDS,
  DRBDNode,
  ENCRYPTED,
  findCondition,
  ProtectionZone,
  tunnelsOf,
} from '@site-recovery/api';
import type { MergePatch } from '@site-recovery/kube';
import { expect } from 'vitest';
import type { Application } from '../disasters';
import { identitiesOf } from '../packaging/upgrade';
import { waitFor } from '../support';
import { drbdChangesDuring } from '../support/drbd-events';

type InZone = Pick<Application, 'estate' | 'zone'>;

const zoneRef = ({ zone }: InZone) => zone.ref(zone.namespace.replace(/^dr-/, ''));

export function editZone(app: InZone, patch: MergePatch<ProtectionZone>) {
  return app.estate.clients.quorum.patch(ProtectionZone, zoneRef(app), patch);
}

/** Returns the zone. With no reason, it waits for the condition to go. */
export function waitForCondition(app: InZone, type: string, reason: string | undefined) {
  const goal = `to have ${type}: ${reason ?? 'none'}`;
  const holds = (zone: ProtectionZone) => findCondition(zone, type)?.reason === reason;
  return app.estate.waitFor('quorum', ProtectionZone, zoneRef(app), goal, holds);
}

export async function nodesOf({ estate }: InZone) {
  return (await Promise.all(CLUSTER_IDS.map((site) => estate.clients[site].list(DRBDNode)))).flat();
}

export const keysOf = (node: DRBDNode) => node.status?.encryption?.keys ?? [];

export async function waitForNodes(app: InZone, goal: string, holds: (node: DRBDNode) => unknown) {
  const wait = { timeoutMs: app.estate.timeoutMs };
  return waitFor(
    `every node ${goal}`,
    () => nodesOf(app),
    (nodes) => nodes.every(holds),
    wait,
  );
}

/** How much of what the VM writes next can be read on the link. */
export async function marksOnLink(app: Application) {
  const tap = await app.estate.sandbox.hardware.tapLink();
  await app.waitForWrites(10);
  return tap.stop();
}

/** No DRBD connection, role or disk changes its state meanwhile, the VM does not restart, and it loses no write. */
export async function expectUndisturbed(app: Application, meanwhile: () => Promise<unknown>) {
  const { estate, vms } = app;
  const identities = await identitiesOf(estate, vms[0]!);
  const events = await drbdChangesDuring(estate, async () => {
    await meanwhile();
    await app.waitForWrites();
  });
  expect(events).toEqual([]);
  expect(await identitiesOf(estate, vms[0]!)).toEqual(identities);
  await app.expectPromisesKept();
}

/** Returns a function that waits until every node has one key, and a new one. */
export async function requestRotation(app: InZone) {
  const old = (await nodesOf(app)).flatMap(keysOf).map(({ publicKey }) => publicKey);
  await editZone(app, { metadata: { annotations: { [Annotations.rotateKeys]: randomUUID() } } });
  return () =>
    waitForNodes(app, 'to have only a new key', (node) => {
      const [key, other] = keysOf(node);
      return key && key.sendsTo === key.generation && !other && !old.includes(key.publicKey);
    });
}

export async function expectRotation(app: Application) {
  const tap = await app.estate.sandbox.hardware.tapLink();
  await expectUndisturbed(app, async () => (await requestRotation(app))());
  expect(await tap.stop()).toBe(0);
}

export async function waitForOptOut(app: Application) {
  await waitForCondition(app, ENCRYPTED, 'OptedOut');
  await waitForNodes(app, 'to have no key', (node) => keysOf(node).length === 0);
  expect(await marksOnLink(app)).toBeGreaterThan(0);
}

export async function waitForEncryption(app: Application) {
  await waitForCondition(app, ENCRYPTED, 'WireGuard');
  expect(await marksOnLink(app)).toBe(0);
  await waitForNodes(
    app,
    'to require it',
    (node) => tunnelsOf(node, app.zone.namespace)?.mode === 'Required',
  );
}

export function expectOptOutAndBack(app: Application) {
  return expectUndisturbed(app, async () => {
    await editZone(app, { spec: { encryption: { mode: 'Disabled' } } });
    await waitForOptOut(app);
    await editZone(app, { spec: { encryption: null } });
    await waitForEncryption(app);
  });
}
