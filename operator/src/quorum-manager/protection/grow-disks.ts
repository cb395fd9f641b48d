// A disk whose own claim is expanded grows at both sites, with the VM running and paired.
import { Annotations, CLUSTER_IDS, DRBDResource, otherCluster, type ClusterId } from '@site-recovery/api';
import { parseQuantity } from '@site-recovery/kube';
import { z } from 'zod';
import { awaitSites, done, type StepResult } from '../operations/step';
import { readAnnotation } from '../../common/annotations';
import { grownSize } from './growth';
import type { ProtectionRun } from './run';

/** By volume number. */
const claimCapacities = z.record(z.string(), z.number());

/** With `mayGrow` false it only notes the capacities of claims that are new to it. */
async function followClaims(run: ProtectionRun, id: ClusterId, mayGrow: boolean): Promise<boolean> {
  const { site, resource } = run.at(id);
  if (!site.live || resource?.spec.state !== 'Up') return false;
  const sizedAt = readAnnotation(resource, Annotations.claimCapacities, claimCapacities) ?? {};
  const noted: Partial<typeof sizedAt> = { ...sizedAt };
  let due = false;
  const volumes = resource.spec.volumes.map((volume) => {
    const claim = site.claims.get({ name: volume.backingClaimName ?? '', namespace: run.ref.namespace });
    const capacity = claim?.status?.capacity?.storage;
    if (capacity === undefined) return volume;
    const backing = { capacityBytes: parseQuantity(capacity), isBlock: claim?.spec?.volumeMode === 'Block' };
    const sizeBytes = grownSize(volume, backing, (noted[volume.number] ??= backing.capacityBytes));
    if (sizeBytes === volume.sizeBytes) return volume;
    due = true;
    if (!mayGrow) return volume;
    noted[volume.number] = backing.capacityBytes;
    return { ...volume, sizeBytes };
  });
  if (JSON.stringify(noted) !== JSON.stringify(sizedAt)) {
    const metadata = { annotations: { [Annotations.claimCapacities]: JSON.stringify(noted) } };
    await site.client.patch(DRBDResource, resource, { metadata, spec: { volumes } });
  }
  return due;
}

/** Notes the claims' capacities as a first sync begins, so that an expansion during it counts. */
export async function noteCapacities(run: ProtectionRun): Promise<void> {
  await followClaims(run, run.home, false);
}

export async function growDisks(run: ProtectionRun): Promise<StepResult> {
  const away = awaitSites(run.estate, ...CLUSTER_IDS);
  let due = false;
  for (const site of CLUSTER_IDS) due = (await followClaims(run, site, !away)) || due;
  if (away) return due ? away : done;
  if (CLUSTER_IDS.some((site) => !run.at(site).resource)) return done;

  for (const site of CLUSTER_IDS) {
    const theirs = run.resource(otherCluster(site)).spec.volumes;
    const volumes = run.resource(site).spec.volumes.map((volume) => {
      const sizeThere = theirs.find(({ number }) => number === volume.number)?.sizeBytes ?? 0;
      return { ...volume, sizeBytes: Math.max(volume.sizeBytes, sizeThere) };
    });
    await run.instruct(site, { volumes });
  }
  const lagging = CLUSTER_IDS.flatMap((site) => {
    const { spec, status } = run.resource(site);
    const small = spec.volumes.filter(({ number, sizeBytes }) =>
      status?.replica?.volumes?.some(
        (state) => state.number === number && isShortOf(state.sizeBytes, sizeBytes),
      ),
    );
    return small.map(({ name }) => ({ site, name, troubled: status?.replica?.problem !== undefined }));
  });
  const first = lagging.find(({ troubled }) => troubled) ?? lagging[0];
  return first ? run.waitFor(first.site, `grow the disk ${first.name}`) : done;
}

/** DRBD counts in whole KiB, and a device without a disk has no size. */
function isShortOf(deviceBytes: number | undefined, wantedBytes: number): boolean {
  return deviceBytes !== undefined && deviceBytes > 0 && wantedBytes - deviceBytes >= 1024;
}
