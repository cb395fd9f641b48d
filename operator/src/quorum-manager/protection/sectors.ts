// A disk must have one sector size at both sites, and so must both pools, which a re-seed may move it to.
import { otherCluster, poolOf, sectorBytesOf, type ClusterId, type ResourceVolume } from '@site-recovery/api';
import { failed, type StepResult } from '../operations/step';
import type { ProtectionRun } from './run';

/** Undefined until the site's resource is placed on a node whose agent reports it. */
function poolSectorBytes(run: ProtectionRun, site: ClusterId): number | undefined {
  const { spec, status } = run.resource(site);
  const nodeName = status?.placement?.nodeName ?? '';
  return poolOf(run.estate.sites[site].drbdNodes.get(nodeName), spec.storage)?.sectorBytes;
}

/** The volume as both sites are to make it. */
export function withSectorBytes(run: ProtectionRun, home: ClusterId, volume: ResourceVolume): ResourceVolume {
  return { ...volume, sectorBytes: sectorBytesOf(run.resource(home), volume) ?? poolSectorBytes(run, home) };
}

/** Refuses the volumes, unless both pools and every claim that has been measured agree. */
export function sectorMismatch(
  run: ProtectionRun,
  home: ClusterId,
  volumes: ResourceVolume[],
): StepResult | undefined {
  const claims = volumes
    .filter(({ backingClaimName }) => backingClaimName)
    .map((volume) => ({
      what: `PVC ${volume.backingClaimName}`,
      bytes: sectorBytesOf(run.resource(home), volume),
    }));
  const pools = [home, otherCluster(home)].map((site) => ({
    what: `the thin pool of ${run.resource(site).status?.placement?.nodeName} at ${run.estate.nameOf(site)}`,
    bytes: poolSectorBytes(run, site),
  }));
  const known = [...claims, ...pools].filter(({ bytes }) => bytes !== undefined);
  if (new Set(known.map(({ bytes }) => bytes)).size <= 1) return undefined;
  const sizes = known.map(({ what, bytes }) => `${what} has ${bytes}-byte sectors`).join(', ');
  return failed(
    'SectorSizeMismatch',
    `The sector sizes differ: ${sizes}. The VM would pause with I/O errors when the sites connect. Move the disks to storage with the pools’ sector size, or make both pools on disks with the PVCs’.`,
  );
}
