import { describe, expect, it } from 'vitest';
import { node, resource } from '../test/fixtures';
import { isDraining, postWatchers, removeWatchers } from './guard';
import { nextDrain, nodeDrain } from './plan';

const [EARLIER, NOW] = ['2026-01-01T00:00:00.000Z', '2026-01-02T00:00:00.000Z'];
const pod = (metadata = {}, phase = 'Running'): any => ({
  metadata: { name: 'p', ...metadata },
  status: { phase },
});
const terminating = pod({ deletionTimestamp: NOW });

function held({ replica, drain, holderPodUid, state = 'Up', ...rest }: any = {}) {
  const status = {
    drain,
    holderPodUid,
    replica: { observedGeneration: 1, observedRevision: 1, state, ...replica },
  };
  return { resource: resource(1, { state, status }), users: [], holders: [], inDrill: false, ...rest };
}
const next = (sketch: object, circumstances = {}) =>
  nextDrain(held(sketch), { draining: true, nodeReady: true, now: NOW, ...circumstances });
const ordered = { state: 'LettingGo', orderedAt: EARLIER };
const letGo = { state: 'LetGo', orderedAt: EARLIER };

describe('a replica on a drained node', () => {
  it.each([
    [{ users: [pod()] }, 'tsrctl evacuate'],
    [{ users: [terminating] }, 'shutting down'],
    [{ inDrill: true }, 'drill'],
    [{ state: 'Prepared', holders: [pod()] }, 'being protected or unprotected'],
  ])('is not told to let go while it is needed: %#', (sketch, why) => {
    expect(next({ ...sketch, drain: ordered })).toEqual({
      state: 'Waiting',
      message: expect.stringContaining(why),
    });
  });

  it('has let go only on the agent’s answer to this very order', () => {
    expect(next({ replica: { letGoFor: EARLIER } })).toMatchObject({ state: 'LettingGo', orderedAt: NOW });
    expect(next({ drain: ordered, replica: { letGoFor: EARLIER } })).toEqual(letGo);
  });

  it('passes on what the agent waits for, unless the node is dead', () => {
    const sketch = { drain: ordered, replica: { problem: 'Catching up.' } };
    expect(next(sketch)?.message).toBe('Catching up.');
    expect(next(sketch, { nodeReady: false })?.message).toContain('re-seed');
  });

  it('gets its disks back only once the old holder is gone', () => {
    const over = { draining: false };
    expect(next({ drain: letGo, holders: [terminating] }, over)).toEqual(letGo);
    expect(next({ drain: letGo, holderPodUid: 'old' }, over)).toEqual(letGo);
    expect(next({ drain: letGo }, over)).toBeUndefined();
    expect(next({ drain: ordered, holders: [pod()] }, over)).toBeUndefined();
  });

  it('holds the drain until its holder is gone, with a message of one line', () => {
    const stands = (sketch: any) => nodeDrain([{ held: held(sketch), drain: sketch.drain }]);
    expect(stands({ drain: letGo, holders: [terminating] }).state).toBe('Draining');
    expect(stands({ drain: letGo }).state).toBe('Drained');
    expect(stands({ drain: { ...ordered, message: 'a\nb' } }).message).toBe(
      'The drain waits. VM app/vm-1: a b',
    );
  });
});

describe('a node’s sentinel and guard', () => {
  const cordoned = node('n', { spec: { unschedulable: true } });
  const budget: any = { metadata: { name: 'b' } };
  const post = (at: any) => ({ node: at, namespace: 'system', image: 'image', resource: resource(1) });

  it('tell a drain from a cordon, from a lone eviction, and from a node that never had them', () => {
    expect(isDraining(cordoned, { budget })).toBe(true);
    expect(isDraining(cordoned, { budget, sentinel: terminating })).toBe(true);
    expect(isDraining(cordoned, { budget, sentinel: pod() })).toBe(false);
    expect(isDraining(node('n'), { budget })).toBe(false);
    expect(isDraining(cordoned, {})).toBe(false);
  });

  it('come and go in an order that never looks like a drain', () => {
    const made = [{}, { sentinel: pod() }, { sentinel: pod(), budget }].map((it) =>
      postWatchers(it, post(cordoned)),
    );
    expect(made.map((write) => `${write?.type.kind} ${write?.object.metadata.name}`)).toEqual([
      'Pod drain-sentinel-n',
      'PodDisruptionBudget drain-guard-n',
      'Pod drain-guard-n',
    ]);
    const afterReboot = { sentinel: pod({}, 'Failed'), guard: pod(), budget };
    expect(postWatchers(afterReboot, post(cordoned))).toBeUndefined();
    expect(postWatchers(afterReboot, post(node('n')))?.verb).toBe('delete');
    expect(removeWatchers(afterReboot)?.object).toBe(budget);
  });
});
