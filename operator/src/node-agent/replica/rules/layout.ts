// Adding and growing volumes while DRBD runs.
import type { ResourceVolume } from '@site-recovery/api';
import { wantsUp } from '../intent';
import { sameVolume, volumesToAdd, volumesToResize } from '../layout';
import {
  blocked,
  isDetached,
  lookAgain,
  ordersOf,
  remember,
  sightOf,
  volumesOf,
  type Rule,
  type View,
} from '../view';
import { isInSync } from '../witness';
import { establishedVolumes } from './snapshot-state';

/** DRBD announces no change of size. */
const GROWTH_POLL_MS = 1_000;

export const noteLayout: Rule = (view) => {
  const { joining, growing, intent } = view.memory;
  const states = volumesOf(view);
  const joined = joining.find((number) => sameVolume(states, { number })?.disk === 'UpToDate');
  if (joined !== undefined)
    return remember(`volume ${joined} is whole`, { joining: joining.filter((number) => number !== joined) });

  const grown = growing.find((growth) => {
    const sizeBytes = sameVolume(intent.spec.volumes, growth)?.sizeBytes ?? 0;
    return growth.gateGrown && sameVolume(states, growth)?.sizeKiB === Math.floor(sizeBytes / 1024);
  });
  return (
    grown && remember(`volume ${grown.number} has grown`, { growing: growing.filter((it) => it !== grown) })
  );
};

function isSteady(view: View): boolean {
  const { memory, kernel } = view;
  const busy = memory.taking ?? memory.overlay ?? memory.restore ?? volumesOf(view).some(isDetached);
  return kernel !== undefined && wantsUp(memory.intent) && memory.metadata === 'Valid' && !busy;
}

/** The owner brings the data. The other site only ever offers an empty LV for it, never a claim. */
function mayJoin(view: View, { number, seed, backingClaimName, sourceClaimName }: ResourceVolume): boolean {
  if (!sameVolume(view.memory.intent.placement.minors, { number })) return false;
  return ordersOf(view).isOwner ? seed === true : !seed && !backingClaimName && !sourceClaimName;
}

export const addVolumes: Rule = (view) => {
  const sight = sightOf(view);
  const volume = volumesToAdd(view.memory).find((candidate) => mayJoin(view, candidate));
  if (!sight || !volume || !isSteady(view)) return undefined;
  return isInSync({ ...sight, volumes: establishedVolumes(view) }) && !view.memory.fallback
    ? { type: 'add-volume', number: volume.number }
    : blocked(`Disk ${volume.name} is added once the sites are in sync.`);
};

/** Each site grows its own backing and gate whenever it can. DRBD takes the new size when both have. */
export const growVolumes: Rule = (view) => {
  const { memory } = view;
  const sight = sightOf(view);
  if (!sight || !isSteady(view)) return undefined;
  if (memory.growing.some(({ gateGrown }) => !gateGrown)) return { type: 'grow-gates' };

  const resized = volumesToResize(memory);
  const larger = resized.find(({ gainBytes }) => gainBytes > 0);
  if (larger) return { type: 'grow-backing', number: larger.volume.number };
  if (resized[0]) {
    const { volume, gainBytes } = resized[0];
    return blocked(
      `Disk ${volume.name} cannot shrink. Set its size back to ${volume.sizeBytes - gainBytes} bytes.`,
    );
  }
  return undefined;
};

export const growDevices: Rule = (view) => {
  const sight = sightOf(view);
  if (!sight || !view.memory.growing.some(({ gateGrown }) => gateGrown) || !isInSync(sight)) return undefined;
  return sight.role === 'Primary' ? { type: 'grow-devices' } : lookAgain(GROWTH_POLL_MS);
};
