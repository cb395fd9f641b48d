import { mkdirSync, writeFileSync } from 'node:fs';
import type { Server } from 'node:net';
import { join } from 'node:path';
import { Client, type Credentials, type Logger, type ObjectRef } from '@site-recovery/kube';
import { createApiServer, type ApiServer } from '../control-plane/api-server';
import { createControllerManager, createKubeScheduler } from '../control-plane/controllers';
import type { Daemon } from '../control-plane/daemon';
import type { Workplace } from '../control-plane/etcd';
import type { KeyPair } from '../control-plane/pki';
import type { ClaimStorage, Machine } from '../hardware';
import { Kubelet } from '../kubelet';
import type { Container } from '../kubelet/container';
import { createLogServer } from '../kubelet/log-server';
import type { Worker } from '../kubelet/types';
import { addKubeVirt, registerKubeVirt } from '../kubevirt';
import { VIRT_API_HOST } from '../kubevirt/registration';
import type { KubeVirtRelease } from '../kubevirt/release';
import { createSubresourceServer } from '../kubevirt/subresources';
import { egressConfiguration, startEgressProxy } from '../network/egress-proxy';
import { addNodeRules } from '../network/node-rules';
import { PodNetwork } from '../network/policies';
import { RealKubeVirt, type RealKubeVirtOptions } from '../real-kubevirt';
import { addCdiWebhook, registerCdiWebhook } from '../real-kubevirt/cdi-webhook';
import { addScheduler } from '../scheduler';
import { addCsiDriver } from '../storage/csi';
import { freePort, type Endpoint, type Listener } from '../system/net';
import { run } from '../system/run';
import { equipSite, KUBELET_PORT, registerNode } from './bootstrap';
import { Loops } from './loops';
import { markAsVmNodes, registerCsiDriver } from './real-nodes';

export interface ClusterOptions {
  name: string;
  place: Required<Workplace>;
  /** The simulated nodes. */
  workers: Worker[];
  /** The machines that run a kubelet of their own. */
  realNodes?: Machine[];
  /** Only a workload cluster has storage, and with it KubeVirt. */
  storage?: ClaimStorage;
  kubeVirt?: KubeVirtRelease;
  /** Replaces the simulated KubeVirt. */
  realKubeVirt?: RealKubeVirtOptions;
  /** The path of kube-scheduler, which then replaces the simulated scheduler. */
  kubeScheduler?: string;
  nextAddress: () => string;
  log: Logger;
}

/** What runs only while the cluster has power. */
interface Powered {
  loops: Loops;
  kubelet: Kubelet;
  logServer: Server;
  virtApi: Server;
}

/** One cluster: a real API server and controller manager, and simulated nodes. */
export class Cluster {
  /** An administrator's. */
  readonly client: Client;
  realKubeVirt: RealKubeVirt | undefined;
  /** Whether its network plugin enforces NetworkPolicy. It holds for the pods that start from now on. */
  enforcesPolicies = true;
  /** The real programs that run only while the API server does. */
  private readonly controllers: Pick<Daemon, 'start' | 'stop'>[];
  private readonly credentials: Credentials;
  private powered: Powered | undefined;
  private egress: Listener | undefined;

  private constructor(
    private readonly options: ClusterOptions,
    readonly api: ApiServer,
    /** Where KubeVirt's webhooks listen, and what they and the kubelets serve with. */
    private readonly serving: Endpoint & KeyPair & { certDir: string },
  ) {
    this.credentials = { server: api.admin.url, tls: { ca: api.admin.ca }, token: api.admin.token };
    this.client = new Client(this.credentials, { userAgent: 'sandbox' });
    const { name, place, kubeScheduler, realNodes = [] } = options;
    for (const { kubelet } of realNodes) kubelet?.join(api.admin);
    this.controllers = [
      createControllerManager(place, name),
      ...(kubeScheduler ? [createKubeScheduler(kubeScheduler, place, name)] : []),
    ];
  }

  /** Writes its keys and settings. Nothing runs yet. */
  static async create(options: ClusterOptions): Promise<Cluster> {
    const { name, place, nextAddress } = options;
    const host = nextAddress();
    const api = await createApiServer(place, {
      name,
      host,
      flags: [
        `--egress-selector-config-file=${name}/egress.json`,
        '--kubelet-preferred-address-types=InternalIP',
      ],
    });
    const certDir = join(place.dir, name);
    const keys = await api.authority.issue([host, VIRT_API_HOST]);
    writeFileSync(join(certDir, 'tls.crt'), keys.cert);
    writeFileSync(join(certDir, 'tls.key'), keys.key);
    writeFileSync(join(certDir, 'egress.json'), JSON.stringify(egressConfiguration(`${name}.sock`)));
    mkdirSync(join(place.logDir, name));
    return new Cluster(options, api, { host, port: await freePort({ host, port: 8443 }), certDir, ...keys });
  }

  /** Its first boot. */
  async install(signal: AbortSignal): Promise<void> {
    const { name, place, workers, storage, kubeVirt } = this.options;
    this.egress = await startEgressProxy(place.dir, `${name}.sock`, (address) => this.route(address));
    await Promise.all([this.api.daemon.start(signal), this.powerMachines('powerOn')]);
    await Promise.all(workers.map((worker) => registerNode(this.client, worker)));
    if (this.options.realNodes) await registerCsiDriver(this.client);
    await this.installRealKubeVirt(signal);
    if (storage) await equipSite(this.client, (args) => this.kubectl(args, signal), signal, kubeVirt);
    signal.throwIfAborted();
    this.startNodes();
    if (this.realKubeVirt) {
      await registerCdiWebhook(this.client, this.serving, this.api.admin.ca);
      await this.realKubeVirt.register(signal);
    } else if (storage) await registerKubeVirt(this.client, this.serving, this.api.admin.ca, signal);
    // Last, so that the garbage collector knows KubeVirt's kinds from the start.
    await this.switchControllers('start');
  }

