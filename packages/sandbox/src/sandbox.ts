import { resolve } from 'node:path';
import { type ClusterId } from '@site-recovery/api';
import type { Client } from '@site-recovery/kube';
import { upstreamCrdFiles } from './cluster/bootstrap';
import { renderKubeconfig } from './control-plane/kubeconfig';
import { createDemo } from './demo';
import { buildEstate, type Estate, type SiteSoftware } from './estate';
import type { ClusterName, Fault } from './faults';
import { SandboxFolder } from './folder';
import type { Hardware, HardwareFactory, WriteReport } from './hardware';
import { findContainers, inject } from './inject';
import { simulatedHardware } from './machine';
import { startRelay } from './network/relay';
import { CONSOLE_SERVICE, createUsers, installOperator, waitForOperator, type Tokens } from './operator';
import { messageOf } from './system/errors';
import type { Progress } from './system/progress';
import { Teardown } from './system/teardown';
import { ensureToolchain } from './toolchain';
import type { Toolchain } from './toolchain/tools';

export interface SandboxOptions extends SiteSoftware {
  dir: string;
  /** Only the operator's chart, with no zone and no VMs. */
  empty?: boolean;
  /** For hundreds of VMs: each API server gets its watch cache, and up to 4 GiB. */
  large?: boolean;
  hardware?: HardwareFactory;
  /** Any free port if this one is taken or none is given. */
  consolePort?: number;
  progress?: Progress;
  /** Abandons the start. */
  signal?: AbortSignal;
}

export interface Sandbox {
  kubeconfigPath: string;
  /** In the sandbox's folder, for a machine that has none of its own. */
  kubectlPath: string;
  /** For a zone's Secrets. */
  zoneKubeconfigPaths: Record<ClusterId, string>;
  logDir: string;
  consoleUrl: string;
  tokens: Tokens;
  /** An administrator's. */
  clients: Record<ClusterName, Client>;
  hardware: Hardware;
  toolchain: Toolchain;
  fault(...fault: Fault): Promise<void>;
  /** `vm` is `namespace/name`. */
  writes(vm: string): Promise<WriteReport>;
  /** The log files of a component's present pods. Each holds every run of one container. */
  logFiles(component: string): string[];
  /** Ends every process and removes all but the logs. */
  stop(): Promise<void>;
}

/** Starts three clusters in this process and returns when they are ready. The programs must be built. */
export async function startSandbox(options: SandboxOptions): Promise<Sandbox> {
  const toolchain = await ensureToolchain();
  // A wrong setting is refused before anything starts.
  upstreamCrdFiles();
  const folder = new SandboxFolder(resolve(options.dir));
  const teardown = new Teardown();
  teardown.add(await folder.claim());

  const starting = new AbortController();
  const abandon = (): void => starting.abort();
  options.signal?.addEventListener('abort', abandon);
  try {
    options.signal?.throwIfAborted();
    return await assemble({ ...options, signal: starting.signal }, folder, toolchain, teardown);
  } catch (error) {
    abandon();
    await teardown.run();
    throw new Error(`The sandbox did not start: ${messageOf(error)}\nIts logs are in ${folder.logs}.`, {
      cause: error,
    });
  } finally {
    options.signal?.removeEventListener('abort', abandon);
  }
}

