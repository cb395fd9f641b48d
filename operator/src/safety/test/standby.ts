// A standby with several disks, under a Primary that writes to them in any order. Every decision is the agent's own.
// DRBD 9, the helper script and the storage are modelled, and any step can take for ever.
import { NO_RESYNC } from '@site-recovery/drbd';
import { decide } from '../../node-agent/replica/decide';
import { newMemory } from '../../node-agent/replica/memory';
import { replicaStatus } from '../../node-agent/replica/status';
import { explore, type Move } from './explore';

export interface StandbyScenario {
  disks: number;
  budget: { writes: number; linkCuts: number; reboots?: number };
  /** The last disk was just added, or every disk is in its first sync. */
  syncing?: 'added' | 'all';
}

/** Takes a rule out, to see the search notice. */
export interface Flaws {
  decide?: typeof decide;
  /** The helper ignores these parts of its policy. */
  ignoresHold?: boolean;
  keepsAllowances?: boolean;
}

const TORN = -1;
const intentOf = (disks: number): any => ({
  spec: {
    ...{ site: 'cluster2', owner: 'cluster1', epoch: 1, role: 'Secondary', state: 'Up', resourceName: 'r' },
    volumes: Array.from({ length: disks }, (_, number) => ({ number, sizeBytes: 1024 })),
  },
});

function firstWorld({ disks, budget, syncing }: StandbyScenario) {
  const isBlank = (number: number) => syncing === 'all' || (syncing === 'added' && number === disks - 1);
  const numbers = [...Array(disks).keys()];
  const { intent: _intent, ...blank } = newMemory(intentOf(disks), 'me', false);
  const known = { metadata: 'Valid', hasData: syncing !== 'all', attachedInBoot: '0', followedEpoch: 1 };
  return {
    budget,
    link: true,
    boot: 0,
    connection: 'Connected',
    /** The volume of each of the Primary's writes. */
    log: [] as number[],
    volumes: numbers.map((number) => ({
      disk: isBlank(number) ? 'Inconsistent' : 'UpToDate',
      replication: isBlank(number) ? 'SyncTarget' : 'Established',
      writtenKiB: 0,
      receivedKiB: 0,
      /** The truth: how many writes the log had when this disk took its newest. */
      holds: isBlank(number) ? TORN : 0,
    })),
    policy: {
      ...NO_RESYNC,
      allowedMinors: numbers.filter(isBlank),
      holdsReconnect: disks > 1,
    },
    /** The handler that DRBD's receiver waits for. */
    call: undefined as undefined | { event: string; volume?: number; dismissed?: boolean },
    memory: { ...blank, ...known, joining: syncing === 'added' ? [disks - 1] : [] } as any,
    /** The truth: what each snapshot holds, by set and volume. */
    sets: {} as Record<string, number[]>,
    helperRead: undefined as any,
    action: undefined as any,
    wasWhole: syncing !== 'all',
  };
}

type World = ReturnType<typeof firstWorld>;
const newest = ({ log }: World, volume: number, upTo = log.length) =>
  log.slice(0, upTo).lastIndexOf(volume) + 1;

/** Whether these disks are as they were at one moment of the Primary's. */
function isOneMoment(world: World, holds: number[]) {
  const upTo = Math.max(...holds);
  return holds.every((held, volume) => held === newest(world, volume, upTo));
}

