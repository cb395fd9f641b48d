import { createServer } from 'node:net';
import { KUBELET_PORT } from '../../cluster/bootstrap';
import { API_SERVICE_ADDRESS } from '../../control-plane/api-server';
import { renderKubeconfig, type Access } from '../../control-plane/kubeconfig';
import type { RealKubelet } from '../../hardware';
import { CSI_DRIVER } from '../../storage/csi';
import type { Session } from '../session';

const START_TIMEOUT_MS = 300_000;

/** Runs a program of the container that the lab works from on the guest's own root instead. */
export const ON_HOST = ['--target', '1', '--mount', '--root', '--wd'];

/** Read-only: the node's root, and then perhaps that of KubeVirt's images. */
export type NodeDisks = string[];

/** The kubelet and containerd of one guest. */
export class LabKubelet implements RealKubelet {
  readonly server = createServer((socket) => {
    const session = this.session();
    if (session) session.forwardInto(socket, KUBELET_PORT);
    else socket.destroy();
  });
  private apiServer: Access | undefined;

  constructor(
    readonly disks: NodeDisks,
    private readonly session: () => Session | undefined,
  ) {}

  join(apiServer: Access): void {
    this.apiServer = apiServer;
  }

  apiServerCommand(busybox: string): string {
    const { hostname, port } = new URL(this.access.url);
    return `'${busybox}' nc ${hostname} ${port}`;
  }

  async start({ guest }: Session): Promise<void> {
    const kubeconfig = renderKubeconfig({ node: { ...this.access, url: `https://${API_SERVICE_ADDRESS}` } });
    await guest.writeFile('/var/lib/kubelet/kubeconfig', kubeconfig);
    await guest.startCsiPlugin(CSI_DRIVER);
    const started = await guest.run('nsenter', [...ON_HOST, '/lab/node/start.sh'], {
      timeoutMs: START_TIMEOUT_MS,
    });
    if (started.exitCode !== 0) throw new Error(`Its kubelet did not start: ${started.stderr}`);
  }

  async runOnNode(script: string): Promise<void> {
    const result = await this.session()?.guest.run('nsenter', [...ON_HOST, 'sh', '-ec', script], {
      timeoutMs: START_TIMEOUT_MS,
    });
    if (result?.exitCode !== 0)
      throw new Error(`A script failed on the node: ${result?.stderr ?? 'it is off'}`);
  }

  private get access(): Access {
    if (!this.apiServer) throw new Error('A real kubelet must join a cluster before its machine boots.');
    return this.apiServer;
  }
}
