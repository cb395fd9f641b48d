import { isDeepStrictEqual } from 'node:util';
import { LOGGING_CONFIG_MAP, ProtectionZone, ZONE_CONFIG_MAP } from '@site-recovery/api';
import {
  aborted,
  ConfigMap,
  managerCommand,
  Namespace,
  requireEnv,
  runManager,
  type KubeObject,
  type ManagerFlags,
} from '@site-recovery/kube';
import { Charts } from './charts';
import { Inventory, QUORUM_LAYOUT } from './inventory';
import { CONTROLLER_NAME, zoneOf } from './manifest';
import { exportZoneMetrics } from './metrics';
import { Monitoring } from './monitoring';
import { addPlatformController } from './platform/controller';
import { ZoneReconciler } from './reconciler';
import { newLifetime } from './scope';
import { UserWorkloadMonitoring } from './user-workload-monitoring';

const flags = managerCommand(CONTROLLER_NAME).parse().opts<ManagerFlags>();

await runManager({ component: 'zone-controller', flags, leaseName: CONTROLLER_NAME }, async (manager) => {
  const { client, events } = manager;
  const charts = await Charts.open({
    directory: requireEnv('CHARTS_DIR'),
    operatorNamespace: manager.namespace,
    images: {
      controlPlane: requireEnv('RELATED_IMAGE_CONTROL_PLANE'),
      nodeAgent: requireEnv('RELATED_IMAGE_NODE_AGENT'),
    },
  });
  const monitoring = await Monitoring.open({
    directory: requireEnv('CHARTS_DIR'),
    version: charts.version,
    runbookUrl: process.env.RUNBOOK_URL,
  });
  // A missing helm or a bad image name stops the process here, not at the first zone.
  const [kubeSystem] = await Promise.all([client.get(Namespace, { name: 'kube-system' }), charts.workload()]);

  addPlatformController(manager, charts);

  const zones = manager.informer(ProtectionZone);
  exportZoneMetrics(zones);
  const configMaps = new Map(
    [ZONE_CONFIG_MAP, LOGGING_CONFIG_MAP].map((name) => [
      name,
      manager.informer(ConfigMap, { fieldSelector: `metadata.name=${name}` }),
    ]),
  );
  manager.followLogLevels({ fieldSelector: `metadata.name=${LOGGING_CONFIG_MAP}` });

  const controller = manager.controller({
    name: 'protection-zone',
    kind: ProtectionZone.kind,
    reconcile: (namespace, { log }) => reconciler.reconcile(namespace, log),
  });
  const byNamespace = { keys: ({ metadata }: KubeObject) => metadata.namespace };
  // Its own status must not wake it: an error whose text keeps changing would loop with no backoff.
  controller.watch(zones, {
    ...byNamespace,
    when: (before, after) => !isDeepStrictEqual(unversioned(before), unversioned(after)),
  });
  for (const informer of configMaps.values()) controller.watch(informer, byNamespace);

  const term = newLifetime();
  const quorum = { client, log: controller.log, signal: term.signal };
  const enqueueAll = (): void =>
    zones.list().forEach(({ metadata }) => controller.enqueue(metadata.namespace ?? ''));
  const inventory = new Inventory(quorum, QUORUM_LAYOUT, (object) => {
    const owner = zoneOf(object);
    if (owner) controller.enqueue(owner);
    else enqueueAll();
  });
  const context = {
    charts,
    events,
    quorum,
    quorumUid: kubeSystem?.metadata.uid ?? '',
    inventory,
    monitoring,
    userWorkloadMonitoring: new UserWorkloadMonitoring(quorum, enqueueAll),
    configMaps,
  };
  const reconciler: ZoneReconciler = new ZoneReconciler(context, zones, (namespace) =>
    controller.enqueue(namespace),
  );

  manager.add({
    needsLeadership: true,
    run: async (signal) => {
      await Promise.race([zones.synced, aborted(signal)]);
      monitoring.follow(
        quorum,
        (namespace) =>
          namespace === manager.namespace ||
          zones.list().some(({ metadata }) => metadata.namespace === namespace),
      );
      await Promise.race([inventory.objects().then(() => aborted(signal)), aborted(signal)]);
      term.abort();
      await reconciler.close();
    },
  });
});

function unversioned({ metadata }: KubeObject): object {
  return { ...metadata, resourceVersion: undefined };
}
