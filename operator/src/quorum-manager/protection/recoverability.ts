// Whether a VM would come up whole at the other site. It is asked before the VM is touched, and ever after.
import {
  assessVm,
  CLUSTER_IDS,
  otherCluster,
  type ClusterId,
  type Protectability,
  type ProtectionRequestStatus,
  type VirtualMachine,
  type VirtualMachineInstance,
} from '@site-recovery/api';
import type { Estate, VmView } from '../estate/estate';
import type { Site } from '../estate/site';
import { missingPriorityClass } from '../pg-sync/capacity';
import { missingNetworks, planDependencies, wantedStandby } from '../pg-sync/standby-plan';
import { disksOf } from '../vm/disks';
import { describeLock, lockOn } from '../vm/locks';
import { describeMissingPrimaryNetwork, lacksPrimaryNetwork } from '../vm/primary-network';
import { ownerWarnings } from './owners';
import type { ProtectionRun } from './run';
import { isProtected } from './standing';

export function assessAt(
  site: Site,
  vm: VirtualMachine,
  instance: VirtualMachineInstance | undefined,
): Protectability {
  const neighbours = disksOf(vm).flatMap(({ claimName: name }) =>
    site.vmsUsing('PersistentVolumeClaim', { metadata: { name, namespace: vm.metadata.namespace } }),
  );
  return assessVm({ vm, instance, neighbours });
}

/** What only a person can mend, each with the mend. Both sites must be live. */
export function obstaclesToRecovery(estate: Estate, view: VmView, from: ClusterId): string[] {
  const [active, { site }] = [view.at[from], view.at[otherCluster(from)]];
  if (!active.vm) return [];
  const standby = wantedStandby(active.vm, active, estate.zone);
  const { obstacles, missing } = planDependencies(standby, site, active.site);
  const there = estate.nameOf(site.id);
  const priorityClass = missingPriorityClass(site, standby);
  const { namespace } = view.ref;
  return [
    ...obstacles,
    ...CLUSTER_IDS.flatMap((id) => {
      const lock = lockOn(view.at[id]);
      return lock ? [describeLock(lock, estate.nameOf(id))] : [];
    }),
    ...(lacksPrimaryNetwork(active.site, site, namespace)
      ? [describeMissingPrimaryNetwork(namespace, there)]
      : []),
    ...(priorityClass ? [`the PriorityClass ${priorityClass} does not exist at ${there}; create it`] : []),
    ...missing.map(({ kind, name }) => `${kind} ${name} is missing; create it at ${estate.nameOf(from)}`),
    ...missingNetworks(site, standby).map(
      (key) =>
        `the network ${key} does not exist at ${there}; create it, or add it to the zone’s networkMappings`,
    ),
  ];
}

/** For a request's status. While a site is away, what was last found stays. */
export function recoverability(
  run: ProtectionRun,
  status: ProtectionRequestStatus,
): Pick<ProtectionRequestStatus, 'warnings' | 'obstacles'> {
  const { estate, view } = run;
  const from = status.activeCluster ?? estate.bothSites.find(({ id }) => view.at[id].vm)?.id;
  const at = from && view.at[from];
  if (!from || !at?.site.live || !at.vm) return { warnings: status.warnings, obstacles: status.obstacles };

  const { refusals, warnings } = assessAt(at.site, at.vm, at.instance);
  const findObstacles = (): string[] | undefined =>
    estate.sites[otherCluster(from)].live
      ? [
          // A disk without a replica is reported as that, and can be brought in.
          ...refusals
            .filter(({ reason }) => reason !== 'UnsavedHotplug')
            .map(({ message }) => message.replace(/\.$/, '')),
          ...obstaclesToRecovery(estate, view, from),
        ]
      : status.obstacles;
  const obstacles = view.request && isProtected({ ...view.request, status }) ? findObstacles() : undefined;
  // Once the VM is on DRBD, nothing about it shows any more that it could migrate.
  const lost = (status.warnings ?? []).filter(
    ({ reason }) => reason === 'NoLiveMigration' && !warnings.some((found) => found.reason === reason),
  );
  return {
    warnings: unlessEmpty([...ownerWarnings(run), ...lost, ...warnings]),
    obstacles: unlessEmpty(obstacles),
  };
}

function unlessEmpty<T>(items: T[] | undefined): T[] | undefined {
  return items?.length ? items : undefined;
}
