// One replicated volume, as a DRBDResource declares it.
import { z } from 'zod';
import { count, objectName } from '../fields';

export const MAX_DISKS_PER_VM = 32;

export const volumeNumber = count.max(255).describe('The DRBD volume number.');

export const resourceVolume = z.object({
  number: volumeNumber,
  name: z.string().max(253).describe('The volume’s name in the VM.'),
  sizeBytes: count.describe(
    'The disk’s size, the same at both sites. An estimate until DRBD has the disk; after that it can only rise.',
  ),
  sectorBytes: count
    .optional()
    .describe('The logical sector size that its backing must have, the same at both sites.'),
  claimName: objectName.describe('The frontend PVC that serves the DRBD device to the VM.'),
  backingClaimName: objectName
    .optional()
    .describe('The PVC that holds the data in place. A thin LV if absent.'),
  holdsState: z
    .boolean()
    .optional()
    .describe('It is no disk, but a filesystem on a thin LV with the VM’s TPM and EFI state.'),
  sourceClaimName: objectName
    .optional()
    .describe('KubeVirt’s own state PVC at this site. It is copied in, and copied back when DRBD stops.'),
  seed: z
    .boolean()
    .optional()
    .describe('For a volume added later: this site’s data is its first copy. Cleared once it is UpToDate.'),
  handOverAs: objectName
    .optional()
    .describe(
      'Once the state is Prepared, its thin LV becomes a plain local volume under a PVC of this name.',
    ),
});
export type ResourceVolume = z.infer<typeof resourceVolume>;

/** The label by which KubeVirt 1.4 and later find a VM's state PVC. Its value is the VM's name. */
export const STATE_CLAIM_LABEL = 'persistent-state-for';
const STATE_VOLUME_BYTES = 64 * 2 ** 20;

/** The name by which every version of KubeVirt finds a VM's state PVC. */
export function stateClaimName(vmName: string): string {
  return `${STATE_CLAIM_LABEL}-${vmName}`;
}

/** The volume for a VM's TPM and EFI state, at the site that has KubeVirt's own PVC of it. */
export function stateVolume(number: number, vmName: string, sourceClaimName: string): ResourceVolume {
  const claimName = stateClaimName(vmName);
  // No volume of a VM can have this name, which is not a DNS label.
  return {
    number,
    name: 'vm.state',
    sizeBytes: STATE_VOLUME_BYTES,
    claimName,
    holdsState: true,
    sourceClaimName,
  };
}

/** The same volume at the other site, where a thin LV backs it. */
export function replicaVolume({
  number,
  name,
  sizeBytes,
  sectorBytes,
  claimName,
  holdsState,
}: ResourceVolume): ResourceVolume {
  return { number, name, sizeBytes, sectorBytes, claimName, holdsState };
}
