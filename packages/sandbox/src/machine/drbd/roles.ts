import { reconsider } from './connection';
import { fencePeer, peerIsBehind } from './fencing';
import type { Resource } from './resource';
import { atMost, stateRefusal } from './states';

/** After the kernel's `drbd_set_role`. */
export async function promote(resource: Resource, { force }: { force: boolean }): Promise<void> {
  await resource.peerAnswersOrIsLost();
  if (resource.role === 'Primary') return;
  refuseSecondPrimary(resource);
  if (resource.failingIo) throw stateRefusal('inUse');

  const doubtful = (): boolean => resource.allVolumes.some(({ disk }) => disk === 'Consistent');
  // A Consistent disk gets time to meet its peer: once before the first attempt, and once after it fails.
  if (doubtful()) await resource.until(() => !doubtful(), (force ? 1 : 2) * resource.config.promoteWaitMs);
  const fenced = !force && doubtful() && !resource.peer && (await fencePeer(resource));
  refuseWithoutData(resource, force || fenced);

  if (needsFencing(resource)) await fencePeer(resource);
  await resource.peerAnswersOrIsLost();
  refuseSecondPrimary(resource);
  refuseWithoutData(resource, force || fenced);
  if (needsFencing(resource)) {
    if (!force) throw stateRefusal('peerNotOutdated');
    for (const volume of resource.allVolumes) volume.peerDisk = atMost(volume.peerDisk, 'Outdated');
  }

  const declared = resource.allVolumes.filter(({ hasGoodData }) => !hasGoodData);
  for (const volume of declared) {
    volume.disk = 'UpToDate';
    volume.attachment?.metadata.beginGeneration({ forced: true });
  }
  resource.role = 'Primary';
  resource.discardMyData = false;
  resource.commit();
  if (declared.length > 0) {
    reconsider(resource);
    resource.commit();
  }
}

/** With `auto-promote`, opening the device is enough. Only a promotion that needs no handler is simulated. */
export function autoPromote(resource: Resource): boolean {
  const possible = resource.hasGoodData && resource.peerRole !== 'Primary' && !needsFencing(resource);
  if (!resource.config.autoPromote || !possible) return false;
  resource.role = 'Primary';
  resource.commit();
  return true;
}

export async function demote(resource: Resource, { force }: { force: boolean }): Promise<void> {
  await resource.peerAnswersOrIsLost();
  if (resource.role === 'Secondary') return;
  if (!force) refuseWhileOpen(resource);
  for (const volume of resource.allVolumes) volume.acknowledgeFrozenWrite();
  becomeSecondary(resource);
}

/** Fails the I/O of whoever still has a device open. A freeze stays until the peer is met again. */
export function becomeSecondary(resource: Resource): void {
  resource.role = 'Secondary';
  resource.failingIo = resource.allVolumes.some(({ openers }) => openers.size > 0);
  for (const { attachment } of resource.allVolumes) attachment?.metadata.applyActivityLog();
  resource.commit();
}

export function refuseWhileOpen(resource: Resource): void {
  const openers = resource.allVolumes.flatMap((volume) => [...volume.openers]);
  if (openers.length === 0) return;
  throw stateRefusal(
    'inUse',
    openers.map(({ device, holder, openedAt }, index) => {
      const time = openedAt.toISOString().replace('T', ' ').replace('Z', '');
      return `${device.kernelName} opened by ${holder} (pid ${1000 + index}) at ${time}`;
    }),
  );
}

function needsFencing(resource: Resource): boolean {
  return resource.config.fencing !== 'dont-care' && !resource.peer && !peerIsBehind(resource);
}

function refuseSecondPrimary(resource: Resource): void {
  if (resource.peerRole === 'Primary') throw stateRefusal('twoPrimaries');
}

function refuseWithoutData(resource: Resource, trustLocalDisks: boolean): void {
  const usable = resource.allVolumes.every(
    ({ hasGoodData, attachment }) => hasGoodData || (trustLocalDisks && attachment !== undefined),
  );
  if (!usable) throw stateRefusal('noUpToDateDisk');
}
