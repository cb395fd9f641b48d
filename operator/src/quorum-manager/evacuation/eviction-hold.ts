// A drain that would have migrated a VM, or waited for it, must not shut it down because it is protected. Under
// LiveMigrate KubeVirt sees to that. Under LiveMigrateIfPossible it does not, and an instance's strategy cannot be
// changed, so a disruption budget holds its launcher. Unlike an admission policy's refusal, a drain retries that.
import {
  CLUSTER_IDS,
  INSTANCE_UID_LABEL,
  isMigratable,
  KubeVirt,
  Labels,
  VirtualMachine,
  type ClusterId,
  type VirtualMachineInstance,
} from '@site-recovery/api';
import {
  isAlreadyExists,
  isForbidden,
  isNotFound,
  keyOf,
  Outcome,
  PodDisruptionBudget,
  type Manager,
} from '@site-recovery/kube';
import { noEvictionBudget } from '../../common/budget';
import type { Estate, SiteView, VmView } from '../estate/estate';
import type { Site } from '../estate/site';
import { refOfKey, requestedVms, watchReplication } from '../estate/watches';
import { isStandby } from '../pg-sync/standby-plan';
import { runsOnDrbd } from '../protection/restart-queue';
import { evictionStrategyMigration, ownEvictionStrategy } from '../vm/disks';
import { lockedBy, patchVm } from '../vm/mutex';

const IF_POSSIBLE = 'LiveMigrateIfPossible';
/** How long a cluster's default strategy is remembered. It cannot be watched. */
const DEFAULT_KEPT_MS = 60_000;

const defaults = new WeakMap<Site, { strategy: string; until: number }>();

/** Where it cannot be read it counts as LiveMigrate, since waiting harms no VM. */
async function clusterDefault(site: Site): Promise<string> {
  const known = defaults.get(site);
  if (known && known.until > Date.now()) return known.strategy;
  const [settings] = await site.client.list(KubeVirt).catch((error: unknown) => {
    if (isForbidden(error) || isNotFound(error)) return [];
    throw error;
  });
  const strategy = settings ? (settings.spec?.configuration?.evictionStrategy ?? 'None') : 'LiveMigrate';
  defaults.set(site, { strategy, until: Date.now() + DEFAULT_KEPT_MS });
  return strategy;
}

/** Whether it was seen to be migratable before it was protected, or its own claims would allow that. */
function couldMigrate({ ref: { namespace }, request, at }: VmView): boolean {
  if (request?.status?.warnings?.some(({ reason }) => reason === 'NoLiveMigration')) return true;
  const claims = Object.values(at).flatMap(({ site, resource }) =>
    (resource?.spec.volumes ?? []).flatMap(({ backingClaimName: name }) =>
      name === undefined ? [] : (site.claims.get({ name, namespace }) ?? []),
    ),
  );
  return claims.length > 0 && claims.every(({ spec }) => spec?.accessModes?.includes('ReadWriteMany'));
}

/** Whether KubeVirt would let a drain shut down a VM that, unprotected, it would have kept running. */
export async function needsHold(view: VmView, id: ClusterId): Promise<boolean> {
  const at = view.at[id];
  const { site, vm, instance } = at;
  if (!vm || instance?.spec.evictionStrategy !== IF_POSSIBLE || isMigratable(instance)) return false;
  if (!runsOnDrbd(at, view.request?.status?.resourceName)) return false;
  const strategy = ownEvictionStrategy(vm) ?? (await clusterDefault(site));
  return strategy === IF_POSSIBLE ? couldMigrate(view) : strategy !== 'None';
}

const holdName = ({ metadata }: VirtualMachineInstance): string => `site-recovery-${metadata.uid ?? ''}`;

export function holdOn({ site, instance }: SiteView): PodDisruptionBudget | undefined {
  return instance && site.evictionHolds.get({ ...instance.metadata, name: holdName(instance) });
}

/** It goes with its instance. That is not its controller, since KubeVirt deletes every budget that one controls. */
function holdFor(instance: VirtualMachineInstance, resourceName: string): PodDisruptionBudget {
  const { apiVersion, kind, metadata } = instance;
  const { name, namespace, uid = '' } = metadata;
  return noEvictionBudget(
    {
      name: holdName(instance),
      namespace,
      labels: { 'app.kubernetes.io/part-of': 'site-recovery', [Labels.evictionHold]: resourceName },
      ownerReferences: [{ apiVersion, kind, name, uid }],
    },
    { podLabels: { [INSTANCE_UID_LABEL]: uid } },
  );
}

async function keepDrainsWaiting(view: VmView, id: ClusterId): Promise<void> {
  const at = view.at[id];
  const { site, vm, instance } = at;
  const resourceName = view.request?.status?.resourceName;
  if (!site.live || !vm || !resourceName || !runsOnDrbd(at, resourceName)) return;

  const [hold, needed] = [holdOn(at), await needsHold(view, id)];
  if (hold && !needed) await site.client.delete(PodDisruptionBudget, hold);
  if (!hold && needed && instance && !instance.metadata.deletionTimestamp) {
    await site.client.create(PodDisruptionBudget, holdFor(instance, resourceName)).catch((error: unknown) => {
      if (!isAlreadyExists(error)) throw error;
    });
  }
  // The standby follows the active VM.
  const migration = lockedBy(vm) || isStandby(vm) ? undefined : evictionStrategyMigration(vm);
  if (migration) await patchVm(at, migration);
}

export function addEvictionHoldController(manager: Manager, estate: Estate): void {
  const controller = manager.controller({
    name: 'eviction-hold',
    kind: VirtualMachine.kind,
    workers: 4,
    async reconcile(key) {
      for (const id of CLUSTER_IDS) await keepDrainsWaiting(estate.view(refOfKey(key)), id);
      return Outcome.done;
    },
  });
  const requested = requestedVms(estate);
  watchReplication(controller, estate, requested);
  for (const site of estate.bothSites) {
    controller
      .watch(site.vms, { keys: (vm) => requested(keyOf(vm)), waitForSync: false })
      .watch(site.instances, { keys: (instance) => requested(keyOf(instance)), waitForSync: false })
      .watch(site.evictionHolds, { keys: (hold) => requested(vmOfHold(hold)), waitForSync: false });
  }
}

export function vmOfHold({ metadata: { namespace, ownerReferences } }: PodDisruptionBudget): string {
  return keyOf({ name: ownerReferences?.[0]?.name ?? '', namespace });
}
