// What a node holds and what draining it would do. The console, tsrctl and NodeEvacuation all read this, and
// it needs only the zone's own objects.
import type { ReplicaHost } from './drain-state';
import type { ClusterId, VmRef } from './fields';
import { vmKey } from './lookups';
import type { ProtectionGroup } from './kinds/protection-group';
import type { ProtectionRequest } from './kinds/protection-request';
import type { TestFailover } from './kinds/test-failover';
import { AWAITING_RELEASE } from './restart-hold';
import { isPaired } from './witness-record';

export interface NodeRef {
  cluster: ClusterId;
  nodeName: string;
}

export interface ZoneObjects {
  requests: readonly ProtectionRequest[];
  groups: readonly ProtectionGroup[];
  drills: readonly TestFailover[];
}

export type DrainEffect =
  'PausesReplication' | 'StaysOff' | 'MigratesVm' | 'StopsVm' | 'WaitsForVm' | 'WaitsForProtection';

export interface HeldVm extends VmRef {
  group?: string;
  role: 'Active' | 'Standby';
  /** The node of its other copy. */
  peerNode?: string;
  effect: DrainEffect;
  explanation: string;
  /** Set while the node is drained. */
  drain?: ReplicaHost['drain'];
}

export interface GroupToMove {
  name: string;
  /** Its active VMs on the node, and its other VMs, which move with them. */
  here: VmRef[];
  elsewhere: VmRef[];
  /** What would keep a planned failover from starting now. */
  obstacles: string[];
}

export interface DrainPreview extends NodeRef {
  state: 'InService' | 'Cordoned' | 'Draining' | 'Drained';
  summary: string;
  vms: HeldVm[];
  /** What an evacuation moves. */
  groups: GroupToMove[];
  /** The active VMs that it cannot move. */
  ungrouped: VmRef[];
  warnings: string[];
}

/** Whether KubeVirt refuses to evict a VM that has this strategy and cannot migrate. */
function refusesEviction(strategy: string | undefined): boolean {
  return strategy === 'LiveMigrate' || strategy === 'External';
}

/** Every node that holds a copy of one of the zone's VMs. */
export function nodesInUse(requests: readonly ProtectionRequest[]): NodeRef[] {
  const hosts = requests.flatMap(({ status }) => status?.hosts ?? []);
  const byKey = new Map(
    hosts.map(({ cluster, nodeName }) => [`${cluster}/${nodeName}`, { cluster, nodeName }]),
  );
  return [...byKey].sort(([a], [b]) => a.localeCompare(b)).map(([, node]) => node);
}

interface Holding {
  request: ProtectionRequest;
  host: ReplicaHost;
  peer?: ReplicaHost;
  active: boolean;
}

function foresee({ request, host, active }: Holding): Pick<HeldVm, 'effect' | 'explanation'> {
  const { evictionStrategy, migratable, evictionHeld } = host;
  // A request that waits to restart its VM can do so for days, with the VM as protected as before.
  const isLeaving = request.metadata.deletionTimestamp && request.status?.step?.state !== AWAITING_RELEASE;
  if (isLeaving || !request.status?.witness) {
    const change = request.metadata.deletionTimestamp ? 'unprotected' : 'protected';
    return { effect: 'WaitsForProtection', explanation: `It is being ${change}. A drain may wait for that.` };
  }
  if (!active) {
    return {
      effect: 'PausesReplication',
      explanation: 'The VM stays at the other site, with one copy.',
    };
  }
  if (evictionStrategy === undefined)
    return {
      effect: 'StaysOff',
      explanation: 'It is not running here, and cannot start until the node is back.',
    };
  if (migratable && ['LiveMigrate', 'LiveMigrateIfPossible'].includes(evictionStrategy)) {
    return {
      effect: 'MigratesVm',
      explanation: 'No disk ties it to the node, so KubeVirt live-migrates it. A drain waits for that.',
    };
  }
  if (evictionHeld) {
    return {
      effect: 'WaitsForVm',
      explanation:
        'It cannot live-migrate while it is protected, so a drain waits until it is failed over or stopped.',
    };
  }
  return refusesEviction(evictionStrategy)
    ? {
        effect: 'WaitsForVm',
        explanation: `Its eviction strategy is ${evictionStrategy}, so a drain waits until it is failed over or stopped.`,
      }
    : { effect: 'StopsVm', explanation: 'It stops cleanly, until the node is back.' };
}

function obstaclesTo({ status }: ProtectionGroup): string[] {
  if (!status?.checks) return ['Its readiness has not been checked yet.'];
  return status.checks
    .filter(({ name, result }) => result === 'fail' || (name === 'SourceReachable' && result !== 'pass'))
    .map(({ reason, remedy }) => [reason, remedy].filter(Boolean).join(' '));
}

const MOST_NAMED = 5;

