import { Annotations } from '@site-recovery/api';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { drbdNode, GIB, node, resource } from '../test/fixtures';
import { place } from './place';
import { UnconfirmedPlacements } from './unconfirmed';

const candidate = (name, { agent = {}, placed = [], ...options } = {}) => ({
  node: node(name, options),
  drbdNode: agent ? drbdNode(name, agent) : undefined,
  placed,
});
const decide = (candidates, spec = {}, rest = {}) =>
  place({ resource: resource(1, spec), candidates, backings: [], drbdVolumes: [], ...rest });
const labelIn = (key, value) => [{ matchExpressions: [{ key, operator: 'In', values: [value] }] }];
const onHost = (name) => ({
  required: { nodeSelectorTerms: labelIn('kubernetes.io/hostname', `${name}-host`) },
});
const placedAt = (port, minor) => ({
  nodeName: 'a',
  address: '192.0.2.1',
  port,
  minors: [{ number: 0, minor }],
});

describe('choosing a node', () => {
  it('prefers where the VM runs, and otherwise the most room', () => {
    const nodes = [
      candidate('a', { agent: { freeGiB: 10 } }),
      candidate('b'),
      candidate('c', { ready: 'False' }),
    ];
    const chosen = (preferredNode) => decide(nodes, { constraints: { preferredNode } }).placement.nodeName;
    expect([chosen('a'), chosen('c'), chosen(undefined)]).toEqual(['a', 'b', 'b']);
  });

  it.each([
    ['it is not Ready', { ready: 'Unknown' }, {}],
    ['it is cordoned', { spec: { unschedulable: true } }, {}],
    ['KubeVirt has not marked it schedulable', { labels: { 'kubevirt.io/schedulable': 'false' } }, {}],
    [
      'the VM does not tolerate its taint gpu',
      { spec: { taints: [{ key: 'gpu', effect: 'NoSchedule' }] } },
      {},
    ],
    ["it does not match the VM's nodeSelector", {}, { constraints: { nodeSelector: { rack: '1' } } }],
    [
      "it does not match the VM's node affinity",
      {},
      { constraints: { nodeSelectorTerms: labelIn('rack', '1') } },
    ],
    ['no drbd-node-agent has reported from it', { agent: null }, {}],
    ['its DRBDNode is not Ready (The module is not loaded)', { agent: { ready: 'False' } }, {}],
    ['it has no thin pool fast/thinpool', {}, { storage: { volumeGroup: 'fast' } }],
    [
      'thin pool site-recovery/thinpool has 512 MiB free, and 1.0 GiB is needed',
      { agent: { freeGiB: 0.5 } },
      {},
    ],
    [
      "it has no address in the zone's replicationCIDR 198.51.100.0/24",
      {},
      { replicationCIDR: '198.51.100.0/24' },
    ],
    ["the zone's replicationCIDR 192.0.2.0/99 is not a network", {}, { replicationCIDR: '192.0.2.0/99' }],
    [
      `its annotation ${Annotations.replicationAddress} is not an IP address`,
      { annotations: { [Annotations.replicationAddress]: '10.1; }' } },
      {},
    ],
    [
      "ports 7000-7000 are all in use (widen the zone's portRange)",
      { agent: { portsInUse: [7000] } },
      { portRange: { to: 7000 } },
    ],
    [
      "ports 9782-9784 are all in use (widen the zone's portRange)",
      {},
      { portRange: { from: 9782, to: 9784 } },
    ],
  ])('says when %s', (reason, options, spec) => {
    expect(decide([candidate('a', options)], spec)).toEqual({ problem: `No node fits. a: ${reason}.` });
  });

  it('takes a tainted node that the VM selects and tolerates', () => {
    const gpu = candidate('b', {
      labels: { rack: '1' },
      spec: { taints: [{ key: 'gpu', effect: 'NoSchedule' }] },
    });
    const constraints = {
      nodeSelector: { rack: '1' },
      nodeSelectorTerms: labelIn('rack', '1'),
      tolerations: [{ key: 'gpu', operator: 'Exists' }],
    };
    expect(decide([candidate('a'), gpu], { constraints }).placement.nodeName).toBe('b');
  });

  it('gives all of a node’s reasons, and stays short in a large cluster', () => {
    const many = Array.from({ length: 500 }, (_, index) => candidate(`n${100 + index}`, { agent: null }));
    const { problem } = decide([...many, candidate('z', { ready: 'False', spec: { unschedulable: true } })]);
    expect(problem).toMatch(
      /^No node fits\. z: it is not Ready; it is cordoned\. n100, .*n109 and 490 more: no drbd-node-agent/,
    );
  });

  it('takes the annotation, else an address in the network, else the InternalIP', () => {
    const agent = { addresses: ['fe80::1%eth0', '2001:db8::7', '198.51.100.7'] };
    const annotations = { [Annotations.replicationAddress]: '203.0.113.9' };
    const address = (options, replicationCIDR) =>
      decide([candidate('a', options)], { replicationCIDR }).placement.address;
    expect(address({ agent, annotations }, '198.51.100.0/24')).toBe('203.0.113.9');
    expect(address({ agent }, '198.51.100.0/24')).toBe('198.51.100.7');
    expect(address({ agent }, '2001:db8::/32')).toBe('2001:db8::7');
    expect(address({ agent }, undefined)).toBe('192.0.2.1');
  });
});

