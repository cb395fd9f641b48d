import { join } from 'node:path';
import { DEFAULT_STORAGE, type ClusterId } from '@site-recovery/api';
import type { HardwareFactory } from '../hardware';
import { REPOSITORY } from '../system/paths';
import { VolumeGroup } from './block/lvm';
import { SimulatedClaimStorage } from './claim-storage';
import { FileSystem } from './file-system';
import { Network } from './network';
import { settle } from './settle';
import { SimulatedMachine } from './simulated-machine';
import { WriteLedger } from './write-ledger';

const WORKERS_PER_SITE = 2;
const POOL_BYTES = 15 * 2 ** 40;
const AGENT_BUNDLE = join(REPOSITORY, 'packages/sandbox/dist/simulated-agent.mjs');

/** Workers whose kernels, disks and guests are simulated in this process. Their node agents are real. */
export const simulatedHardware: HardwareFactory = ({ dir, nextLoopbackAddress }) => {
  const network = new Network();
  const ledger = new WriteLedger();
  const storage = { cluster1: new SimulatedClaimStorage(), cluster2: new SimulatedClaimStorage() };

  const workersOf = (site: ClusterId, prefix: string = site): SimulatedMachine[] =>
    Array.from({ length: WORKERS_PER_SITE }, (_, index) => {
      const chassis = {
        name: `${prefix}-worker-${index + 1}`,
        site,
        address: nextLoopbackAddress(),
        files: new FileSystem(),
        volumeGroup: new VolumeGroup(DEFAULT_STORAGE.volumeGroup, DEFAULT_STORAGE.thinPool, POOL_BYTES),
        storage: storage[site],
        network,
        ledger,
      };
      return new SimulatedMachine(chassis, { dir, agentBundle: AGENT_BUNDLE });
    });
  const machines = { cluster1: workersOf('cluster1'), cluster2: workersOf('cluster2') };
  const replaced: SimulatedMachine[] = [];

  return Promise.resolve({
    machines,
    storage,
    replaceSite(site, name) {
      replaced.push(...machines[site]);
      storage[site] = new SimulatedClaimStorage();
      machines[site] = workersOf(site, name);
    },
    setReplicationLink: (up) => settle(() => network.setLink(up)),
    setNetworkFaults: (faults) => network.setFaults(faults),
    tapLink() {
      const before = network.clearUses;
      return Promise.resolve({ stop: () => Promise.resolve(network.clearUses - before) });
    },
    writes: (vm) => ledger.report(vm),
    acknowledged: (vm) => ledger.acknowledged(vm),
    keys: (vm) => ledger.keys(vm),
    async close() {
      await Promise.all(
        [...machines.cluster1, ...machines.cluster2, ...replaced].map((machine) => machine.powerOff()),
      );
    },
  });
};
