import { KUBEVIRT_SCHEDULABLE_LABEL } from '@site-recovery/api';
import type { Pod } from '@site-recovery/kube';
import { expect, it } from 'vitest';
import { ProbeExit } from '../../common/isolation-probe';
import { judgeProbes, nodesOfCopies } from './proof';

const pod = (phase: string, state: object = {}) =>
  ({
    metadata: { namespace: 'drill', name: 'probe' },
    spec: { nodeName: 'worker-2' },
    status: { phase, containerStatuses: [{ state, ready: phase === 'Running' }] },
  }) as Pod;
const exited = (exitCode: number) => pod(exitCode ? 'Failed' : 'Succeeded', { terminated: { exitCode } });
const [running, blocked] = [pod('Running'), exited(ProbeExit.Blocked)];

const judge = (listener: Pod, inside?: Pod, outside = blocked) =>
  judgeProbes(
    {
      listeners: [running, listener],
      probers: inside
        ? [
            { side: 'inside', pod: blocked },
            { side: 'inside', pod: inside },
            { side: 'outside', pod: outside },
          ]
        : [],
    },
    'west',
  );

it('passes once every prober was blocked, with both listeners still up', () => {
  expect(judge(running, blocked)).toEqual({ type: 'done' });
  expect(judge(running, running).type).toBe('waiting');
  expect(judge(running).type).toBe('waiting');
  expect(judge(pod('Pending', { waiting: { reason: 'ImagePullBackOff' } }))).toMatchObject({
    type: 'waiting',
    message: expect.stringContaining('drill/probe is ImagePullBackOff'),
  });
});

it('believes no prober while a listener has yet to open its port', () => {
  const starting = { ...running, status: { phase: 'Running', containerStatuses: [{ ready: false }] } } as Pod;
  expect(judge(starting, blocked).type).toBe('waiting');
});

it('tries the replicas’ nodes, and for a VM with no disks every node that could run it', () => {
  const [db, web] = ['db', 'web'].map((name) => ({ namespace: 'apps', name }));
  const nodes = ['n1', 'n2', 'down'].map((name) => ({
    metadata: { name, labels: { [KUBEVIRT_SCHEDULABLE_LABEL]: 'true' } },
    status: { conditions: [{ type: 'Ready', status: name === 'down' ? 'False' : 'True' }] },
  }));
  const replicas = [{ ...db!, nodeName: 'n2' }];
  expect(nodesOfCopies([db!], replicas, nodes)).toEqual(['n2']);
  expect(nodesOfCopies([db!, web!], replicas, nodes)).toEqual(['n1', 'n2']);
});

it.each([
  [
    'one node leaks',
    judge(running, exited(ProbeExit.NotBlocked)),
    'NotIsolated',
    'worker-2 connected out of',
  ],
  ['only ingress leaks', judge(running, blocked, exited(ProbeExit.NotBlocked)), 'NotIsolated', 'into'],
  ['a control fails', judge(running, exited(ProbeExit.NoControl)), 'IsolationUnproven', 'could not reach'],
  ['a prober crashes', judge(running, exited(1)), 'IsolationUnproven', 'exit code 1'],
  ['a listener has ended', judge(exited(0), blocked), 'IsolationUnproven', 'ended'],
])('fails when %s', (_case, result, reason, cause) => {
  expect(result).toEqual({ type: 'failed', reason, message: expect.stringContaining(cause) });
});