async function assemble(
  options: SandboxOptions & { signal: AbortSignal },
  folder: SandboxFolder,
  toolchain: Toolchain,
  teardown: Teardown,
): Promise<Sandbox> {
  const { signal, progress = () => undefined, consolePort = 0, large = false } = options;
  const place = { toolchain, dir: folder.state, logDir: folder.logs, recordDir: folder.processes, large };
  progress('Starting three clusters');
  const estate = await buildEstate(options.hardware ?? simulatedHardware, place, teardown, options);
  const { quorum, cluster1, cluster2 } = estate.clusters;

  const forward = await startRelay({ host: '127.0.0.1', port: consolePort }, () =>
    quorum.endpointOf(CONSOLE_SERVICE, 80),
  );
  teardown.add(() => forward.close());
  if (consolePort && forward.port !== consolePort)
    progress(`Port ${consolePort} is taken; the console uses ${forward.port}`);

  async function installQuorum(): Promise<Tokens> {
    await quorum.install(signal);
    progress('Installing the operator');
    await installOperator(quorum, place, signal);
    return createUsers(quorum.client);
  }
  const installs = [installQuorum(), cluster1.install(signal), cluster2.install(signal)] as const;
  // One that is still under way would start its programs after the teardown.
  await Promise.allSettled(installs);
  const [tokens] = await Promise.all(installs);

  const sandbox: Sandbox = {
    ...waysIn(estate, folder),
    kubectlPath: folder.link('kubectl', toolchain.kubectl),
    logDir: folder.logs,
    consoleUrl: `http://${forward.host}:${forward.port}`,
    tokens,
    hardware: estate.hardware,
    toolchain,
    ...controls(estate, teardown, () => Object.assign(sandbox, waysIn(estate, folder))),
  };

  await Promise.all([
    waitForOperator(quorum, signal),
    options.empty || createDemo(sandbox, progress, signal),
  ]);
  folder.writeSecret(
    'sandbox.json',
    `${JSON.stringify({ consoleUrl: sandbox.consoleUrl, tokens }, null, 2)}\n`,
  );
  return sandbox;
}

/** Writes the kubeconfigs of the clusters as they are now. */
function waysIn(
  { clusters, relays }: Estate,
  folder: SandboxFolder,
): Pick<Sandbox, 'kubeconfigPath' | 'zoneKubeconfigPaths' | 'clients'> {
  const { quorum, cluster1, cluster2 } = clusters;
  const contexts = { quorum: quorum.api.admin, cluster1: cluster1.api.admin, cluster2: cluster2.api.admin };
  const zoneKubeconfig = (id: ClusterId): string => {
    const [{ admin, zoneToken }, { host, port }] = [clusters[id].api, relays[id]];
    const access = { url: `https://${host}:${port}`, ca: admin.ca, token: zoneToken };
    return folder.writeSecret(`${id}.kubeconfig`, renderKubeconfig({ [id]: access }));
  };
  return {
    kubeconfigPath: folder.writeSecret('kubeconfig', renderKubeconfig(contexts)),
    zoneKubeconfigPaths: { cluster1: zoneKubeconfig('cluster1'), cluster2: zoneKubeconfig('cluster2') },
    clients: { quorum: quorum.client, cluster1: cluster1.client, cluster2: cluster2.client },
  };
}

function controls(
  estate: Estate,
  teardown: Teardown,
  onSiteReplaced: () => void,
): Pick<Sandbox, 'fault' | 'writes' | 'logFiles' | 'stop'> {
  /** Faults on one target take turns; those on different targets may strike at once. */
  const latest = new Map<string | undefined, Promise<unknown>>();
  let stopping: Promise<void> | undefined;
  return {
    fault(...fault) {
      if (stopping) return Promise.reject(new Error('The sandbox has stopped.'));
      const turn = Promise.allSettled([latest.get(fault[1])]).then(async () => {
        await inject(estate, fault);
        if (fault[0] === 'site-replace') onSiteReplaced();
      });
      latest.set(fault[1], turn);
      return turn;
    },
    async writes(vm) {
      const report = await estate.hardware.writes(vm);
      if (!report) throw new Error(`No VM ${vm} has run in this sandbox. Name one as NAMESPACE/NAME.`);
      const { acknowledged, lost, dualWriters } = report;
      return { acknowledged, lost, dualWriters };
    },
    logFiles: (component) => findContainers(estate, component).map(({ logFile }) => logFile),
    stop: () => (stopping ??= Promise.allSettled(latest.values()).then(() => teardown.run())),
  };
}
