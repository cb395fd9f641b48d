import { DRBDResource } from '@site-recovery/api';
import { ownerTag } from '@site-recovery/drbd';
import { describe, expect, test } from 'vitest';
import { intentOf } from '../replica/intent';
import { loadMemory, newMemory, saveMemory } from '../replica/memory';
import { Retirement } from './retirement';

const R = 'sr-0123456789abcdef';
const log: any = { info() {} };

function resource(uid: string, nodeName: string, spec: object, usable?: string) {
  const { apiVersion, kind } = DRBDResource;
  return DRBDResource.parse({
    ...{ apiVersion, kind, metadata: { name: 'db', namespace: 'apps', uid } },
    spec: {
      ...{ zoneNamespace: 'dr', site: 'cluster2', virtualMachineName: 'db', resourceName: R, state: 'Up' },
      volumes: [0, 1].map((number) => ({
        number,
        name: `d${number}`,
        sizeBytes: 1024,
        claimName: `c${number}`,
      })),
      ...{
        constraints: {},
        storage: {},
        portRange: {},
        revision: 1,
        epoch: 1,
        owner: 'cluster1',
        role: 'Secondary',
      },
      ...spec,
    },
    status: {
      placement: { nodeName, address: '192.0.2.1', port: 7000, minors: [] },
      replica: usable && { observedGeneration: 1, observedRevision: 1, state: 'Up', usable },
    },
  });
}

/** A node that has rebooted with an old copy on it. Each LV holds the name that it was made under. */
async function nodeWith(remembered: object | undefined) {
  const files = new Map<string, string>();
  const lvs = new Map(['data-0', 'data-1', 'meta-0', 'meta-1'].map((name) => [`${R}-${name}`, name]));
  const node = { lvs, changesLeft: Infinity, warnings: [] as string[] };
  const change = (make: () => unknown) => {
    if (node.changesLeft-- <= 0) throw new Error('Killed');
    make();
  };
  const host: any = {
    list: async () => [],
    readFile: async (path) => files.get(path),
    writeFile: async (path, text) => change(() => files.set(path, text)),
    remove: async () => change(() => files.clear()),
  };
  const machine: any = {
    host,
    hostname: 'here',
    drbd: { moduleVersion: async () => undefined },
    devices: { gates: async () => [] },
    lvm: {
      list: async () =>
        [...lvs.keys()].map((name) => ({ name, volumeGroup: 'site-recovery', tags: [ownerTag(R)] })),
      snapshot: async (origin, name) => change(() => lvs.set(name, lvs.get(origin.name)!)),
      remove: async (volumes) => volumes.forEach(({ name }) => change(() => lvs.delete(name))),
    },
  };
  const old = newMemory(intentOf(resource('old', 'here', {}))!, 'first', false);
  if (remembered) await saveMemory(host, { ...old, metadata: 'Valid', hasData: true, ...remembered });

  /** One step of an agent that has just started. */
  const meet = (successor: DRBDResource) =>
    new Retirement({
      ...{ machine, cluster: {} as any, allowDrbd8: false, forget: async () => {}, publish() {} },
      resources: { byIndex: () => [successor] } as any,
      events: { warning: (_object, _reason, message) => node.warnings.push(message) } as any,
    }).step(R, successor.status!.placement!.nodeName === 'here' ? successor : undefined, log);
  return Object.assign(node, { meet, memory: () => loadMemory(host, R), contents: () => [...lvs.values()] });
}

describe('with the new copy on another node', () => {
  const elsewhere = (usable: string) => resource('new', 'there', { pairing: 1 }, usable);

  test('the old one stays until that is whole', async () => {
    const node = await nodeWith({});
    expect(await node.meet(elsewhere('No'))).toMatchObject({ type: 'later' });
    expect(node.lvs.size).toBe(4);
    await node.meet(elsewhere('Yes'));
    expect([node.contents(), await node.memory()]).toEqual([[], undefined]);
  });

  test('writes made alone stay for good, and are named', async () => {
    const node = await nodeWith({ wroteAlone: true });
    await node.meet(elsewhere('Yes'));
    expect(node.contents()).toEqual(['data-0', 'data-1']);
    expect(node.warnings).toEqual([expect.stringContaining(`${R}-data-0, ${R}-data-1 stay on here`)]);
  });
});

describe('with the new copy on the same node', () => {
  const here = resource('new', 'here', { pairing: 1, state: 'Reserved' });

  test.each([
    ['a whole copy', {}, 'BeforeResync'],
    ['writes made alone', { wroteAlone: true }, 'Diverged'],
    ['what a reinstalled node finds in its pool', undefined, 'Diverged'],
  ])('%s is kept in snapshots, wherever the agent is killed', async (_name, remembered, purpose) => {
    let kills = 0;
    for (let wasKilled = true; wasKilled; kills++) {
      const node = await nodeWith(remembered);
      node.changesLeft = kills;
      wasKilled = (await node.meet(here))?.type === 'retry';
      node.changesLeft = Infinity;
      await node.meet(here);

      const memory = (await node.memory())!;
      expect(memory).toMatchObject({
        intent: { uid: 'new' },
        metadata: 'Stale',
        hasData: false,
        snapshots: [{ purpose }],
      });
      expect(memory.fallback).toBeUndefined();
      const set = memory.snapshots[0]!.name;
      expect(Object.fromEntries(node.lvs)).toEqual({ [`${set}-0`]: 'data-0', [`${set}-1`]: 'data-1' });
    }
    expect(kills).toBeGreaterThan(8);
  });

  test('what release 0.2.0 made the fallback of such a copy is kept, and never booted', async () => {
    const snapshots = [{ name: `${R}-s1`, purpose: 'BeforeResync', createdAt: '', writeMark: '' }];
    const memory = await (await nodeWith({ snapshots, fallback: `${R}-s1` })).memory();
    expect([memory!.snapshots, memory!.fallback]).toEqual([snapshots, undefined]);
  });

  test('the old copy is taken up again with its data, and without its metadata', async () => {
    const node = await nodeWith({});
    await node.meet(resource('back', 'here', { pairing: 2, resumesAt: 2, state: 'Reserved' }));
    expect(node.contents()).toEqual(['data-0', 'data-1', 'meta-0', 'meta-1']);
    expect(await node.memory()).toMatchObject({ intent: { uid: 'back' }, metadata: 'Stale', intact: true });
  });

  test('a resource that already runs is never taken for a new copy', async () => {
    const node = await nodeWith({});
    await node.meet(resource('restored', 'here', { pairing: 1 }));
    expect(node.contents()).toEqual(['data-0', 'data-1', 'meta-0', 'meta-1']);
  });
});
