import { hash } from 'node:crypto';
import { CLUSTER_IDS } from '@site-recovery/api';
import { agentMoves, report } from './agent';
import { kernelMoves } from './kernel';
import { deliver, quorumMoves } from './quorum';
import { reseedMoves } from './reseed';
import { newWorld, writeAndCheck, type Rules, type Scenario, type World } from './world';

interface Node {
  text: string;
  how?: string;
  from?: Node;
}

/** Visits every state that a scenario can reach, nearest first, until a promise is broken. */
export function search(rules: Rules, scenario: Scenario) {
  const moves = [
    ...kernelMoves(scenario),
    ...agentMoves(rules, scenario),
    ...quorumMoves(rules, scenario),
    ...reseedMoves(rules, scenario),
  ];
  const seen = new Set<string>();
  const result = { states: 0, recoveries: 0, breach: undefined as string | undefined, path: [] as string[] };

  for (let frontier: Node[] = [{ text: JSON.stringify(firstWorld(rules, scenario)) }]; frontier.length > 0;) {
    const next: Node[] = [];
    for (const from of frontier) {
      let world: World = JSON.parse(from.text);
      for (const [name, make] of moves) {
        // A move that cannot happen leaves the world as it was, so the same copy serves the next.
        const detail = make(world);
        if (!detail) continue;
        passInstantHops(rules, scenario, world);
        const breach = writeAndCheck(world);
        const node = {
          text: JSON.stringify(world),
          how: typeof detail === 'string' ? `${name}: ${detail}` : name,
          from,
        };
        if (breach) return { ...result, breach, path: pathTo(node) };
        if (node.text === from.text) continue;
        const key = hash('md5', node.text, 'latin1' as any);
        if (!seen.has(key) && isWithinBounds(world, scenario)) {
          seen.add(key);
          next.push(node);
          result.states++;
          if (world.vms.every(({ cluster2 }) => cluster2.role === 'Primary')) result.recoveries++;
        }
        world = JSON.parse(from.text);
      }
      from.text = '';
    }
    frontier = next;
  }
  return result;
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

function pathTo(node: Node | undefined): string[] {
  return node?.how ? [...pathTo(node.from), node.how] : [];
}
