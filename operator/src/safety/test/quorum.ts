// The quorum manager's shell, reduced to the order of its writes. Every change of a record is the product's.
import { CLUSTER_IDS, otherCluster, type ClusterId } from '@site-recovery/api';
import { NOW, spend, type Move, type Rules, type Scenario, type Vm, type World } from './world';

export function deliver(rules: Rules, vm: Vm, id: ClusterId) {
  if (!vm.record || vm.record.awaiting === id || vm.record.revision <= vm[id].orders.revision) return false;
  vm[id].orders = rules.ordersFor(vm.record, id);
  return true;
}

function answer(rules: Rules, vm: Vm, id: ClusterId, seen) {
  if (!vm.record || !seen) return false;
  const next = rules.answer(vm.record, id, seen, NOW);
  vm.record = rules.changesIncarnation(vm.record, next, id)
    ? rules.answer(vm.record, id, vm[id].report, NOW)
    : next;
  return true;
}

function rebuild(rules: Rules, world: World, vm: Vm, read: readonly ClusterId[]) {
  const wanted = !vm.record || (vm.record.awaiting && !vm.record.heldBy && read.length === 2);
  if (!wanted || read.some((id) => !world.power[id])) return false;
  vm.record = rules.rebuild(
    Object.fromEntries(
      read.map((id) => [id, { ...vm[id], orders: { ...vm[id].orders, pairing: vm[id].pairing } }]),
    ),
  );
  return true;
}

function witnessMoves(rules: Rules, scenario: Scenario, index: number): Move[] {
  const on = (name: string, make: (vm: Vm, world: World) => unknown): Move => [
    `vm${index}: ${name}`,
    (world) => make(world.vms[index]!, world),
  ];
  return [
    on('the consent is spent', (vm) => {
      if (!vm.record?.acceptDataLoss || vm[vm.record.owner].report.role !== 'Primary') return false;
      return (vm.record = rules.spendConsent(vm.record, NOW));
    }),
    on('the record is rebuilt from both sites', (vm, world) => rebuild(rules, world, vm, CLUSTER_IDS)),
    ...CLUSTER_IDS.flatMap((id) => [
      on(`the witness answers ${id}`, (vm) => answer(rules, vm, id, vm[id].report)),
      on(`a lagging witness answers ${id}`, (vm) => answer(rules, vm, id, vm[id].earlierReport)),
      on(`the record is rebuilt from ${id} alone`, (vm, world) => rebuild(rules, world, vm, [id])),
      on(
        `orders reach ${id}`,
        (vm, world) => scenario.lags.includes('orders') && world.power[id] && deliver(rules, vm, id),
      ),
      on(`an unrecorded grant reaches ${id}`, (vm) => {
        if (!rules.sendsBeforeRecording || !vm.record) return false;
        return (vm[id].orders.grant = rules.answer(vm.record, id, vm[id].report, NOW)[id].granted);
      }),
    ]),
  ];
}

function failoverMoves(rules: Rules, scenario: Scenario): Move[] {
  const begin = (planned: boolean) => (world: World) => {
    const { record } = world.vms[0]!;
    if (world.failover || !record || !spend(world, planned ? 'plannedFailovers' : 'failovers')) return false;
    return (world.failover = {
      by: JSON.stringify(world.budget),
      target: otherCluster(record.owner),
      planned,
      state: 'open',
    });
  };
  const isDemoted = ({ record, ...sites }: Vm) => {
    const { report } = sites[record.owner];
    return record.demotedBy && report.role === 'Secondary' && rules.hasReadAfresh(record, report);
  };
  const write =
    (index: number) =>
    ({ failover, vms }: World) => {
      const vm = vms[index]!;
      if (!failover) return false;
      const { by, target, planned, state } = failover;
      if (state === 'committed')
        vm.record = rules.move(vm.record, { by, target, acceptDataLoss: scenario.consents === true }, NOW);
      else if (state === 'undoing') vm.record = rules.lift(vm.record, by, NOW);
      else if (planned && !vms.every(isDemoted)) vm.record = rules.demote(vm.record, by, NOW);
      else vm.record = rules.hold(vm.record, by, NOW);
      return state;
    };
  const commit = ({ failover, vms }: World) => {
    if (failover?.state !== 'open') return false;
    const { target, by } = failover;
    const verdicts = vms.map(({ record, [target]: { report } }) =>
      record.heldBy === by && rules.hasReadAfresh(record, report)
        ? rules.judgeMove(record, target, report.usable)
        : 'NoCopy',
    );
    if (!verdicts.every((verdict) => verdict === 'Safe' || (verdict === 'LosesData' && scenario.consents)))
      return false;
    // The loss is announced, so from here on the target's disk is what counts.
    for (const vm of vms.filter((_, at) => verdicts[at] === 'LosesData')) {
      const source = vm[otherCluster(target)];
      source.givenUp = source.role === 'Primary' || source.orders.role === 'Primary';
      vm[target].complete = true;
    }
    return (failover.state = 'committed');
  };
  const end = (world: World) => {
    const marked = world.vms.some(({ record }) => record?.heldBy || record?.demotedBy);
    if (!world.failover || world.failover.state === 'open' || marked) return false;
    world.failover = undefined;
    return true;
  };
  return [
    ['an unplanned failover begins', begin(false)],
    ['a planned failover begins', begin(true)],
    ...[...Array(scenario.vms).keys()].map((index): Move => [
      `vm${index}: the failover writes its record`,
      write(index),
    ]),
    ['the failover commits', commit],
    ['the failover gives up', ({ failover }) => failover?.state === 'open' && (failover.state = 'undoing')],
    ['the failover ends', end],
  ];
}

function loseQuorumObjects(world: World) {
  if (!spend(world, 'lostRecords')) return false;
  world.failover = undefined;
  for (const vm of world.vms) vm.record = undefined;
  return true;
}

export function quorumMoves(rules: Rules, scenario: Scenario): Move[] {
  return [
    ...[...Array(scenario.vms).keys()].flatMap((index) => witnessMoves(rules, scenario, index)),
    ...failoverMoves(rules, scenario),
    ['the quorum cluster’s objects are lost', loseQuorumObjects],
  ];
}
