import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ensureKubelet } from '../../toolchain';
import { bootstrap, cachedBuild, describePackages, findDebianArchive, packDisk } from '../debian';
import type { NodeDisks } from './kubelet';
import { ensureKubeVirtDisk } from './kubevirt-disk';

/** Like RHCOS, a node has what the kubelet calls, and neither drbdadm nor Node. */
const NODE_PACKAGES = ['containerd', 'runc', 'containernetworking-plugins', 'mount', 'e2fsprogs'];

async function ensureRootDisk(): Promise<string> {
  const [archive, kubelet] = await Promise.all([findDebianArchive(), ensureKubelet()]);
  const key = { builder: import.meta.url, inputs: [await describePackages(NODE_PACKAGES), kubelet] };
  const built = await cachedBuild('the root of the lab’s nodes', key, async (dir, work) => {
    const root = join(work, 'root');
    await bootstrap(archive, NODE_PACKAGES, root);
    await copyFile(kubelet, join(root, 'usr/local/bin/kubelet'));
    // mmdebstrap copies this computer's.
    await writeFile(join(root, 'etc/resolv.conf'), '');
    await writeFile(join(root, 'etc/hosts'), '127.0.0.1 localhost\n');
    await packDisk(root, join(dir, 'node.ext4'));
  });
  return join(built, 'node.ext4');
}

export function ensureNodeDisks(kubeVirtDir: string | undefined): Promise<NodeDisks> {
  return Promise.all([ensureRootDisk(), ...(kubeVirtDir ? [ensureKubeVirtDisk(kubeVirtDir)] : [])]);
}