function kernelMoves({ disks }: StandbyScenario, flaws: Flaws): Move<World>[] {
  const spend = (world: World, what: keyof World['budget']) => world.budget[what] && world.budget[what]--;
  const isLinked = ({ link, connection }: World) => link && connection === 'Connected';
  const receives = (world: World) => isLinked(world) && !world.call;

  const perVolume = (number: number): Move<World>[] => [
    [
      `the VM writes to disk ${number}`,
      (world) => {
        const volume = world.volumes[number]!;
        if ((world.connection === 'Connected' && !receives(world)) || !spend(world, 'writes')) return false;
        world.log.push(number);
        if (volume.replication !== 'Established') return true;
        return Object.assign(volume, {
          holds: world.log.length,
          writtenKiB: volume.writtenKiB + 1,
          receivedKiB: 1,
        });
      },
    ],
    [
      `DRBD asks to resync disk ${number}`,
      (world) =>
        receives(world) &&
        world.volumes[number]!.replication === 'WFBitMapT' &&
        (world.call = { event: 'before-resync-target', volume: number }),
    ],
    [
      `the resync of disk ${number} ends`,
      (world) => {
        const volume = world.volumes[number]!;
        if (!receives(world) || volume.replication !== 'SyncTarget') return false;
        const { policy } = world;
        if (!flaws.keepsAllowances)
          policy.allowedMinors = policy.allowedMinors.filter((minor) => minor !== number);
        return Object.assign(volume, {
          disk: 'UpToDate',
          replication: 'Established',
          holds: newest(world, number),
        });
      },
    ],
  ];

  const answerCall = (world: World) => {
    const { call, policy } = world;
    if (!call) return false;
    if (call.event === 'disconnected') {
      if (!call.dismissed && !policy.resyncAllowed && policy.holdsReconnect) return false;
      return Object.assign(world, { call: undefined, connection: 'Connecting' });
    }
    if (call.dismissed) return lose(world, 'StandAlone');
    const allowed = policy.allowedMinors.includes(call.volume!);
    if (!policy.resyncAllowed && !allowed) return false;
    world.call = undefined;
    const volume = world.volumes[call.volume!]!;
    if (volume.replication !== 'WFBitMapT') return true;
    const writtenKiB = volume.writtenKiB + 1;
    return Object.assign(volume, {
      disk: 'Inconsistent',
      replication: 'SyncTarget',
      holds: TORN,
      writtenKiB,
    });
  };

  const connect = (world: World) => {
    if (!world.link || world.connection !== 'Connecting') return false;
    world.volumes.forEach((volume, number) => {
      const isBehind = volume.holds !== newest(world, number);
      const disk = !isBehind ? 'UpToDate' : volume.disk === 'Inconsistent' ? volume.disk : 'Outdated';
      Object.assign(volume, { disk, replication: isBehind ? 'WFBitMapT' : 'Established', receivedKiB: 0 });
    });
    return (world.connection = 'Connected');
  };

  return [
    ...[...Array(disks).keys()].flatMap(perVolume),
    ['the helper answers', answerCall],
    ['DRBD connects', connect],
    [
      'the link is cut',
      (world) =>
        world.link &&
        spend(world, 'linkCuts') &&
        !(world.link = false) &&
        (world.connection !== 'Connected' || lose(world, 'NetworkFailure', world.call)),
    ],
    [
      'DRBD finishes closing',
      (world) => {
        if (world.connection !== 'NetworkFailure' || world.call) return false;
        const isHeld = world.policy.holdsReconnect && !flaws.ignoresHold;
        return isHeld ? (world.call = { event: 'disconnected' }) : (world.connection = 'Connecting');
      },
    ],
    ['the link returns', (world) => !world.link && (world.link = true)],
    [
      'the node reboots, and DRBD comes up',
      (world) => {
        if (!spend(world, 'reboots')) return false;
        for (const volume of world.volumes) volume.writtenKiB = 0;
        world.memory.attachedInBoot = String(++world.boot);
        return Object.assign(lose(world, 'StandAlone'), { helperRead: undefined, action: undefined });
      },
    ],
  ];
}

function lose(world: World, connection: string, call?: World['call']) {
  for (const volume of world.volumes) volume.replication = 'Off';
  return Object.assign(world, { connection, call });
}

const helperOf = ({ policy, call }: World) => ({
  ...policy,
  unflushed: [],
  calls: call && !call.dismissed ? [{ id: call.event, event: call.event, granted: false }] : [],
});

