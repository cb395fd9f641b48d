import { join } from 'node:path';
import { Daemon } from './daemon';
import type { Workplace } from './etcd';

/** The kube-scheduler for the API server of this name. */
export function createKubeScheduler(program: string, place: Workplace, name: string): Daemon {
  return new Daemon({
    program,
    args: [
      `--kubeconfig=${name}/kubeconfig`,
      '--leader-elect=false',
      '--secure-port=0',
      '--kube-api-qps=500',
      '--kube-api-burst=1000',
    ],
    env: {},
    cwd: place.dir,
    logFile: join(place.logDir, `${name}-kube-scheduler.log`),
    recordDir: place.recordDir,
  });
}
