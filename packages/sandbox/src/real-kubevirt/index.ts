import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DataVolume, VirtualMachineInstance } from '@site-recovery/api';
import { ConfigMap, Namespace, requestToken } from '@site-recovery/kube';
import type { Loops } from '../cluster/loops';
import { Daemon } from '../control-plane/daemon';
import { renderKubeconfig } from '../control-plane/kubeconfig';
import { createAuthority, type Authority, type KeyPair } from '../control-plane/pki';
import type { Kubelet } from '../kubelet';
import { LAUNCHER_IMAGE } from '../kubelet/images';
import type { Worker } from '../kubelet/types';
import { createVirtApiService, VIRT_API_HOST, waitForSubresources } from '../kubevirt/registration';
import { addCdi } from '../storage/cdi';
import { request } from '../system/http';
import { freePort, type Endpoint } from '../system/net';
import { waitFor } from '../system/wait';
import { holdsCdi } from './folder';
import { addStandInHandler, createHandlerPods, type HandlerCredentials } from './handler';
import { KUBEVIRT_NAMESPACE, readInstallStrategy, type Manifest } from './install-strategy';
import { wakeOnNewStateClaims } from './new-state-claims';
import { definitions, KubeVirt, kubeVirtObject, registrations } from './objects';
import { RealCdi } from './real-cdi';
import { installRealHandler } from './real-handler';
import { TOKEN_SECONDS, type Site } from './site';

export interface RealKubeVirtOptions {
  /** Holds virt-api, virt-controller and virt-operator, and may hold CDI's programs. */
  binDir: string;
  /** The real virt-handler needs real nodes, whose images hold it. */
  handler: 'stand-in' | 'real';
}

/** One site's real virt-api and virt-controller, and perhaps cdi-controller, each under its own ServiceAccount. */
export class RealKubeVirt {
  /** All that virt-operator would install. Only the CRDs, RBAC and virt-api's registrations are applied. */
  objects: Manifest[] = [];
  private standIn: HandlerCredentials | undefined;
  private readonly dir: string;
  private readonly cdi: RealCdi | undefined;
  private readonly daemons: Pick<Daemon, 'start' | 'stop'>[];

  private constructor(
    private readonly options: RealKubeVirtOptions,
    private readonly site: Site,
    /** The CA in the ConfigMap `kubevirt-ca`. */
    readonly authority: Authority,
    /** Where virt-api listens. */
    readonly endpoint: Endpoint,
    controllerPort: number,
  ) {
    this.dir = join(site.place.dir, site.name, 'kubevirt');
    // A real kubelet has no image for CDI's worker pods.
    if (options.handler === 'stand-in' && holdsCdi(options.binDir))
      this.cdi = new RealCdi(options.binDir, site);
    this.daemons = [
      ...(this.cdi ? [this.cdi] : []),
      this.daemon('virt-api', endpoint.port, '/apis/subresources.kubevirt.io/v1/healthz', [
        '--tls-cert-file=serving/tls.crt',
        '--tls-key-file=serving/tls.key',
        '--handler-cert-file=client/tls.crt',
        '--handler-key-file=client/tls.key',
      ]),
      this.daemon('virt-controller', controllerPort, '/leader', [
        '--prom-cert-file=serving/tls.crt',
        '--prom-key-file=serving/tls.key',
        `--launcher-image=${LAUNCHER_IMAGE}`,
        // It exits when it cannot renew, and nothing here would start it again.
        '--leader-elect-lease-duration=1h',
        '--leader-elect-renew-deadline=50m',
        '--leader-elect-retry-period=30s',
      ]),
    ];
  }

  static async create(options: RealKubeVirtOptions, site: Site): Promise<RealKubeVirt> {
    const { host, name } = site;
    const authority = await createAuthority(`sandbox-${name}-kubevirt`);
    const endpoint = { host, port: await freePort({ host, port: 8443 }) };
    return new RealKubeVirt(options, site, authority, endpoint, await freePort({ host, port: 8182 }));
  }

