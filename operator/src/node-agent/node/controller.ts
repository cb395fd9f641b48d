import { DRBDNode, stampConditions, type DRBDResource } from '@site-recovery/api';
import { installHelper, isOwnVolume, SELF_TEST_RESOURCE, type LogicalVolume } from '@site-recovery/drbd';
import { errorMessage, Node, Outcome, type Informer, type Logger, type Manager } from '@site-recovery/kube';
import type { Machine } from '../replica/context';
import { assessNode, foreignResources, type NodeFacts } from './assess';
import { addHeartbeat, type Owner } from './heartbeat';
import { HelperCheck } from './helper-check';
import { exportNodeMetrics } from './metrics';
import { HELPER_NOT_INSTALLED, readModule } from './module';
import { findPool, growPool, type PoolName } from './pool';

/** Nothing announces a loaded module, a new pool or a filling one. */
const RECHECK_MS = { ready: 15_000, notReady: 5_000, syncing: 3_000 };
const WAKE_REPLICAS_MS = 60_000;
const GATHER_PER_RESOURCE_MS = 5;
/** An agent that has not been able to read its node for this long sends no more heartbeats. */
const LONGEST_BLIND_MS = 60_000;

interface Dependencies {
  machine: Machine;
  nodeName: string;
  resources: Informer<DRBDResource>;
  allowDrbd8: boolean;
  /** Called when DRBD has become fit for use, and once a minute after that, in case an event was lost. */
  wakeReplicas: () => void;
}

type HostFacts = Pick<NodeFacts, 'module' | 'helperProblem' | 'kernel' | 'volumes' | 'addresses' | 'failure'>;

/** Reads the machine, installs the helper unless DRBD is someone else's here, and mends what a killed agent left. */
async function inspect(machine: Machine, helperCheck: HelperCheck, allowDrbd8: boolean): Promise<HostFacts> {
  const module = await readModule(machine, allowDrbd8);
  const facts: HostFacts = { module, kernel: [], volumes: [], addresses: await machine.host.addresses() };
  try {
    const resources = module.dialect ? [...(await machine.drbd.freshState()).values()] : [];
    facts.kernel = resources.filter(({ name }) => name !== SELF_TEST_RESOURCE);
    if (module.problem) helperCheck.forget();
    const unclaimed =
      module.problem?.reason === HELPER_NOT_INSTALLED && foreignResources(facts.kernel).length === 0;
    if (unclaimed || !module.problem) {
      await installHelper(machine.host);
      facts.module = await readModule(machine, allowDrbd8);
    }
    // This keeps new replicas away and stops none: without the helper DRBD stays frozen, which loses nothing.
    if (!facts.module.problem && module.dialect === '9') facts.helperProblem = await helperCheck.problem();
    facts.volumes = await machine.lvm.list();
    await machine.lvm.resume(facts.volumes.filter((volume) => volume.suspended && isOwnVolume(volume)));
  } catch (error) {
    facts.failure = errorMessage(error);
  }
  return facts;
}

/** Grows the pools that our replicas use. Returns whether any grew. */
async function growPools(
  { lvm }: Machine,
  volumes: LogicalVolume[],
  used: PoolName[],
  log: Logger,
): Promise<boolean> {
  let hasGrown = false;
  for (const pool of new Set(used.flatMap((name) => findPool(name, volumes) ?? []))) {
    const name = `${pool.volumeGroup}/${pool.name}`;
    try {
      const bytes = await growPool(lvm, pool);
      if (bytes > 0) log.info({ pool: name, bytes }, 'Grew the thin pool');
      hasGrown ||= bytes > 0;
    } catch (error) {
      log.error({ pool: name, problem: errorMessage(error) }, 'Cannot grow the thin pool');
    }
  }
  return hasGrown;
}

function ownerOf({ apiVersion = '', kind = '', metadata: { name, uid = '' } }: Node | DRBDNode): Owner {
  return { apiVersion, kind, name, uid };
}

