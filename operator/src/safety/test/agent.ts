// The node agent's shell, reduced to what it does with each decision. The decisions are the product's.
import { CLUSTER_IDS, otherCluster, type ClusterId } from '@site-recovery/api';
import { cutLink } from './kernel';
import { isLinked, NOW, type Move, type Rules, type Scenario, type Vm, type World } from './world';

function sightOf(world: World, vm: Vm, id: ClusterId) {
  const { role, frozen, connection, disk, peerDisk, calls } = vm[id];
  const connected = connection === 'Connected';
  const syncing = disk === 'Inconsistent' || peerDisk === 'Inconsistent';
  return {
    bootId: String(world.boots[id]),
    role,
    frozen,
    connection,
    peerRole: connected ? vm[otherCluster(id)].role : 'Unknown',
    volumes: [{ disk, peerDisk, replication: !connected ? 'Off' : syncing ? 'Sync' : 'Established' }],
    waitingCalls: calls,
  };
}

function decide(rules: Rules, world: World, vm: Vm, id: ClusterId) {
  const site = vm[id];
  const sight = sightOf(world, vm, id);
  const { owner, role, epoch, grant, acceptDataLoss } = site.orders;
  const orders = {
    isOwner: owner === id,
    wantsPrimary: owner === id && role === 'Primary',
    epoch,
    grant,
    acceptDataLoss,
  };
  const { diskLost, unverified, restorable, hasData } = site.history;
  const isSettled = rules.isInSync(sight) || (site.role === 'Primary' && site.disk === 'UpToDate');
  if ((diskLost || unverified || restorable || !hasData) && isSettled) return { type: 'trust-disk' };
  if (site.calls.length > 0 && !rules.mayAnswerCalls(orders, sight)) return { type: 'dismiss-calls' };
  const step =
    rules.nextLedgerStep(orders, site.ledger, sight) ??
    rules.nextRoleStep(orders, site.ledger, site.history, sight);
  if (step && step.type !== 'refuse') return step;
  return site.connection === 'StandAlone' && !site.history.restored ? { type: 'reconnect' } : undefined;
}

function perform(world: World, vm: Vm, id: ClusterId, command) {
  const site = vm[id];
  if (command.by) site.ledger.request!.spent = true;
  switch (command.type) {
    case 'ask':
      return (site.ledger.request = command.request);
    case 'release':
      return (site.ledger.released = command.number);
    case 'resume':
      // The answer is for one call, which may have ended meanwhile.
      return site.calls.includes(command.call) && Object.assign(site, { frozen: false, calls: [] });
    case 'promote': {
      const peerAgrees = isLinked(world, vm) && vm[otherCluster(id)].role === 'Secondary';
      const allowed = site.connection === 'Connected' ? peerAgrees : command.by !== undefined;
      if (!allowed || !(command.force || ['UpToDate', 'Consistent'].includes(site.disk))) return false;
      if (site.disk === 'Inconsistent' && !site.history.restored) site.torn = true;
      return Object.assign(site, { role: 'Primary', disk: 'UpToDate' });
    }
    case 'restore':
      cutLink(site);
      return Object.assign(site, {
        disk: 'Inconsistent',
        history: { hasData: false, restorable: true, restored: true },
      });
    case 'demote':
    case 'stand-down':
      return Object.assign(site, { role: 'Secondary', frozen: false, calls: [], givenUp: undefined });
    case 'cut-link':
      return cutLink(site);
    case 'reconnect':
      return (site.connection = 'Connecting');
    case 'dismiss-calls':
      return (site.calls = []);
    case 'trust-disk':
      return (site.history = { hasData: true });
    default:
      throw new Error(`The model cannot ${command.type}`);
  }
}

export function report(rules: Rules, { lags }: Scenario, world: World, vm: Vm, id: ClusterId) {
  const site = vm[id];
  const { incarnation, request, released } = site.ledger;
  const next = {
    observedRevision: site.orders.revision,
    usable: rules.usability(sightOf(world, vm, id), site.history),
    role: site.role,
    request: request && { incarnation, number: request.number, epoch: request.epoch, askedAt: NOW },
    released: released === undefined ? undefined : { incarnation, number: released },
  };
  const earlier = site.report.request?.incarnation ?? incarnation;
  if (lags.includes('witness-cache') && earlier !== incarnation) {
    site.earlierReport = { request: site.report.request, released: site.report.released };
  }
  site.report = next;
  return true;
}

export function agentMoves(rules: Rules, scenario: Scenario): Move[] {
  const slowCommands = scenario.lags.includes('commands');
  return [...Array(scenario.vms).keys()].flatMap((index) =>
    CLUSTER_IDS.flatMap((id): Move[] => {
      const step = (world: World) => {
        const vm = world.vms[index]!;
        const decided = vm[id].command;
        const command = decided ?? decide(rules, world, vm, id);
        if (!command) return false;
        vm[id].command = slowCommands && !decided ? command : undefined;
        if (!vm[id].command) perform(world, vm, id, command);
        return `${vm[id].command ? 'decides to ' : ''}${command.type}`;
      };
      const moves: Move[] = [[`vm${index} at ${id}: the agent`, (world) => world.power[id] && step(world)]];
      if (!scenario.lags.includes('reports')) return moves;
      return [
        ...moves,
        [
          `vm${index} at ${id}: the agent reports`,
          (world) => world.power[id] && report(rules, scenario, world, world.vms[index]!, id),
        ],
      ];
    }),
  );
}