function viewOf(world: World, intent: object, helper: object): any {
  const { connection, volumes, memory, boot, sets } = world;
  const isConnected = connection === 'Connected';
  const peerDisk = isConnected ? 'UpToDate' : 'DUnknown';
  const taken = [...Object.keys(sets), ...memory.litter, memory.taking?.name];
  return {
    ...{
      memory: { ...memory, intent },
      helper,
      now: new Date(0),
      bootId: String(boot),
      recent: { connects: 0 },
    },
    unusedName: ['a', 'b', 'c', 'd'].find((name) => !taken.includes(name)),
    kernel: {
      ...{ role: 'Secondary', frozen: false, connection, peerRole: isConnected ? 'Primary' : 'Unknown' },
      volumes: volumes.map((volume, number) => ({
        ...volume,
        number,
        minor: number,
        peerDisk,
        sizeKiB: 1,
        outOfSyncKiB: 0,
      })),
    },
  };
}

/** The agent reads the helper's files, then the kernel, and then acts. Anything can happen in between. */
function agentMove(intent: object, flaws: Flaws): Move<World> {
  const step = (world: World) => {
    if (world.action) {
      const { action } = world;
      world.action = undefined;
      act(world, action);
      return action.type;
    }
    if (!world.helperRead) return (world.helperRead = helperOf(world)) && 'reads the helper’s files';
    const view = viewOf(world, intent, world.helperRead);
    const first = () => (flaws.decide ?? decide)(view).actions[0];
    let action = first();
    for (; action?.type === 'remember'; action = first()) Object.assign(view.memory, action.changes);
    const { intent: _intent, ...memory } = view.memory;
    for (const name of memory.litter) Reflect.deleteProperty(world.sets, name);
    world.memory = Object.fromEntries(Object.entries({ ...memory, litter: [] }).sort());
    Object.assign(world, {
      helperRead: undefined,
      action: action && {
        ...action,
        from: action.type === 'set-policy' ? view.helper.allowedMinors : undefined,
      },
    });
    return `decides to ${action?.type ?? 'wait'}`;
  };
  return ['the agent', step];
}

function act(world: World, action) {
  const { taking } = world.memory;
  switch (action.type) {
    case 'set-policy': {
      const { resyncAllowed, holdsReconnect, allowedMinors: wanted } = action.policy;
      const isLeft = (minor: number) =>
        !action.from.includes(minor) || world.policy.allowedMinors.includes(minor);
      return (world.policy = { resyncAllowed, allowedMinors: wanted.filter(isLeft), holdsReconnect });
    }
    case 'take-snapshots': {
      // One disk at a time.
      const set = (world.sets[taking.name] ??= []);
      set.push(world.volumes[set.length]!.holds);
      return set.length === taking.volumes.length && (taking.made = true);
    }
    case 'cut-link':
      return lose(world, 'StandAlone');
    case 'connect':
      return (world.connection = 'Connecting');
    case 'dismiss-call':
      return world.call?.event === action.call && (world.call!.dismissed = true);
    case 'remove-snapshots':
      return undefined;
    default:
      throw new Error(`The model cannot ${action.type}`);
  }
}

/** Its goal is a copy that is torn, and can be booted from its snapshots. */
export function searchStandby(scenario: StandbyScenario, flaws: Flaws = {}) {
  const intent = intentOf(scenario.disks);
  const usable = (world: World) =>
    replicaStatus(viewOf(world, intent, helperOf(world)), true, new Map()).usable;
  const isWayBack = (world: World) => {
    const set = world.sets[world.memory.fallback];
    return set !== undefined && isOneMoment(world, set);
  };

  function settle(world: World) {
    const holds = world.volumes.map((volume) => volume.holds);
    const isWhole = isOneMoment(world, holds);
    // Going without an added disk is a way out until the agent has counted it in.
    const isWholeEnough = isOneMoment(world, holds.slice(0, holds.length - world.memory.joining.length));
    world.wasWhole ||= world.volumes.every(({ disk }) => disk === 'UpToDate');
    if (world.wasWhole && !isWholeEnough && !isWayBack(world)) return 'the only whole copy torn';
    const said = usable(world);
    if (said === 'No') return undefined;
    return (said === 'FromSnapshot' ? isWayBack(world) : isWhole) ? undefined : 'a torn copy called bootable';
  }

  return explore({
    first: firstWorld(scenario),
    moves: [...kernelMoves(scenario, flaws), agentMove(intent, flaws)],
    settle,
    isGoal: (world) => isWayBack(world) && world.volumes.some(({ holds }) => holds === TORN),
  });
}
