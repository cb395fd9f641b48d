import { Labels, mirroredLoggingName, WORKLOAD_MANAGER_LEASE } from '@site-recovery/api';
import { managerCommand, type ManagerFlags, runManager } from '@site-recovery/kube';
import { Option } from 'commander';
import { addCaches } from './caches';
import { addClaimsController } from './claims/controller';
import { addClaimUsersController } from './claims/users';
import { addDrainController } from './drain/controller';
import { addEvictionRecorder } from './drain/evictions';
import { exportPlacementMetrics } from './metrics';
import { addPlacementController } from './placement/controller';
import { addRestoreController } from './restore/controller';

const flags = managerCommand('workload-manager')
  .description('Places each DRBDResource on a node, and makes the claims that serve its disks.')
  .addOption(
    new Option('--holder-image <image>', 'the image of the pods that keep backing claims attached')
      .env('HOLDER_IMAGE')
      .makeOptionMandatory(),
  )
  .parse()
  .opts<ManagerFlags & { holderImage: string }>();

// Ports and minors are unique only while one manager hands them out.
const leaseName = WORKLOAD_MANAGER_LEASE;

await runManager({ component: 'workload-control-plane', flags, leaseName }, (manager) => {
  manager.followLogLevels({ namespace: manager.namespace, labelSelector: Labels.zone }, (name) =>
    name.startsWith(mirroredLoggingName('')),
  );
  const caches = addCaches(manager);
  addPlacementController(manager, caches);
  exportPlacementMetrics(caches.resources);
  addClaimsController(manager, caches, flags.holderImage);
  addClaimUsersController(manager, caches);
  addRestoreController(manager, caches, flags.holderImage);
  addDrainController(manager, caches, flags.holderImage);
  addEvictionRecorder(manager, caches);
});
