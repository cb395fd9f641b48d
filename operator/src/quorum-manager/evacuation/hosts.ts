// Copies what the sites know of each VM's nodes into its request, so that a drain can be previewed by whoever
// may read the zone, with no access to a site.
import {
  CLUSTER_IDS,
  isMigratable,
  ProtectionRequest,
  type ClusterId,
  type ReplicaHost,
} from '@site-recovery/api';
import { keyOf, Outcome, type Manager } from '@site-recovery/kube';
import type { Estate, VmView } from '../estate/estate';
import { refOfKey, requestedVms, watchReplication } from '../estate/watches';
import { resourceAt } from '../witness/store';
import { holdOn, vmOfHold } from './eviction-hold';

function hostAt(view: VmView, cluster: ClusterId): ReplicaHost | undefined {
  const { site, instance } = view.at[cluster];
  if (!site.live) return view.request?.status?.hosts?.find((host) => host.cluster === cluster);
  const { placement, drain } = resourceAt(view, cluster)?.status ?? {};
  if (!placement) return undefined;
  const { nodeName } = placement;
  const runsHere = instance?.status?.phase === 'Running' && instance.status.nodeName === nodeName;
  return {
    cluster,
    nodeName,
    ...(site.nodes.get(nodeName)?.spec?.unschedulable && { cordoned: true }),
    ...(drain && { drain: { state: drain.state, ...(drain.message && { message: drain.message }) } }),
    // KubeVirt writes the cluster's default into the instance. Where there is none either, it evicts.
    ...(runsHere && { evictionStrategy: instance.spec.evictionStrategy ?? 'None' }),
    ...(runsHere && isMigratable(instance) && { migratable: true }),
    ...(runsHere && holdOn(view.at[cluster]) && { evictionHeld: true }),
  };
}

export function addHostsController(manager: Manager, estate: Estate): void {
  const controller = manager.controller({
    name: 'replica-hosts',
    kind: ProtectionRequest.kind,
    patienceMs: estate.precedence.vmReportMs,
    async reconcile(key) {
      const view = estate.view(refOfKey(key));
      const { request } = view;
      if (!request?.status) return Outcome.done;
      const hosts = CLUSTER_IDS.flatMap((id) => hostAt(view, id) ?? []);
      const status = { ...request.status, hosts: hosts.length > 0 ? hosts : undefined };
      await estate.client.patchStatus(ProtectionRequest, request, status, { compareAndSet: true });
      return Outcome.done;
    },
  });
  const requested = requestedVms(estate);
  watchReplication(controller, estate, requested);
  for (const site of estate.bothSites) {
    controller
      .watch(site.instances, { keys: (instance) => requested(keyOf(instance)), waitForSync: false })
      .watch(site.evictionHolds, { keys: (hold) => requested(vmOfHold(hold)), waitForSync: false })
      .watch(site.nodes, {
        keys: ({ metadata }) => site.resources.byIndex('node', metadata.name).map(keyOf),
        when: (before, after) => before.spec?.unschedulable !== after.spec?.unschedulable,
        waitForSync: false,
      });
  }
}
