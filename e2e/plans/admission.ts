import {
  Annotations,
  API_VERSION,
  DrillSchedule,
  PARENT_ANNOTATION,
  PARENT_LABEL,
  parentOf,
  PlanRun,
  RecoveryPlan,
  TestFailover,
} from '@site-recovery/api';
import { expect, test } from 'vitest';
import { waitFor, type Estate, type Zone } from '../support';

/** Runs kubectl in the zone as the user `olga`, who has the operator role, or as `vera`, who may not drill. */
export function kubectlAs(estate: Estate, zone: Zone, user: string, args: string[], object?: object) {
  const input = object && JSON.stringify({ apiVersion: API_VERSION, ...object });
  return estate.tryKubectl('quorum', [`--as=${user}`, '-n', zone.namespace, ...args], input);
}

export async function addUsers(estate: Estate, zone: Zone) {
  const create = (...args: string[]) => estate.kubectl('quorum', ['-n', zone.namespace, 'create', ...args]);
  await create('rolebinding', 'olga', '--clusterrole=site-recovery-operator', '--user=olga');
  await create('role', 'planner', '--verb=*', '--resource=planruns,drillschedules');
  await create('rolebinding', 'vera', '--role=planner', '--user=vera');
  const mayRun = () => kubectlAs(estate, zone, 'vera', ['auth', 'can-i', 'create', 'planruns']);
  await waitFor('the roles to hold', mayRun, ({ exitCode }) => exitCode === 0);
}

/** The zone has the plan `shop`, with the groups `db` and `app` at cluster1. */
export function registerAdmission(estate: Estate, zoneOf: () => Zone) {
  const tryCreate = (type: any, spec: object, metadata = {}): Promise<any> =>
    estate.clients.quorum.create(
      type,
      { metadata: { ...zoneOf().ref('trial'), ...metadata }, spec },
      { dryRun: true },
    );
  const planRef = { name: 'shop' };
  const move = { type: 'unplanned', targetCluster: 'cluster2' };
  const nightly = { planRef, schedule: '@daily' };
  const cycle = [
    { name: 'db', dependsOn: ['app'] },
    { name: 'app', dependsOn: ['db'] },
  ];

  test.each([
    [RecoveryPlan, { groups: cycle }, 'db → app → db'],
    [RecoveryPlan, { groups: [{ name: 'nope' }] }, 'there is no ProtectionGroup nope'],
    [PlanRun, { ...move, groups: cycle }, 'form a cycle'],
    [PlanRun, { ...move, planRef: { name: 'nope' } }, 'There is no RecoveryPlan nope'],
    [PlanRun, { ...move, planRef, allGroups: true }, 'exactly one of planRef, groups and allGroups'],
    [PlanRun, { ...move, planRef, acceptDataLossFor: ['nope'] }, 'does not cover nope'],
    [PlanRun, { ...move, planRef, type: 'planned', acceptDataLossFor: ['db'] }, 'Only an unplanned run'],
    [PlanRun, { type: 'planned', planRef }, 'Set targetCluster'],
    [
      PlanRun,
      { ...move, allGroups: true, targetCluster: 'cluster1' },
      'no group has a protected VM at cluster2',
    ],
    [DrillSchedule, { ...nightly, schedule: '0 0 30 2 *' }, 'is never due'],
    [DrillSchedule, { ...nightly, timeZone: 'Mars/Olympus' }, 'is no time zone'],
    [DrillSchedule, { schedule: '@daily', protectionGroupRef: { name: 'nope' } }, 'no ProtectionGroup nope'],
  ])('admission refuses bad input, and says why (%#)', async (type, spec, message) => {
    await expect(tryCreate(type, spec)).rejects.toThrow(message);
  });

  test('a run or a schedule takes the rights to the operations that it makes', async () => {
    const create = (user: string, kind: string, spec: object) =>
      kubectlAs(estate, zoneOf(), user, ['create', '--dry-run=server', '-f', '-'], {
        kind,
        metadata: { name: 'trial' },
        spec,
      });
    const drill = { type: 'drill', planRef };
    expect(await create('olga', 'PlanRun', drill)).toMatchObject({ exitCode: 0 });
    expect(await create('olga', 'DrillSchedule', nightly)).toMatchObject({ exitCode: 0 });
    expect((await create('olga', 'PlanRun', { ...move, planRef })).stderr).toContain(
      'makes failoverrequests, so it takes the right to create',
    );
    expect((await create('vera', 'PlanRun', drill)).stderr).toContain('makes testfailovers');
    expect((await create('vera', 'DrillSchedule', nightly)).stderr).toContain('makes testfailovers');
  });

  test('a copy of a child’s manifest makes an operation of the user’s own', async () => {
    const annotations = { [PARENT_ANNOTATION]: 'PlanRun/old', [Annotations.requestedBy]: 'someone' };
    const marks = { annotations, labels: { [PARENT_LABEL]: '1', team: 'shop' } };
    const drill = await tryCreate(TestFailover, { protectionGroupRef: { name: 'db' } }, marks);
    expect(parentOf(drill)).toBeUndefined();
    expect(drill.metadata.labels).toEqual({ team: 'shop' });
    expect(drill.metadata.annotations[Annotations.requestedBy]).not.toBe('someone');
  });
}
