// The DRBD volumes of disks that are being brought in, and how they come and go at each site.
import {
  CLUSTER_IDS,
  nextVolumeNumber,
  otherCluster,
  replicaVolume,
  type ClusterId,
  type ProtectionRequestStatus,
  type ResourceVolume,
  type VolumeState,
} from '@site-recovery/api';
import type { StepResult } from '../operations/step';
import { disksOf } from '../vm/disks';
import { diskVolume, STATE, stateVolumeOf, unreplicatedAt } from '../vm/volumes';
import { hasReached, type ProtectionRun } from './run';
import { sectorMismatch, withSectorBytes } from './sectors';

type Inclusion = NonNullable<ProtectionRequestStatus['including']>;

/** The unreplicated disks that the request's spec asks for. */
export function disksToInclude(run: ProtectionRun): string[] {
  const at = run.at(run.home);
  const asked = run.request.spec.includeDisks ?? [];
  return at.site.live ? unreplicatedAt(at).filter((name) => asked.includes(name)) : [];
}

export function newInclusion(run: ProtectionRun): Inclusion {
  const { vm, resource } = run.at(run.home);
  const inUse = vm ? disksOf(vm).map(({ claimName }) => claimName) : [];
  // Left by a request that was lost halfway, and that this one has adopted.
  const begun = resource?.spec.volumes.find(({ backingClaimName = '' }) => inUse.includes(backingClaimName));
  const firstVolume =
    begun?.number ?? nextVolumeNumber(CLUSTER_IDS.flatMap((site) => run.at(site).resource ?? []));
  return { cluster: run.home, firstVolume, generation: run.request.metadata.generation ?? 0 };
}

export function inclusionOf({ request }: ProtectionRun): Inclusion {
  const including = request.status?.including;
  if (!including) throw new Error('status.including has not been set');
  return including;
}

export function addedVolumes(run: ProtectionRun, site: ClusterId): ResourceVolume[] {
  const { firstVolume } = inclusionOf(run);
  return run.at(site).resource?.spec.volumes.filter(({ number }) => number >= firstVolume) ?? [];
}

/** What a site's node says of each added volume. It may still list one that the spec has dropped. */
export function addedStates(run: ProtectionRun, site: ClusterId): VolumeState[] {
  const { firstVolume } = inclusionOf(run);
  return run.at(site).resource?.status?.replica?.volumes?.filter(({ number }) => number >= firstVolume) ?? [];
}

/** Whether the node has seen the spec, and every added volume there passes the test. */
export function allAdded(
  run: ProtectionRun,
  site: ClusterId,
  test: (state: VolumeState) => boolean,
): boolean {
  const passing = addedStates(run, site).filter(test);
  return (
    hasReached(run.resource(site), 'Up') &&
    addedVolumes(run, site).every((volume) => passing.some(({ number }) => number === volume.number))
  );
}

export async function setAddedVolumes(
  run: ProtectionRun,
  site: ClusterId,
  added: ResourceVolume[],
): Promise<void> {
  const { firstVolume } = inclusionOf(run);
  const earlier = run.resource(site).spec.volumes.filter(({ number }) => number < firstVolume);
  await run.instruct(site, { volumes: [...earlier, ...added] });
}

export function setSeed(run: ProtectionRun, site: ClusterId, seed: true | undefined): Promise<void> {
  const volumes = addedVolumes(run, site).map((volume) => ({ ...volume, seed }));
  return setAddedVolumes(run, site, volumes);
}

/** Gives each wanted disk a volume where the VM is. DRBD does not touch one before it is seeded. */
export async function declareVolumes(run: ProtectionRun): Promise<void> {
  const { site, vm } = run.at(run.home);
  if (!vm) return;
  const volumes: ResourceVolume[] = [];
  for (const name of disksToInclude(run)) {
    const number = inclusionOf(run).firstVolume + volumes.length;
    const disk = disksOf(vm).find((candidate) => candidate.name === name);
    if (disk) volumes.push(diskVolume(number, disk, site, run.ref.namespace));
    else if (name === STATE) volumes.push(await stateVolumeOf(number, site, vm));
  }
  await setAddedVolumes(run, run.home, volumes);
}

/** Has the other site make room for the added volumes, at their measured sizes. Returns a wait until it has. */
export async function offerVolumes(run: ProtectionRun): Promise<StepResult | undefined> {
  const [home, other] = [run.home, otherCluster(run.home)];
  if (addedVolumes(run, other).length === 0) {
    const declared = addedVolumes(run, home);
    const mismatch = sectorMismatch(run, home, declared);
    if (mismatch) return mismatch;
    const measured = declared.flatMap((volume) => {
      const state = addedStates(run, home).find(({ number }) => number === volume.number);
      const sizeBytes = state?.disk === undefined ? state?.backingBytes : volume.sizeBytes;
      return sizeBytes === undefined ? [] : [{ ...withSectorBytes(run, home, volume), sizeBytes }];
    });
    if (measured.length < declared.length) return run.waitFor(home, 'measure the added disks');
    await setAddedVolumes(run, home, measured);
    await setAddedVolumes(run, other, measured.map(replicaVolume));
  }
  if (!allAdded(run, other, ({ disk }) => disk !== undefined)) return run.waitFor(other, 'add its volumes');
  const unready = CLUSTER_IDS.find((site) => !run.resource(site).status?.claimsReady);
  return unready && run.waitFor(unready, 'make the claims of the added disks');
}
