import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import type { ContainerLaunch, Machine, PodVolume, RunningContainer, RunningGuest } from '../hardware';
import { startChild, type Child } from '../system/child';
import { listenInFolder, type Listener } from '../system/net';
import { Kernel, type Chassis } from './kernel';
import { settle } from './settle';
import { SimulatedHost } from './simulated-host';
import { SOCKET_VARIABLE } from './socket-protocol';
import { serveHost } from './socket-server';
import { SystemError } from './system-error';

/** What the agent's container shares with the host. Anything else that it writes ends with it. */
const HOST_PATHS = [
  '/dev',
  '/sys',
  '/proc',
  '/run/lvm',
  '/run/lock/lvm',
  '/run/udev',
  '/etc/lvm',
  '/var/lib/kubelet',
  '/var/lib/site-recovery',
];
const PROBE_TIMEOUT_MS = 5000;

export class SimulatedMachine implements Machine {
  readonly host = new SimulatedHost(() => this.runningKernel());
  private kernel: Kernel | undefined;
  private socket: Promise<Listener> | undefined;
  private readonly agents = new Set<Child>();

  constructor(
    readonly chassis: Chassis,
    private readonly paths: { dir: string; agentBundle: string },
  ) {}

  get name(): string {
    return this.chassis.name;
  }

  get address(): string {
    return this.chassis.address;
  }

  powerOn(): Promise<void> {
    this.kernel ??= new Kernel(this.chassis);
    return Promise.resolve();
  }

  async powerOff(): Promise<void> {
    const [socket, agents] = [this.socket, [...this.agents]];
    for (const agent of agents) agent.kill('SIGKILL');
    this.kernel?.losePower();
    this.kernel = this.socket = undefined;
    await Promise.all([socket?.then((listener) => listener.close()), ...agents.map(({ exited }) => exited)]);
  }

  async startAgent({ args, env, filesDir, logFile }: ContainerLaunch): Promise<RunningContainer> {
    const { dir, agentBundle } = this.paths;
    if (!existsSync(agentBundle)) throw new Error(`${agentBundle} is missing. Run \`pnpm build\` first.`);
    const kernel = this.runningKernel();
    const socketName = `${this.name}.sock`;
    this.socket ??= listenInFolder(
      createServer((socket) => serveHost(this.host, socket)),
      dir,
      socketName,
    );
    await this.socket;
    if (this.kernel !== kernel) throw new SystemError('EHOSTDOWN', this.name);

    kernel.files.keepOnly(HOST_PATHS);
    for (const mounted of kernel.containerMounts.values()) mounted.close();
    kernel.containerMounts.clear();
    const agent = startChild({
      program: process.execPath,
      args: [agentBundle, ...args],
      env: { ...env, [SOCKET_VARIABLE]: join(dir, socketName) },
      cwd: filesDir,
      logFile,
      recordDir: join(dir, 'processes'),
    });
    this.agents.add(agent);
    void agent.exited.then(() => this.agents.delete(agent));
    return {
      exited: agent.exited,
      kill: (signal) => agent.kill(signal),
      probe: async (port, path) => {
        const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
        const response = await fetch(`http://${this.address}:${port}${path}`, { signal });
        await response.arrayBuffer();
        return response.status;
      },
    };
  }

  publishVolume(volume: PodVolume): Promise<void> {
    return settle(() => this.runningKernel().podVolumes.publish(volume));
  }

  unpublishVolume(volume: PodVolume): Promise<void> {
    return settle(() => this.kernel?.podVolumes.unpublish(volume));
  }

  startGuest(vm: string, disks: PodVolume[], state?: PodVolume): Promise<RunningGuest> {
    return settle(() => {
      const { guests, podVolumes } = this.runningKernel();
      const devices = disks.map((disk) => podVolumes.deviceOf(disk));
      return guests.start(vm, devices, state && podVolumes.deviceOf(state));
    });
  }

  private runningKernel(): Kernel {
    if (!this.kernel) throw new SystemError('EHOSTDOWN', this.name);
    return this.kernel;
  }
}
