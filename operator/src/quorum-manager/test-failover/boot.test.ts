import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { conclude, startVms, verify } from './boot';
import { crowdedFailover, lastSuccessfulDrill, nextDrill } from './queue';
import { DrillRun } from './run';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function drillOf(...members: [name: string, bootBatch: number, evidence: string][]) {
  const started: string[] = [];
  const instances = new Map<string, object>();
  const site = {
    id: 'cluster2',
    client: { patch: async (_type: unknown, { name }: any) => void started.push(name) },
    vms: {
      get: () => ({ spec: { runStrategy: 'Always' }, status: { printableStatus: 'ErrorUnschedulable' } }),
    },
    instances: { get: ({ name }: any) => instances.get(name) },
  };
  const estate: any = {
    sites: { cluster2: site },
    tunables: { batchBootTimeout: 60_000 },
    timeLeftMs: (_began: unknown, deadline: number) => deadline - Date.now(),
    view: () => ({ at: { cluster2: {} } }),
  };
  const vmStatuses = members.map(([name, bootBatch, evidence]) => ({
    namespace: 'apps',
    name,
    copyName: name,
    bootBatch,
    evidence,
    state: 'Created',
  }));
  const object: any = {
    metadata: {},
    spec: { protectionGroupRef: { name: 'g' } },
    status: { cluster: 'cluster2', vmStatuses },
  };
  const shows = (name: string, ...types: string[]) =>
    instances.set(name, {
      metadata: {},
      status: { phase: 'Running', conditions: types.map((type) => ({ type, status: 'True' })) },
    });
  return { run: new DrillRun(estate, object), started, shows };
}

test('a batch waits for the one before to be ready, and the times add up', async () => {
  const { run, started, shows } = drillOf(['web', 2, 'ReadinessProbe'], ['db', 1, 'GuestAgent']);
  expect(await startVms(run)).toMatchObject({ type: 'waiting', wakeInMs: 60_000 });
  vi.advanceTimersByTime(4000);
  shows('db', 'AgentConnected');
  expect(await startVms(run)).toMatchObject({
    message: expect.stringMatching(/^Batch 1: .*readiness probe/),
  });
  expect(started).toEqual(['db']);

  vi.advanceTimersByTime(1000);
  shows('db', 'AgentConnected', 'Ready');
  shows('web');
  expect(await startVms(run)).toEqual({ type: 'done' });
  expect((await verify(run)).type).toBe('waiting');
  vi.advanceTimersByTime(2000);
  shows('web', 'Ready');
  expect(await verify(run)).toEqual({ type: 'done' });

  expect(conclude(run)).toMatchObject({ succeeded: true, message: '2 of 2 VMs booted in 7 s.' });
  expect(run.status).toMatchObject({
    evidence: 'ReadinessProbe',
    vmStatuses: [{ bootTimeSeconds: 2 }, { bootTimeSeconds: 4 }],
  });
});

test('a VM that is late fails the drill with its cause, and the next batch is still tried', async () => {
  const { run, started, shows } = drillOf(
    ['big', 1, 'Started'],
    ['blank', 1, 'GuestAgent'],
    ['web', 2, 'GuestAgent'],
  );
  shows('blank', 'Ready');
  shows('web', 'Ready', 'AgentConnected');
  await startVms(run);
  vi.advanceTimersByTime(60_000);
  expect(await startVms(run)).toEqual({ type: 'done' });
  expect(started).toEqual(['big', 'blank', 'web']);
  expect(conclude(run)).toMatchObject({
    succeeded: false,
    message: expect.stringMatching(
      /^2 of 3 VMs failed: apps\/big .*ErrorUnschedulable.*apps\/blank .*guest agent/,
    ),
  });
  expect(run.status.bootTimeSeconds).toBeUndefined();
});

const drill = (name: string, status?: object) => ({
  metadata: { name, uid: name, creationTimestamp: name },
  status,
});
const withDrills = (...drills: object[]): any => ({ drills: { byIndex: () => [...drills] } });

test('a drill under way keeps its group, and one that has its result gives it up', () => {
  const group: any = { metadata: { name: 'g' } };
  const [kept, waiting] = [drill('1', { startedAt: 'x', completedAt: 'y' }), drill('2')];
  expect(nextDrill(withDrills(kept, waiting, drill('3', { startedAt: 'x' })), group)?.metadata.name).toBe(
    '3',
  );
  expect(nextDrill(withDrills(drill('3'), kept, waiting), group)?.metadata.name).toBe('2');
});

test('only a newer success replaces the one that the group remembers', () => {
  const group: any = {
    metadata: { name: 'g' },
    status: { lastSuccessfulDrill: { name: 'gone', completedAt: '2' } },
  };
  const others = [
    drill('old', { result: 'Succeeded', completedAt: '1' }),
    drill('bad', { result: 'Failed', completedAt: '4' }),
  ];
  expect(lastSuccessfulDrill(withDrills(...others), group)?.name).toBe('gone');
  const newer = drill('new', { result: 'Succeeded', completedAt: '3' });
  expect(lastSuccessfulDrill(withDrills(newer, ...others), group)?.name).toBe('new');
});

test.each([
  ['cluster2', 'ErrorUnschedulable', true],
  ['cluster2', 'Starting', false],
  ['cluster1', 'ErrorUnschedulable', false],
])(
  'another group’s failover to %s with a VM that is %s displaces a drill: %s',
  (targetCluster, printableStatus, displaces) => {
    const estate: any = {
      sites: {
        cluster2: { vms: { get: () => ({ spec: { template: { spec: {} } }, status: { printableStatus } }) } },
      },
      failovers: { list: () => [{ status: { targetCluster, vmStatuses: [{}] } }] },
    };
    expect(crowdedFailover(estate, drill('1', { cluster: 'cluster2' }) as any) !== undefined).toBe(displaces);
  },
);
