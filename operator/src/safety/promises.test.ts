import { describe, expect, test } from 'vitest';
import { search } from './test/search';
import { PRODUCT, type Rules, type Scenario } from './test/world';

const SCENARIOS = {
  'late orders and slow commands': {
    vms: 1,
    budget: { failovers: 1, linkCuts: 1 },
    lags: ['orders', 'commands'],
  },
  'late reports': { vms: 1, budget: { failovers: 1, linkCuts: 1 }, lags: ['reports'] },
  'a flapping link': { vms: 1, budget: { failovers: 1, linkCuts: 2 }, lags: [] },
  'power loss': { vms: 1, budget: { failovers: 1, powerLosses: 1 }, lags: ['orders'] },
  'there and back': { vms: 1, budget: { failovers: 2, linkCuts: 1 }, lags: [] },
  'a planned failover': { vms: 1, budget: { plannedFailovers: 1, linkCuts: 1 }, lags: ['orders'] },
  'a failed disk': { vms: 1, budget: { failovers: 1, diskFailures: 1, powerLosses: 1 }, lags: [] },
  'a graceful disconnect': { vms: 1, budget: { failovers: 1, gracefulDisconnects: 1 }, lags: ['reports'] },
  'a reinstalled node': {
    vms: 1,
    budget: { failovers: 1, linkCuts: 1, reinstalls: 1 },
    lags: ['witness-cache'],
    askedBefore: true,
  },
  'a reinstalled node with a failed disk': {
    vms: 1,
    budget: { failovers: 1, diskFailures: 1, reinstalls: 1, linkCuts: 1 },
    lags: [],
    mostRequests: 1,
    linkStaysCut: true,
  },
  'a rebuilt record': { vms: 1, budget: { failovers: 1, linkCuts: 1, lostRecords: 1 }, lags: [] },
  'a re-seed': { vms: 1, budget: { failovers: 1, reseeds: 1 }, lags: ['orders'] },
  'a re-seed with a cut link': {
    vms: 1,
    budget: { failovers: 1, reseeds: 1, linkCuts: 1 },
    lags: [],
    mostRequests: 1,
  },
  'a re-seed with a lost record': {
    vms: 1,
    budget: { failovers: 1, reseeds: 1, lostRecords: 1 },
    lags: [],
    mostRequests: 1,
  },
  'a re-seed that goes back': {
    vms: 1,
    budget: { failovers: 1, reseeds: 1, linkCuts: 1 },
    lags: [],
    mostRequests: 1,
    linkStaysCut: true,
    consents: true,
  },
  'accepted data loss': { vms: 1, budget: { failovers: 1, linkCuts: 2 }, lags: [], consents: true },
  'accepted data loss with late orders': {
    vms: 1,
    budget: { failovers: 1, linkCuts: 1 },
    lags: ['orders'],
    consents: true,
  },
  'a group': { vms: 2, budget: { failovers: 1, linkCuts: 1 }, lags: [], mostRequests: 1, linkStaysCut: true },
} satisfies Record<string, Scenario>;

describe(
  'no order of events loses an acknowledged write, gives two writers, or splits a group',
  { timeout: 180_000 },
  () => {
    test.each(Object.entries(SCENARIOS))('%s', (_name, scenario) => {
      const { breach, path, goals } = search(PRODUCT, scenario);

      expect(breach, path.join('\n')).toBeUndefined();
      expect(goals).toBeGreaterThan(0);
    });
  },
);

