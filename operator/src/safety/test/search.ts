import { CLUSTER_IDS } from '@site-recovery/api';
import { agentMoves, report } from './agent';
import { explore } from './explore';
import { kernelMoves } from './kernel';
import { deliver, quorumMoves } from './quorum';
import { reseedMoves } from './reseed';
import { newWorld, writeAndCheck, type Rules, type Scenario, type World } from './world';

/** Searches the witness protocol. Its goal is that every VM is recovered at cluster2. */
export function search(rules: Rules, scenario: Scenario) {
  return explore({
    first: firstWorld(rules, scenario),
    moves: [
      ...kernelMoves(scenario),
      ...agentMoves(rules, scenario),
      ...quorumMoves(rules, scenario),
      ...reseedMoves(rules, scenario),
    ],
    settle(world) {
      passInstantHops(rules, scenario, world);
      return writeAndCheck(world);
    },
    isWithinBounds: (world) => isWithinBounds(world, scenario),
    isGoal: ({ vms }) => vms.every(({ cluster2 }) => cluster2.role === 'Primary'),
  });
}

function firstWorld(rules: Rules, scenario: Scenario) {
  const world = newWorld(scenario);
  for (const vm of scenario.askedBefore ? world.vms : []) {
    Object.assign(vm.cluster1.ledger, {
      request: { number: 1, epoch: 1, reason: 'PeerLost', bootId: '0' },
      released: 1,
    });
    report(rules, scenario, world, vm, 'cluster1');
  }
  return world;
}

function isWithinBounds({ vms }: World, { mostRequests = 2 }: Scenario) {
  return vms.every((vm) =>
    CLUSTER_IDS.every((id) => Math.max(vm[id].ledger.request?.number ?? 0, vm[id].callsMade) <= mostRequests),
  );
}

function passInstantHops(rules: Rules, scenario: Scenario, world: World) {
  for (const id of CLUSTER_IDS.filter((site) => world.power[site])) {
    for (const vm of world.vms) {
      if (!scenario.lags.includes('orders')) deliver(rules, vm, id);
      if (!scenario.lags.includes('reports')) report(rules, scenario, world, vm, id);
    }
  }
}