describe('a disk that stays on its claim', () => {
  const spec = { disks: [{ backingClaimName: 'data', sizeBytes: 500 * GIB }] };
  const nodes = [candidate('a'), candidate('b', { agent: { freeGiB: 1 } })];
  const backing = ({ mode = 'ReadWriteOnce', nodeAffinity, phase } = {}) => ({
    name: 'data',
    claim: { metadata: { name: 'data' }, spec: { accessModes: [mode] } },
    volume: { spec: { nodeAffinity } },
    users: phase ? [{ spec: { nodeName: 'b' }, status: { phase } }] : [],
  });

  it.each([
    ['its PV is tied to a node', { nodeAffinity: onHost('b') }, 'b'],
    ['a pod has it attached', { phase: 'Running' }, 'b'],
    ['that pod has finished', { phase: 'Succeeded' }, 'a'],
    ['it is ReadWriteMany', { phase: 'Running', mode: 'ReadWriteMany' }, 'a'],
  ])('when %s', (_, options, expected) => {
    expect(decide(nodes, spec, { backings: [backing(options)] }).placement.nodeName).toBe(expected);
  });

  it('needs a bound claim', () => {
    expect(decide(nodes, spec, { backings: [{ name: 'data', users: [] }] }).problem).toBe(
      'PVC data does not exist.',
    );
    expect(decide(nodes, spec, { backings: [{ ...backing(), volume: undefined }] }).problem).toContain(
      'is not bound',
    );
  });
});

