// DRBD takes the larger of both sites' sector sizes when they connect, which pauses a VM that is already running.
import {
  type DRBDNode,
  type DRBDResource,
  poolOf,
  sectorsDiffer,
  type StoragePool,
} from '@site-recovery/api';
import { keyOf } from '@site-recovery/kube';
import { about, some, type Finding } from './finding';

export interface SiteStorage {
  name: string;
  storage: StoragePool;
  nodes: DRBDNode[];
  resources: DRBDResource[];
}

function poolSizes({ nodes, storage }: SiteStorage): number[] {
  return [...new Set(nodes.flatMap((node) => poolOf(node, storage)?.sectorBytes ?? []))];
}

export function checkSectors(zone: string, one: SiteStorage, other: SiteStorage): Finding[] {
  const { pass, fail } = about('SectorSize', zone);
  const findings: Finding[] = [];
  const [here, there] = [poolSizes(one), poolSizes(other)];
  const shared = here.filter((bytes) => there.includes(bytes));
  if (shared.length > 0) {
    findings.push(
      pass(`Both sites have pools with ${shared.join('- and ')}-byte sectors. A VM’s PVCs need the same.`),
    );
  } else if (here.length > 0 && there.length > 0) {
    findings.push(
      fail(
        `No VM can be protected: the pools have ${here.join()}-byte sectors at ${one.name}, and ${there.join()}-byte ones at ${other.name}.`,
        'Make one site’s pools anew, on disks with the sector size of the VMs’ PVCs (docs/nodes.md).',
      ),
    );
  }

  const twins = new Map(other.resources.map((resource) => [resource.spec.resourceName, resource]));
  const vms = one.resources.filter((resource) => {
    const twin = twins.get(resource.spec.resourceName);
    return twin && resource.spec.state === 'Up' && sectorsDiffer(resource, twin);
  });
  if (vms.length > 0) {
    findings.push(
      fail(
        `The two copies of ${some(vms.map(keyOf))} differ in sector size. Such a VM pauses with I/O errors if the sites connect after it has started.`,
        'Re-seed the standby copy on a node whose pool has the active copy’s sector size (docs/reseed.md).',
      ),
    );
  }
  return findings;
}
