import { LOGGING_CONFIG_MAP } from '@site-recovery/api';
import { managerCommand, parsePort, runManager, type ManagerFlags } from '@site-recovery/kube';
import { Estate } from './estate/estate';
import { addEvacuationController } from './evacuation/controller';
import { addEvictionHoldController } from './evacuation/eviction-hold';
import { addFailoverController } from './failover/controller';
import { addHookController } from './hooks/controller';
import { addDiscardController } from './kept-snapshots/discard';
import { addSnapshotLister } from './kept-snapshots/list';
import { addGroupController } from './pg-sync/group-controller';
import { addStandbyController } from './pg-sync/standby-controller';
import { addPlans } from './plans';
import { addProtectionController } from './protection/controller';
import { addRebuildController } from './rebuild/controller';
import { addReplicationMonitor } from './replication-monitor';
import { addReseedController } from './reseed/controller';
import { checkStartUp } from './start-up';
import { addTestFailoverController } from './test-failover/controller';
import { addVerificationController } from './verification/controller';
import { addWebhooks } from './webhooks/server';
import { addWitness } from './witness/controller';
import { addOverrideReporter } from './witness/overrides';

const flags = managerCommand('quorum-manager')
  .option('--webhook-port <port>', 'the port of the admission webhooks', parsePort, 9443)
  .requiredOption('--cert-dir <path>', 'the folder that holds the webhooks’ tls.crt and tls.key')
  .parse()
  .opts<ManagerFlags & { webhookPort: number; certDir: string }>();

await runManager(
  { component: 'quorum-control-plane', flags, leaseName: 'site-recovery-quorum-manager' },
  async (manager) => {
    manager.followLogLevels({
      namespace: manager.namespace,
      fieldSelector: `metadata.name=${LOGGING_CONFIG_MAP}`,
    });
    const estate = new Estate(manager);
    await checkStartUp(estate, manager.log);

    addWitness(manager, estate);
    addWebhooks(manager, estate, {
      host: flags.bindAddress,
      port: flags.webhookPort,
      certDir: flags.certDir,
    });
    addOverrideReporter(manager, estate);
    addProtectionController(manager, estate);
    addGroupController(manager, estate);
    addStandbyController(manager, estate);
    addFailoverController(manager, estate);
    addEvacuationController(manager, estate);
    addEvictionHoldController(manager, estate);
    addTestFailoverController(manager, estate);
    addPlans(manager, estate);
    addHookController(manager, estate);
    addRebuildController(manager, estate, addReseedController(manager, estate));
    addVerificationController(manager, estate);
    addSnapshotLister(manager, estate);
    addDiscardController(manager, estate);
    addReplicationMonitor(manager, estate);
  },
);
