import { expect, test } from 'vitest';
import { abortFailovers, conclude, failOverGroups } from './steps';

const none = { list: () => [] };

/** An evacuation of the groups a and b, whose failovers stand as given. One that is not given does not exist. */
function runOf(children: Record<string, object>, status = {}): any {
  const aborted: string[] = [];
  const child = (key: string) => children[key] && { metadata: { name: `fr-${key}` }, status: children[key] };
  return {
    aborted,
    estate: { nameOf: () => 'west', requests: none, groups: none },
    object: { spec: { nodeName: 'n1' } },
    status: {
      cluster: 'cluster1',
      targetCluster: 'cluster2',
      groups: ['a', 'b'].map((name) => ({ name, state: 'Pending', failoverRequest: `fr-${name}` })),
      ...status,
    },
    failovers: { find: child, abort: ({ metadata }) => aborted.push(metadata.name) },
  };
}

const completed = { phase: 'Completed' };

test('a failed failover stops no other, and the end names both', async () => {
  const children = { a: { phase: 'Failed', message: 'No room.' }, b: { phase: 'InProgress' } };
  const run = runOf(children);
  expect(await failOverGroups(run)).toMatchObject({ message: '1 of 2 failovers have ended. Waiting for b.' });
  children.b = completed;
  expect(await failOverGroups(run)).toEqual({ type: 'done' });
  expect(conclude(run)).toMatchObject({
    succeeded: false,
    message: 'Moved b to west. Not completed: a: No room.',
  });
});

test('a group that something else had moved counts as moved', async () => {
  const run = runOf({
    a: completed,
    b: { phase: 'Failed', conditions: [{ type: 'Ready', reason: 'AlreadyThere' }] },
  });
  await failOverGroups(run);
  expect(conclude(run).succeeded).toBe(true);
});

test('a failover that was deleted is not made again, and is no success', async () => {
  const run = runOf({ a: completed });
  await failOverGroups(run);
  expect(conclude(run)).toMatchObject({ succeeded: false, message: expect.stringContaining('was deleted') });
});

test('an abort is passed down and waited for, and says which groups had moved', async () => {
  const children = { a: completed, b: { phase: 'InProgress' } };
  const run = runOf(children, { undo: {} });
  expect((await abortFailovers(run)).type).toBe('waiting');
  expect(run.aborted).toContain('fr-b');
  children.b = { phase: 'Aborted' };
  expect((await abortFailovers(run)).type).toBe('done');
  expect(conclude(run).message).toBe('Moved a to west.');
});