function named(vms: VmRef[]): string {
  const rest = vms.length - MOST_NAMED;
  return vms.slice(0, MOST_NAMED).map(vmKey).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

function warningsFor(holdings: Holding[], vms: HeldVm[], node: NodeRef, { drills }: ZoneObjects): string[] {
  const about = (concerns: (holding: Holding) => boolean, text: string): string[] => {
    const refs = holdings.filter(concerns).map(({ request }) => request.spec.virtualMachineRef);
    return refs.length > 0 ? [`${named(refs)}: ${text}`] : [];
  };
  const isBehind = ({ request: { status } }: Holding): boolean =>
    status?.witness !== undefined && !isPaired(status.witness);
  const drillsHere = drills.filter(
    ({ spec, status }) =>
      status?.cluster === node.cluster &&
      !status.cleanedAt &&
      vms.some(({ group }) => group === spec.protectionGroupRef.name),
  );
  return [
    ...about(
      ({ peer }) => peer?.drain !== undefined,
      'the other copy’s node is drained too. With both drained, the VM can run nowhere until one is back.',
    ),
    ...about(
      (holding) => holding.active && isBehind(holding),
      'this node has the only current copy. Let the other catch up before you take this one down.',
    ),
    ...drillsHere.map(
      ({ metadata }) =>
        `The drill ${metadata.name} uses this node. A drain stops its copies there, and fails it if it has no result yet.`,
    ),
  ];
}

function stateOf(holdings: Holding[]): DrainPreview['state'] {
  const drains = holdings.flatMap(({ host }) => host.drain ?? []);
  if (drains.length > 0) return drains.every(({ state }) => state === 'LetGo') ? 'Drained' : 'Draining';
  return holdings.some(({ host }) => host.cordoned) ? 'Cordoned' : 'InService';
}

function summarise(state: DrainPreview['state'], vms: HeldVm[]): string {
  if (vms.length === 0) return 'It holds nothing of this zone, so a drain affects no protected VM.';
  if (state === 'Drained')
    return 'It has let go of every disk and can be rebooted. Uncordon it to bring its copies back.';
  if (state === 'Draining') {
    const waiting = vms.filter(({ drain }) => drain && drain.state !== 'LetGo');
    return `A drain is waiting for ${named(waiting)}.`;
  }
  const count = (...effects: DrainEffect[]): number =>
    vms.filter(({ effect }) => effects.includes(effect)).length;
  const [stops, waits] = [count('StopsVm'), count('WaitsForVm', 'WaitsForProtection')];
  if (stops + waits === 0) return 'A drain finishes by itself and stops no protected VM.';
  const effects = [
    ...(stops > 0 ? [`shut down ${counted(stops, 'VM')}`] : []),
    ...(waits > 0 ? [`wait for ${counted(waits, 'VM')}`] : []),
  ];
  return `A drain would ${effects.join(' and ')}.`;
}

export function previewDrain(node: NodeRef, zone: ZoneObjects): DrainPreview {
  const { cluster, nodeName } = node;
  const groupOf = new Map(
    zone.groups.flatMap(({ metadata, spec }) => spec.virtualMachines.map((vm) => [vmKey(vm), metadata.name])),
  );
  const holdings = zone.requests.flatMap((request): Holding[] => {
    const { hosts = [], activeCluster, originCluster } = request.status ?? {};
    const host = hosts.find((it) => it.cluster === cluster && it.nodeName === nodeName);
    const peer = hosts.find((it) => it.cluster !== cluster);
    return host ? [{ request, host, peer, active: (activeCluster ?? originCluster) === cluster }] : [];
  });
  const vms = holdings
    .map((holding): HeldVm => {
      const vm = holding.request.spec.virtualMachineRef;
      return {
        ...vm,
        group: groupOf.get(vmKey(vm)),
        role: holding.active ? 'Active' : 'Standby',
        peerNode: holding.peer?.nodeName,
        drain: holding.host.drain,
        ...foresee(holding),
      };
    })
    .sort((a, b) => a.role.localeCompare(b.role) || vmKey(a).localeCompare(vmKey(b)));

  const bare = ({ name, namespace }: VmRef): VmRef => ({ name, namespace });
  const active = vms.filter(({ role }) => role === 'Active');
  const activeKeys = new Set(active.map(vmKey));
  const groups = zone.groups
    .map((group) => {
      const members = group.spec.virtualMachines.map(bare);
      return {
        name: group.metadata.name,
        here: members.filter((vm) => activeKeys.has(vmKey(vm))),
        elsewhere: members.filter((vm) => !activeKeys.has(vmKey(vm))),
        obstacles: obstaclesTo(group),
      };
    })
    .filter(({ here }) => here.length > 0)
    .sort((a, b) => a.name.localeCompare(b.name));

  const state = stateOf(holdings);
  return {
    cluster,
    nodeName,
    state,
    summary: summarise(state, vms),
    vms,
    groups,
    ungrouped: active.filter(({ group }) => group === undefined).map(bare),
    warnings: warningsFor(holdings, vms, node, zone),
  };
}
