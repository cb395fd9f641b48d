import { DRBDResource, Labels, mirroredLoggingName } from '@site-recovery/api';
import { localHost } from '@site-recovery/drbd/local-host';
import { managerCommand, requireEnv, runManager, Secret, type ManagerFlags } from '@site-recovery/kube';
import { addDrillController } from './drill/controller';
import { addEncryptionController } from './encryption/controller';
import { followKernel } from './follow-kernel';
import { addNodeController } from './node/controller';
import { openMachine } from './replica/context';
import { addReplicaController } from './replica/controller';
import { ANYWHERE, BY_RESOURCE } from './replica/indexes';

const flags = managerCommand('drbd-node-agent', { health: 9781, metrics: 9780 })
  .option('--allow-drbd-8', 'accept DRBD 8.4; unsupported, and meant for tests', false)
  .parse()
  .opts<ManagerFlags & { allowDrbd8: boolean }>();

await runManager({ component: 'drbd-node-agent', flags }, async (manager) => {
  const { allowDrbd8 } = flags;
  const nodeName = requireEnv('NODE_NAME');
  const machine = await openMachine(localHost());
  await addDrillController(manager, machine, nodeName);
  manager.followLogLevels({ namespace: manager.namespace, labelSelector: Labels.zone }, (name) =>
    name.startsWith(mirroredLoggingName('')),
  );
  const resources = manager.informer(DRBDResource, {
    indexes: {
      [ANYWHERE]: ({ spec }) => spec.resourceName,
      [BY_RESOURCE]: ({ spec, status }) =>
        status?.placement?.nodeName === nodeName ? [spec.resourceName] : [],
    },
  });

  const secrets = manager.informer(Secret, { namespace: manager.namespace });
  const { drbd, tunnelProblem } = addEncryptionController(manager, {
    host: machine.host,
    nodeName,
    resources,
    secrets,
  });
  const replicas = await addReplicaController(manager, {
    machine: { ...machine, drbd },
    resources,
    secrets,
    allowDrbd8,
    tunnelProblem,
  });
  const node = addNodeController(manager, {
    machine,
    nodeName,
    resources,
    allowDrbd8,
    wakeReplicas: replicas.wakeAll,
  });
  const listeners = { resource: replicas.wake, node: node.wake };
  manager.add({ run: (signal) => followKernel(machine.drbd, listeners, manager.log, signal) });
});