function isSyncTarget(resource: DRBDResource | undefined): boolean {
  return resource?.status?.replica?.volumes?.some(({ replication }) => replication === 'SyncTarget') ?? false;
}

/** Changes when a replica may have begun or ceased to take room in the pool. */
function poolDemand(resource: DRBDResource | undefined): string {
  const { snapshots = [], volumes = [] } = resource?.status?.replica ?? {};
  return [isSyncTarget(resource), snapshots.length, ...volumes.map(({ disk }) => disk)].join();
}

export function addNodeController(
  manager: Manager,
  { machine, nodeName, resources, allowDrbd8, wakeReplicas }: Dependencies,
): { wake: () => void } {
  const fieldSelector = `metadata.name=${nodeName}`;
  const nodes = manager.informer(Node, { fieldSelector });
  const drbdNodes = manager.informer(DRBDNode, { fieldSelector });
  const here = (): DRBDResource[] =>
    resources.list().filter(({ status }) => status?.placement?.nodeName === nodeName);
  const helperCheck = new HelperCheck(machine.host);
  let wokeReplicasAt = -Infinity;
  let inspectedAt = -Infinity;

  const controller = manager.controller({
    name: 'node',
    kind: DRBDNode.kind,
    workers: 1,
    // A pass lists every LV and every DRBD resource.
    patienceMs: () => GATHER_PER_RESOURCE_MS * resources.size,
    async reconcile(_, { log }) {
      const facts = await inspect(machine, helperCheck, allowDrbd8);
      if (!facts.failure) inspectedAt = performance.now();
      if (facts.module.problem) wokeReplicasAt = -Infinity;
      else if (performance.now() - wokeReplicasAt >= WAKE_REPLICAS_MS) {
        wokeReplicasAt = performance.now();
        wakeReplicas();
      }

      const pools = here().map(({ spec }) => spec.storage);
      if (await growPools(machine, facts.volumes, pools, log)) return Outcome.later(0);

      const node = nodes.get(nodeName);
      if (!node || !drbdNodes.hasSynced || !resources.hasSynced) return Outcome.later(RECHECK_MS.notReady);
      const object =
        drbdNodes.get(nodeName) ??
        (await manager.client.create(DRBDNode, {
          metadata: { name: nodeName, ownerReferences: [ownerOf(node)] },
          spec: {},
        }));
      const placed = new Set(here().map(({ spec }) => spec.resourceName));
      const { status, conditions } = assessNode({ ...facts, node, placed, previous: object.status });
      await manager.client.patchStatus(DRBDNode, object, {
        ...status,
        drain: object.status?.drain,
        encryption: object.status?.encryption,
        observedGeneration: object.metadata.generation,
        conditions: stampConditions(object, conditions, new Date()),
      });
      if (here().some(isSyncTarget)) return Outcome.later(RECHECK_MS.syncing);
      return Outcome.later(conditions[0]?.status === 'True' ? RECHECK_MS.ready : RECHECK_MS.notReady);
    },
  });

  const wake = (): void => controller.enqueue(nodeName);
  const addressing = ({ metadata, status }: Node): string =>
    JSON.stringify([metadata.annotations, status?.addresses]);
  controller
    .watch(nodes, {
      when: (previous, current) => addressing(previous) !== addressing(current),
      waitForSync: false,
    })
    .watch(drbdNodes, { when: () => false, waitForSync: false });
  resources.onChange((previous, current) => {
    const isHere = (current ?? previous)?.status?.placement?.nodeName === nodeName;
    if (isHere && (!current || poolDemand(previous) !== poolDemand(current))) wake();
  });
  addHeartbeat(manager, () => {
    const node = drbdNodes.get(nodeName);
    const canSee = resources.live && performance.now() - inspectedAt < LONGEST_BLIND_MS;
    return node && canSee ? ownerOf(node) : undefined;
  });
  exportNodeMetrics({ node: () => drbdNodes.get(nodeName), replicas: here });
  void Promise.all([nodes.synced, drbdNodes.synced, resources.synced]).then(wake);
  wake();
  return { wake };
}