describe('allocating', () => {
  it.each([
    ['has not started', undefined, false],
    [
      'has most of its sync ahead',
      { disk: 'Inconsistent', replication: 'SyncTarget', outOfSyncBytes: 55 * GIB },
      false,
    ],
    ['has nearly synced', { disk: 'Inconsistent', replication: 'SyncTarget', outOfSyncBytes: GIB }, true],
    ['has synced', { disk: 'UpToDate' }, true],
  ])('counts the space of a neighbour that %s', (_, state, fits) => {
    const replica = state && {
      observedGeneration: 1,
      observedRevision: 1,
      state: 'Up',
      volumes: [{ number: 0, ...state }],
    };
    const neighbour = resource(2, {
      disks: [{ sizeBytes: 60 * GIB }],
      status: { placement: placedAt(7000, 1000), replica },
    });
    expect(
      'placement' in decide([candidate('a', { placed: [neighbour] })], { disks: [{ sizeBytes: 60 * GIB }] }),
    ).toBe(fits);
  });

  it('skips a minor that a leftover PV on that node still serves', () => {
    const volume = (minor, name) => ({
      spec: { local: { path: `/dev/drbd${minor}` }, nodeAffinity: onHost(name) },
    });
    const { placement } = decide(
      [candidate('a')],
      {},
      { drbdVolumes: [volume(1000, 'a'), volume(1001, 'b')] },
    );
    expect(placement.minors).toEqual([{ number: 0, minor: 1001 }]);
  });

  it('counts a placement whose write got no answer, until the resource is seen to change', () => {
    const versioned = (id, resourceVersion) => ({
      ...resource(id),
      metadata: { name: `vm-${id}`, uid: `${id}`, resourceVersion },
    });
    let cached = versioned(1, '5');
    const unconfirmed = new UnconfirmedPlacements(() => cached);
    unconfirmed.add(cached, placedAt(7000, 1000));
    unconfirmed.add(cached, placedAt(7000, 1000));
    expect(unconfirmed.on('a', versioned(2, '6'))).toMatchObject([{ status: { placement: { port: 7000 } } }]);
    expect([unconfirmed.on('b', versioned(2, '6')), unconfirmed.on('a', cached)]).toEqual([[], []]);
    cached = versioned(1, '7');
    expect(unconfirmed.on('a', versioned(2, '6'))).toEqual([]);
  });

  it('never gives out a port, a minor or a byte twice, across zones, removals and leftovers', () => {
    const agent = fc.record({
      freeGiB: fc.integer({ min: 0, max: 120 }),
      portsInUse: fc.uniqueArray(fc.integer({ min: 7000, max: 7008 }), { maxLength: 4 }),
      minorsInUse: fc.uniqueArray(fc.integer({ min: 998, max: 1010 }), { maxLength: 6 }),
    });
    const request = fc.record({
      portRange: fc.constantFrom({ from: 7000, to: 7005 }, { from: 7003, to: 7008 }),
      sizes: fc.array(fc.integer({ min: 1, max: 10 }), { minLength: 1, maxLength: 3 }),
      afterRemoval: fc.boolean(),
    });
    const scenario = [
      fc.array(agent, { minLength: 1, maxLength: 3 }),
      fc.array(request, { maxLength: 30, size: 'max' }),
    ];
    fc.assert(
      fc.property(...scenario, (agents, requests) => {
        const candidates = agents.map((each, index) => candidate(`n${index}`, { agent: each, placed: [] }));
        const portsOn = (index) => [
          ...agents[index].portsInUse,
          ...candidates[index].placed.map(({ status }) => status.placement.port),
        ];
        const roomOn = (index) =>
          candidates[index].placed
            .flatMap(({ spec }) => spec.volumes)
            .reduce((left, { sizeBytes }) => left - sizeBytes / GIB, agents[index].freeGiB);

        for (const [id, { portRange, sizes, afterRemoval }] of requests.entries()) {
          if (afterRemoval) candidates[id % candidates.length].placed.splice(1, 1);
          const wanted = resource(id, { portRange, disks: sizes.map((size) => ({ sizeBytes: size * GIB })) });
          const { placement } = place({ resource: wanted, candidates, backings: [], drbdVolumes: [] });
          const inRange = (port) => port >= portRange.from && port <= portRange.to;
          const couldFit = agents.some(
            (_, index) =>
              portsOn(index).filter(inRange).length < 6 && roomOn(index) > sizes.reduce((a, b) => a + b),
          );
          expect(placement !== undefined).toBe(couldFit);
          if (!placement) continue;

          const index = Number(placement.nodeName.slice(1));
          const { placed } = candidates[index];
          placed.push({ ...wanted, status: { placement } });
          const minors = [
            ...agents[index].minorsInUse,
            ...placed.flatMap(({ status }) => status.placement.minors.map(({ minor }) => minor)),
          ];
          expect(inRange(placement.port)).toBe(true);
          expect(placement.minors).toHaveLength(sizes.length);
          expect(new Set(portsOn(index)).size).toBe(portsOn(index).length);
          expect(new Set(minors).size).toBe(minors.length);
          expect(roomOn(index)).toBeGreaterThan(0);
        }
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});
