import { basename, join } from 'node:path';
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

function clientOf(name: string, place: Workplace, program: string, args: string[] = []): Daemon {
  return new Daemon({
    program,
    args: [
      `--kubeconfig=${name}/kubeconfig`,
      '--leader-elect=false',
      '--secure-port=0',
      '--kube-api-qps=500',
      '--kube-api-burst=1000',
      ...args,
    ],
    env: {},
    cwd: place.dir,
    logFile: join(place.logDir, `${name}-${basename(program)}.log`),
    recordDir: place.recordDir,
  });
}

/** The kube-controller-manager for the API server of this name. */
export function createControllerManager(place: Workplace, name: string): Daemon {
  return clientOf(name, place, place.toolchain['kube-controller-manager'], [
    `--root-ca-file=${name}/ca.crt`,
    `--service-account-private-key-file=${name}/service-account.key`,
    `--controllers=${CONTROLLERS.join(',')}`,
    // Its default is a system folder, which it would try to create.
    `--flex-volume-plugin-dir=${name}/flex-volumes`,
  ]);
}

/** The kube-scheduler for the API server of this name. */
export function createKubeScheduler(program: string, place: Workplace, name: string): Daemon {
  return clientOf(name, place, program);
}
