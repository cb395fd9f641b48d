import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ClusterId } from '@site-recovery/api';
import { createLogger } from '@site-recovery/kube';
import { Cluster, type ClusterOptions } from './cluster';
import { createEtcd, type Workplace } from './control-plane/etcd';
import type { ClusterName } from './faults';
import type { Hardware, HardwareFactory } from './hardware';
import type { KubeVirtRelease } from './kubevirt/release';
import { startRelay, type Relay } from './network/relay';
import type { RealKubeVirtOptions } from './real-kubevirt';
import { claimLoopbackBlock } from './system/net';
import type { Teardown } from './system/teardown';
import { ensureKubeScheduler } from './toolchain';

/** What the two workload sites run. */
export interface SiteSoftware {
  /** The release that each site simulates. The latest, if omitted. */
  kubeVirt?: Partial<Record<ClusterId, KubeVirtRelease>>;
  /** Real virt-api and virt-controller, in place of the simulated ones. */
  realKubeVirt?: RealKubeVirtOptions;
  /** The real kube-scheduler, in place of the simulated one. It is installed when first asked for. */
  realScheduler?: boolean;
}

export interface Estate {
  clusters: Record<ClusterName, Cluster>;
  /** What the quorum cluster reaches each site through. */
  relays: Record<ClusterId, Relay>;
  hardware: Hardware;
  /** The clusters that each site has had before, oldest first. */
  replaced: Record<ClusterId, Cluster[]>;
  /** Cuts the site's power, and boots an empty cluster on new machines in its place. */
  replaceSite(site: ClusterId): Promise<void>;
}

/** Starts etcd and builds the hardware. The clusters are not booted yet. */
export async function buildEstate(
  buildHardware: HardwareFactory,
  place: Required<Workplace>,
  teardown: Teardown,
  { kubeVirt = {}, realKubeVirt, realScheduler }: SiteSoftware,
): Promise<Estate> {
  const kubeScheduler = realScheduler ? await ensureKubeScheduler() : undefined;
  const addresses = await claimLoopbackBlock();
  teardown.add(() => addresses.close());
  const etcd = createEtcd(place);
  teardown.add(() => etcd.stop());
  await etcd.start();

  const hardware = await buildHardware({
    dir: place.dir,
    nextLoopbackAddress: addresses.next,
  });
  teardown.add(() => hardware.close());
  const log = createLogger('sandbox', {
    write: (line) => appendFileSync(join(place.logDir, 'sandbox.log'), line),
  });

  function nodesOf(site: ClusterId): Pick<ClusterOptions, 'workers' | 'realNodes'> {
    const machines = hardware.machines[site];
    if (!machines.some(({ kubelet }) => kubelet))
      return {
        workers: machines.map((machine) => ({ name: machine.name, address: machine.address, machine })),
      };
    // For the workload manager, which then needs no emulation, and has somewhere to go in a drain.
    const controlPlane = { name: `${site}-control-plane`, address: addresses.next(), role: 'control-plane' };
    return { workers: [controlPlane], realNodes: machines };
  }

  async function createCluster(name: ClusterName, ownName: string = name): Promise<Cluster> {
    const nodes =
      name === 'quorum'
        ? { workers: [1, 2].map((index) => ({ name: `quorum-worker-${index}`, address: addresses.next() })) }
        : {
            ...nodesOf(name),
            storage: hardware.storage[name],
            kubeVirt: kubeVirt[name],
            realKubeVirt,
            kubeScheduler,
          };
    const cluster = await Cluster.create({
      name: ownName,
      place,
      nextAddress: addresses.next,
      log: log.child({ cluster: ownName }),
      ...nodes,
    });
    teardown.add(() => cluster.close());
    return cluster;
  }
  async function createRelay({ api: { endpoint } }: Cluster): Promise<Relay> {
    const relay = await startRelay({ host: endpoint.host, port: 16_443 }, () => endpoint);
    teardown.add(() => relay.close());
    return relay;
  }

  const clusters = {
    cluster1: await createCluster('cluster1'),
    cluster2: await createCluster('cluster2'),
    quorum: await createCluster('quorum'),
  };
  const relays = {
    cluster1: await createRelay(clusters.cluster1),
    cluster2: await createRelay(clusters.cluster2),
  };
  const replaced: Estate['replaced'] = { cluster1: [], cluster2: [] };

  async function replaceSite(site: ClusterId): Promise<void> {
    if (!hardware.replaceSite) throw new Error('This hardware has no spare machines to replace a site with.');
    await clusters[site].powerOff();
    const name = `${site}-new${replaced[site].push(clusters[site])}`;
    hardware.replaceSite(site, name);
    clusters[site] = await createCluster(site, name);
    relays[site] = await createRelay(clusters[site]);
    await clusters[site].install(new AbortController().signal);
  }
  return { clusters, relays, hardware, replaced, replaceSite };
}
