import type { Host } from '@site-recovery/drbd';
import type { Context } from './context';
import { backingClaims, holderOf } from './intent';

const KUBELET = '/var/lib/kubelet';

export interface ClaimBacking {
  volumeName: string;
  path: string;
  isImage: boolean;
  sizeBytes: number;
}

/**
 * The kubelet's bind mounts of the device, which exist only in the boot that made them. The link in the pod's
 * own folder outlives a reboot, and may then name someone else's disk.
 */
function devicePaths(volume: string, podUid: string): string[] {
  return [
    `${KUBELET}/plugins/kubernetes.io/csi/volumeDevices/${volume}/dev/${podUid}`,
    `${KUBELET}/plugins/kubernetes.io~local-volume/volumeDevices/${volume}/${podUid}`,
  ];
}

async function mountPaths(host: Host, volume: string, podUid: string): Promise<string[]> {
  const root = `${KUBELET}/pods/${podUid}/volumes`;
  return (await host.list(root)).map(
    (plugin) => `${root}/${plugin}/${volume}${plugin === 'kubernetes.io~csi' ? '/mount' : ''}`,
  );
}

function checkedUid(holder: string | undefined, claim: string): string {
  if (holder && /^[\w-]+$/.test(holder)) return holder;
  throw new Error(`Waiting for the pod that holds PVC ${claim} on this node.`);
}

export function findClaimBacking(context: Context, volume: number, claim: string): Promise<ClaimBacking> {
  return findHeldClaim(context, claim, holderOf(context.memory.intent, volume));
}

/** Finds where the kubelet has mounted a Filesystem claim for the pod with this uid. */
export async function findHeldFolder(
  { host, filesystems, cluster, memory }: Context,
  claim: string,
  holder: string | undefined,
): Promise<string> {
  const podUid = checkedUid(holder, claim);
  const { name } = await cluster.boundVolume(memory.intent, claim);
  for (const path of await mountPaths(host, name, podUid)) {
    // After a reboot the folder is still there, and empty.
    if (await filesystems.isMounted(path)) return path;
  }
  throw new Error(`The kubelet has not mounted PVC ${claim} for its holder pod.`);
}

/** Finds a claim's device or disk.img where the kubelet has put it for the pod with this uid. */
export async function findHeldClaim(
  context: Context,
  claim: string,
  holder: string | undefined,
): Promise<ClaimBacking> {
  const { host, devices, cluster } = context;
  const { intent } = context.memory;

  const podUid = checkedUid(holder, claim);
  const { name: volumeName, mode } = await cluster.boundVolume(intent, claim);
  const isImage = mode === 'Filesystem';

  const paths = isImage
    ? (await mountPaths(host, volumeName, podUid)).map((folder) => `${folder}/disk.img`)
    : devicePaths(volumeName, podUid);
  for (const path of paths) {
    const found = await host.stat(path);
    if (found?.type !== (isImage ? 'file' : 'block-device')) continue;
    return { volumeName, path, isImage, sizeBytes: isImage ? found.sizeBytes : await devices.sizeOf(path) };
  }
  throw new Error(
    isImage
      ? `The kubelet has not mounted PVC ${claim} for its holder pod, or the PVC has no disk.img.`
      : `The kubelet has not mapped PVC ${claim} for its holder pod, or the PVC is neither CSI nor local.`,
  );
}

/** Writes beneath DRBD would leave a corrupt replica that says UpToDate. */
export async function refuseIfClaimsInUse(
  { cluster, memory: { intent } }: Context,
  claims = backingClaims(intent),
): Promise<void> {
  if (claims.length === 0) return;
  const pods = await cluster.otherUsers(intent, claims);
  if (pods.length > 0) {
    throw new Error(
      `DRBD cannot attach while another pod uses the VM’s own PVCs: ${pods.join(', ')}. Stop it.`,
    );
  }
}