  /** Creates its kinds, accounts and settings. Nothing runs yet. */
  async install(signal: AbortSignal): Promise<void> {
    const { client, api, host, createAll } = this.site;
    await client.create(Namespace, { metadata: { name: KUBEVIRT_NAMESPACE } });
    this.objects = await readInstallStrategy(this.options.binDir, client, api.kubeconfigPath, signal);
    await createAll(definitions([...this.objects, ...((await this.cdi?.prepare(signal)) ?? [])]));

    this.writeKeys('serving', await this.authority.issue([host, VIRT_API_HOST]));
    const commonName = 'kubevirt.io:system:client:virt-handler';
    this.writeKeys('client', await this.authority.issue([], { commonName, usage: 'client' }));
    const tokenOf = (name: string): Promise<string> =>
      requestToken(client, { namespace: KUBEVIRT_NAMESPACE, name }, { expirationSeconds: TOKEN_SECONDS });
    const accounts = { 'virt-api': 'kubevirt-apiserver', 'virt-controller': 'kubevirt-controller' };
    for (const [program, account] of Object.entries(accounts)) {
      const kubeconfig = renderKubeconfig({ [program]: { ...api.admin, token: await tokenOf(account) } });
      writeFileSync(join(this.dir, `${program}.kubeconfig`), kubeconfig, { mode: 0o600 });
    }
    await waitFor('KubeVirt’s kinds to be served', () => client.listRaw(KubeVirt), Boolean, { signal });
    await client.create(KubeVirt, kubeVirtObject());
    await client.create(ConfigMap, {
      metadata: { namespace: KUBEVIRT_NAMESPACE, name: 'kubevirt-ca' },
      data: { 'ca-bundle': this.authority.cert },
    });

    if (this.options.handler === 'real') return installRealHandler(client, this.objects, this.authority);
    const keys = await this.authority.issue([], { commonName: 'kubevirt.io:system:node:virt-handler' });
    this.standIn = { keys, ca: this.authority.cert, token: await tokenOf('kubevirt-handler') };
    await createHandlerPods(client);
  }

  /** Its first start. The kinds of CDI, Multus and the snapshotter must be served by now. */
  async register(signal: AbortSignal): Promise<void> {
    const { client, createAll } = this.site;
    await this.cdi?.configure();
    await this.start(signal);
    await createVirtApiService(client);
    await createAll(registrations(this.objects, this.authority.cert));
    await waitForSubresources(client, signal);
  }

  /** Simulates CDI's controller and virt-handler, each unless the real one runs. */
  addStandIns(loops: Loops, kubelet: Kubelet, workers: Worker[]): void {
    wakeOnNewStateClaims(loops, loops.informer(VirtualMachineInstance));
    if (!this.cdi) addCdi(loops, loops.informer(DataVolume));
    if (this.standIn) addStandInHandler(loops, kubelet, workers, this.standIn);
  }

  async start(signal?: AbortSignal): Promise<void> {
    await Promise.all(this.daemons.map((daemon) => daemon.start(signal)));
  }

  async stop(): Promise<void> {
    await Promise.all(this.daemons.map((daemon) => daemon.stop()));
  }

  private writeKeys(folder: string, { cert, key }: KeyPair): void {
    mkdirSync(join(this.dir, folder), { recursive: true });
    writeFileSync(join(this.dir, folder, 'tls.crt'), cert);
    writeFileSync(join(this.dir, folder, 'tls.key'), key, { mode: 0o600 });
  }

  private daemon(program: string, port: number, path: string, flags: string[]): Daemon {
    const { name, place, host } = this.site;
    return new Daemon(
      {
        program: join(this.options.binDir, program),
        // Without `--listen`, each listens on every address.
        args: [`--listen=${host}`, `--port=${port}`, `--kubeconfig=${program}.kubeconfig`, ...flags],
        env: {
          TMPDIR: this.dir,
          SIDECAR_SHIM_IMAGE: 'localhost/kubevirt/sidecar-shim',
          GOGC: '400',
          GOMEMLIMIT: '400MiB',
        },
        cwd: this.dir,
        logFile: join(place.logDir, `${name}-${program}.log`),
        recordDir: place.recordDir,
      },
      async () => {
        const signal = AbortSignal.timeout(10_000);
        const answer = await request({ host, port, path, ca: this.authority.cert, signal });
        return answer.status === 200 && !/"leader":\s*"false"/.test(answer.body);
      },
    );
  }
}