const WITHOUT: [rule: string, scenario: keyof typeof SCENARIOS, change: Partial<Rules>][] = [
  [
    'a grant is never reused',
    'a flapping link',
    {
      nextLedgerStep: (orders, ledger, sight) =>
        orders.grant && sight.waitingCalls[0]
          ? { type: 'resume', call: sight.waitingCalls[0], by: 'grant' }
          : PRODUCT.nextLedgerStep(orders, ledger, sight),
    },
  ],
  [
    'a release needs a fresh read',
    'a flapping link',
    {
      nextLedgerStep: (orders, ledger, sight) => {
        const volumes = [{ disk: 'UpToDate', peerDisk: 'UpToDate', replication: 'Established' }];
        return PRODUCT.nextLedgerStep(
          orders,
          ledger,
          sight.frozen ? sight : { ...sight, connection: 'Connected', volumes },
        );
      },
    },
  ],
  ['a grant is recorded before it is sent', 'a flapping link', { sendsBeforeRecording: true }],
  [
    'only the owner is granted, in its epoch',
    'a flapping link',
    {
      answer: (record, site, report, now) => {
        const { owner, epoch } = record;
        const posing = { ...record, owner: site, epoch: report.request?.epoch ?? epoch };
        const answered = PRODUCT.answer(posing, site, report, now);
        return { ...answered, owner, epoch };
      },
      // Its grant goes out as one would to an owner, with no order to stand down.
      ordersFor: (record, site) =>
        PRODUCT.ordersFor(
          site === 'cluster1' && record.cluster1.granted ? { ...record, owner: site, epoch: 1 } : record,
          site,
        ),
    },
  ],
  [
    'a held record grants nothing',
    'a flapping link',
    {
      answer: (record, ...rest) => ({
        ...PRODUCT.answer({ ...record, heldBy: undefined }, ...rest),
        heldBy: record.heldBy,
      }),
    },
  ],
  [
    'an open grant stops a failover',
    'a flapping link',
    { judgeMove: (record, ...rest) => PRODUCT.judgeMove({ ...record, cluster1: {}, cluster2: {} }, ...rest) },
  ],
  ['a disk that was lost is not trusted', 'a failed disk', forgetting('diskLost')],
  [
    'a reinstalled node’s disk is not trusted',
    'a reinstalled node with a failed disk',
    forgetting('unverified'),
  ],
  ['a change of incarnation needs a fresh report', 'a reinstalled node', { changesIncarnation: () => false }],
  [
    'nothing moves to a copy that is given up',
    'a re-seed',
    { judgeMove: (record, ...rest) => PRODUCT.judgeMove({ ...record, reseeding: undefined }, ...rest) },
  ],
  [
    'a held record gives no copy up',
    'a re-seed',
    {
      giveUpCopy: (record, ...rest) => ({
        ...PRODUCT.giveUpCopy({ ...record, heldBy: undefined }, ...rest),
        heldBy: record.heldBy,
      }),
    },
  ],
  [
    'the owner’s copy is never given up',
    'a re-seed',
    { giveUpCopy: (record, reseeding) => (record.heldBy ? record : { ...record, reseeding }) },
  ],
  [
    'only the new copy ends a re-seed',
    'a re-seed',
    {
      endReseed: (record, copy, now) =>
        PRODUCT.endReseed(record, { ...copy, pairing: record.reseeding?.pairing }, now),
    },
  ],
  [
    'a record rebuilt from one site is not paired',
    'a rebuilt record',
    {
      rebuild: (sites) => {
        const known = sites.cluster1 ?? sites.cluster2!;
        const guessed = { orders: { ...known.orders, grant: undefined }, report: {} };
        return PRODUCT.rebuild({ cluster1: guessed, cluster2: guessed, ...sites });
      },
    },
  ],
  [
    'a rebuilt record knows of the re-seed',
    'a re-seed with a lost record',
    { rebuild: (sites) => ({ ...PRODUCT.rebuild(sites)!, reseeding: undefined }) },
  ],
  [
    'an accepted loss is announced',
    'accepted data loss',
    { judgeMove: (...given) => (PRODUCT.judgeMove(...given) === 'NoCopy' ? 'NoCopy' : 'Safe') },
  ],
  [
    'consent does not boot a torn disk',
    'a re-seed that goes back',
    {
      nextRoleStep: (orders, ledger, history, sight) =>
        PRODUCT.nextRoleStep(orders, ledger, { ...history, restored: orders.acceptDataLoss }, sight),
    },
  ],
];

function forgetting(fact: 'diskLost' | 'unverified'): Partial<Rules> {
  return {
    usability: (sight, history) => PRODUCT.usability(sight, { ...history, [fact]: false }),
    nextRoleStep: (orders, ledger, history, sight) =>
      PRODUCT.nextRoleStep(orders, ledger, { ...history, [fact]: false }, sight),
  };
}

describe('the search finds a breach as soon as one rule is taken out', { timeout: 180_000 }, () => {
  test.each(WITHOUT)('%s', (_rule, scenario, change) => {
    expect(search({ ...PRODUCT, ...change }, SCENARIOS[scenario]).breach).toMatch(
      /a lost write|two writers|the only good copy|a blank copy|a torn disk/,
    );
  });
});
