import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { otherCluster, type ClusterId } from '@site-recovery/api';
import type { Hardware, HardwareFactory } from '../hardware';
import { WriteLedger } from '../machine/write-ledger';
import { ensureGuestImage } from './image';
import { packInitramfs } from './initramfs';
import { LabMachine } from './machine';
import { ensureNodeDisks } from './node/disks';
import { packImages } from './node/images';
import { pacer } from './pace';
import { checkRequirements } from './requirements';
import { tapLink } from './tap';

export { NODE_SHELL_IMAGE } from './node/images';
export { ON_HOST } from './node/kubelet';
export { RECORD_AREA_BYTES, RECORD_BYTES, RECORD_MARK } from './records';

/**
 * One QEMU guest for each site, with a real kernel. It has Debian's DRBD 8.4, unless LAB_DRBD_MODULES names
 * a folder of DRBD 9 modules.
 */
export const labHardware: HardwareFactory = (sandbox) => buildLab(sandbox);

/** The same guests as real nodes, with a kubelet and containerd. Given a folder of KubeVirt's programs, they run those. */
export function labNodes(kubeVirtDir?: string): HardwareFactory {
  return (sandbox) => buildLab(sandbox, { kubeVirtDir });
}

async function buildLab(
  sandbox: Parameters<HardwareFactory>[0],
  nodes?: { kubeVirtDir: string | undefined },
): Promise<Hardware> {
  await checkRequirements();
  const dir = resolve(sandbox.dir, 'lab');
  await mkdir(dir, { recursive: true });
  const drbdModules = process.env.LAB_DRBD_MODULES;
  const [image, nodeDisks] = await Promise.all([
    ensureGuestImage(),
    nodes && ensureNodeDisks(nodes.kubeVirtDir),
  ]);
  const imageArchive = nodes && (await packImages(dir, { ...nodes, isDrbd8: !drbdModules }));
  const initramfs = await packInitramfs(image, dir, { drbdModules, imageArchive });
  const paced = pacer();
  const ledger = new WriteLedger();
  const cableEnds = { cluster1: sandbox.nextLoopbackAddress(), cluster2: sandbox.nextLoopbackAddress() };

  const createMachine = (site: ClusterId, number: number): Promise<LabMachine> =>
    LabMachine.create({
      name: `${site}-worker-1`,
      address: `192.0.2.${number}`,
      dir: join(dir, site),
      image,
      initramfs,
      drbd: drbdModules ? '9' : '8.4',
      link: {
        local: cableEnds[site],
        remote: cableEnds[otherCluster(site)],
        mac: `52:54:00:00:00:0${number}`,
      },
      ledger,
      nodeDisks,
    });
  const machines = await Promise.all([createMachine('cluster1', 1), createMachine('cluster2', 2)]);
  const [first, second] = machines;

  return {
    machines: { cluster1: [first], cluster2: [second] },
    storage: { cluster1: first.storage, cluster2: second.storage },
    async setReplicationLink(up) {
      await Promise.all(machines.map((machine) => machine.setLink(up)));
    },
    tapLink: () => tapLink(machines),
    writes: (vm) => paced(() => ledger.report(vm)),
    acknowledged: (vm) => ledger.acknowledged(vm),
    keys: (vm) => ledger.keys(vm),
    async close() {
      await Promise.all(machines.map((machine) => machine.powerOff()));
    },
  };
}