  /** The API server is frozen, not killed, so that its clients hear nothing at all. */
  async powerOff(): Promise<void> {
    const { powered } = this;
    this.powered = undefined;
    if (!powered) return;
    this.api.daemon.pause();
    await Promise.all([
      powered.loops.stop(),
      powered.kubelet.powerOff(),
      this.powerMachines('powerOff'),
      this.switchControllers('stop'),
    ]);
  }

  async powerOn(): Promise<void> {
    if (this.powered) return;
    await this.api.daemon.stop();
    await Promise.all([this.api.daemon.start(), this.powerMachines('powerOn')]);
    this.startNodes();
    await this.switchControllers('start');
  }

  /** The controllers go too, as they would on losing their leases. */
  async stopApi(): Promise<void> {
    if (this.powered) await Promise.all([this.api.daemon.stop(), this.switchControllers('stop')]);
  }

  async startApi(): Promise<void> {
    const { name } = this.options;
    if (!this.powered) throw new Error(`${name} has no power. Use the fault \`site-up ${name}\`.`);
    await this.api.daemon.start();
    await this.switchControllers('start');
  }

  async close(): Promise<void> {
    await this.powerOff();
    await Promise.all([
      this.api.daemon.stop(),
      this.switchControllers('stop'),
      this.client.close(),
      this.egress?.close(),
    ]);
  }

  containersNamed(name: string): Container[] {
    return this.powered?.kubelet.containersNamed(name) ?? [];
  }

  /** One ready pod behind a Service's port. */
  endpointOf(ref: ObjectRef, port: number): Endpoint | undefined {
    const service = this.powered?.loops.services.get(ref);
    return service && this.powered?.kubelet.endpointOf(service, port);
  }

  private kubectl(args: string[], signal: AbortSignal, input?: string): Promise<string> {
    const { toolchain, dir } = this.options.place;
    const flags = [`--kubeconfig=${this.api.kubeconfigPath}`, `--cache-dir=${join(dir, 'kubectl')}`];
    return run(toolchain.kubectl, [...flags, ...args], { signal, input, env: {} });
  }

  private async installRealKubeVirt(signal: AbortSignal): Promise<void> {
    const { name, place, realKubeVirt: options, nextAddress } = this.options;
    if (!options) return;
    const { api, client } = this;
    const createAll = (items: object[]): Promise<string> =>
      this.kubectl(
        ['create', '--validate=false', '--filename=-'],
        signal,
        JSON.stringify({ apiVersion: 'v1', kind: 'List', items }),
      );
    const site = { name, place, api, client, host: nextAddress(), createAll };
    this.realKubeVirt = await RealKubeVirt.create(options, site);
    this.controllers.push(this.realKubeVirt);
    await this.realKubeVirt.install(signal);
  }

  private async switchControllers(action: 'start' | 'stop'): Promise<void> {
    await Promise.all(this.controllers.map((controller) => controller[action]()));
  }

  private async powerMachines(action: 'powerOn' | 'powerOff'): Promise<void> {
    const { workers, realNodes = [] } = this.options;
    const machines = [...workers.flatMap(({ machine }) => machine ?? []), ...realNodes];
    await Promise.all(machines.map((machine) => machine[action]()));
  }

  private startNodes(): void {
    const { name, place, workers, realNodes, storage, nextAddress, log } = this.options;
    const loops = new Loops(this.credentials, log);
    const network = new PodNetwork(loops, () => this.enforcesPolicies);
    if (realNodes) addNodeRules(loops, network, realNodes);
    const kubelet = new Kubelet({
      loops,
      network,
      workers,
      nextAddress,
      apiServer: this.api.endpoint,
      helm: place.toolchain.helm,
      recordDir: place.recordDir,
      podsDir: join(place.dir, name, 'pods'),
      logDir: join(place.logDir, name),
    });
    if (!this.options.kubeScheduler) addScheduler(loops);
    if (storage) addCsiDriver(loops, storage);
    if (this.realKubeVirt) {
      addCdiWebhook(loops, this.serving);
      this.realKubeVirt.addStandIns(loops, kubelet, workers);
    } else if (storage) {
      addKubeVirt(loops, this.serving, this.options.kubeVirt);
      if (realNodes) markAsVmNodes(loops, realNodes);
    }
    loops.start();

    const keys = { cert: this.serving.cert, key: this.serving.key };
    this.powered = {
      loops,
      kubelet,
      logServer: createLogServer(keys, (pod, container) => kubelet.container(pod, container)),
      virtApi: createSubresourceServer(keys, loops.client),
    };
  }

  private route({ host, port }: Endpoint): Endpoint | Server | undefined {
    const realNode = this.options.realNodes?.find(({ address }) => address === host);
    if (port === KUBELET_PORT) return realNode?.kubelet?.server ?? this.powered?.logServer;
    if (host === VIRT_API_HOST) return this.realKubeVirt?.endpoint ?? this.powered?.virtApi;
    const service = this.powered?.loops.services.list().find(({ spec }) => spec?.clusterIP === host);
    return service && this.powered?.kubelet.endpointOf(service, port);
  }
}
