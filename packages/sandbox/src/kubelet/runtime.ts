import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { keyIn, type Loops } from '../cluster/loops';
import type { ContainerLaunch, PodVolume } from '../hardware';
import { packetFilter } from '../network/packet-filter';
import type { PodNetwork } from '../network/policies';
import { startChild, type Child } from '../system/child';
import { request } from '../system/http';
import type { Endpoint } from '../system/net';
import { resolveContainer, type PodPlace } from './environment';
import { findProgram, type Program } from './images';
import { entriesOf } from './pod-files';
import { isKubeVirtHelper, startHelper, startIdle, startLauncher } from './simulated-containers';
import type { ContainerSpec, Started, Worker } from './types';

export interface RuntimeOptions {
  apiServer: Endpoint;
  helm: string;
  recordDir: string;
  network: PodNetwork;
}

export interface LaunchRequest {
  container: ContainerSpec;
  place: PodPlace;
  worker: Worker;
  /** By the claim's key, in the order of the pod's volumes. */
  claims: ReadonlyMap<string, PodVolume>;
  filesDir: string;
  logFile: string;
}

const PROBE_LIMIT_MS = 30_000;

/** Stands in for the container runtime. */
export class Runtime {
  private readonly children = new Set<Child>();

  constructor(
    private readonly loops: Loops,
    private readonly options: RuntimeOptions,
  ) {}

  async launch({ container, place, worker, claims, filesDir, logFile }: LaunchRequest): Promise<Started> {
    const { loops } = this;
    loops.signal.throwIfAborted();
    if (isKubeVirtHelper(place.pod, container)) return startHelper(place.pod, container);
    const program = findProgram(container.image ?? '', container.command?.[0] ?? '');
    const base = {
      HOSTNAME: place.pod.spec?.hostNetwork ? worker.name : place.pod.metadata.name,
      KUBERNETES_SERVICE_HOST: this.options.apiServer.host,
      KUBERNETES_SERVICE_PORT: String(this.options.apiServer.port),
    };
    const { argv, env } = resolveContainer(container, place, base, (kind, name, key) =>
      entriesOf(loops, kind, keyIn(place.pod, name))?.[key]?.toString(),
    );
    const launch = { args: argv.slice(1), env, filesDir, logFile };

    if (program.type === 'idle') return startIdle();
    if (program.type === 'exit')
      return { ...startIdle(), exited: Promise.resolve(0), terminationMessage: program.terminationMessage };
    if (program.type === 'process') return this.startProcess(program, launch, place);
    if (program.type === 'shell') return this.startShell(launch, place);
    if (!worker.machine) throw new Error(`node ${worker.name} has neither DRBD nor a hypervisor`);
    if (program.type === 'virt-launcher')
      return startLauncher(place.pod, worker.machine, claims, loops.signal);
    mkdirSync(filesDir, { recursive: true });
    return worker.machine.startAgent(launch);
  }

  /** Kills the processes that run on no machine. */
  async powerOff(): Promise<void> {
    for (const child of this.children) child.kill('SIGKILL');
    await Promise.all([...this.children].map((child) => child.exited));
  }

  private startProcess(
    program: Extract<Program, { type: 'process' }>,
    { args, env, filesDir, logFile }: ContainerLaunch,
    place: PodPlace,
  ): Started {
    if (!existsSync(program.bundle)) throw new Error(`${program.bundle} is missing. Run \`pnpm build\`.`);
    // Volume names cannot start with a dot.
    const bin = join(filesDir, '.bin');
    mkdirSync(bin, { recursive: true });
    if (program.needsHelm) {
      rmSync(join(bin, 'helm'), { force: true });
      symlinkSync(this.options.helm, join(bin, 'helm'));
    }

    const child = startChild({
      program: process.execPath,
      args: [
        ...(program.dialsPods ? packetFilter(this.options.network, place.pod) : []),
        program.bundle,
        ...args,
      ],
      env: { PATH: bin, HOME: filesDir, ...program.env, ...env },
      cwd: filesDir,
      logFile,
      recordDir: this.options.recordDir,
    });
    return this.supervise(child, place);
  }

  private startShell({ args, env, filesDir, logFile }: ContainerLaunch, place: PodPlace): Started {
    mkdirSync(filesDir, { recursive: true });
    const child = startChild({
      program: '/bin/sh',
      args,
      env: { PATH: '/usr/bin:/bin', HOME: filesDir, ...env },
      cwd: filesDir,
      logFile,
      recordDir: this.options.recordDir,
      endsItsGroup: true,
    });
    return this.supervise(child, place);
  }

  private supervise(child: Child, { podIp, movedPorts }: PodPlace): Started {
    this.children.add(child);
    return {
      exited: child.exited.finally(() => this.children.delete(child)),
      kill: (signal) => child.kill(signal),
      async probe(port, path) {
        const signal = AbortSignal.timeout(PROBE_LIMIT_MS);
        return (await request({ host: podIp, port: movedPorts.get(port) ?? port, path, signal })).status;
      },
    };
  }
}
