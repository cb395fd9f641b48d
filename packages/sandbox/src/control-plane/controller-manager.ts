import { join } from 'node:path';
import { Daemon } from './daemon';
import type { Workplace } from './etcd';

// No node controller: a simulated node never goes away while its cluster stays.
const CONTROLLERS = [
  'clusterrole-aggregation',
  'daemonset',
  'deployment',
  'disruption',
  'garbagecollector',
  'job',
  'namespace',
  'persistentvolume-binder',
  'pv-protection',
  'pvc-protection',
  'replicaset',
  'root-ca-cert-publisher',
  'serviceaccount',
  'serviceaccount-token',
  'ttl-after-finished',
];

/** The kube-controller-manager for the API server of this name. */
export function createControllerManager(place: Workplace, name: string): Daemon {
  return new Daemon({
    program: place.toolchain['kube-controller-manager'],
    args: [
      `--kubeconfig=${name}/kubeconfig`,
      `--root-ca-file=${name}/ca.crt`,
      `--service-account-private-key-file=${name}/service-account.key`,
      `--controllers=${CONTROLLERS.join(',')}`,
      // Its default is a system folder, which it would try to create.
      `--flex-volume-plugin-dir=${name}/flex-volumes`,
      '--leader-elect=false',
      '--secure-port=0',
      '--kube-api-qps=500',
      '--kube-api-burst=1000',
    ],
    env: {},
    cwd: place.dir,
    logFile: join(place.logDir, `${name}-kube-controller-manager.log`),
    recordDir: place.recordDir,
  });
}
