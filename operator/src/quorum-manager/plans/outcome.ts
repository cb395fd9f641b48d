import { isGroupUp, type PlanRunGroup, type PlanRunType } from '@site-recovery/api';
import { listed } from '../estate/text';

/** How a run ended, in a few sentences however many groups it has. */
export function outcomeOf(
  type: PlanRunType,
  groups: PlanRunGroup[],
  place: string,
): { succeeded: boolean; reason: string; message: string; recoveryTimeSeconds?: number } {
  const names = (test: (group: PlanRunGroup) => boolean | undefined): string[] =>
    groups.filter(test).map(({ name }) => name);
  const told = (label: string, items: string[]): string | false =>
    items.length > 0 && `${label}: ${listed(items)}.`;
  const inState = (wanted: PlanRunGroup['state']): string[] => names(({ state }) => state === wanted);

  const times = groups.flatMap(({ recoveryTimeSeconds }) => recoveryTimeSeconds ?? []);
  const recoveryTimeSeconds = times.length > 0 ? Math.max(...times) : undefined;
  const up = groups.filter(isGroupUp).length;
  const succeeded = up === groups.length;
  const took = succeeded && recoveryTimeSeconds !== undefined ? ` after ${recoveryTimeSeconds} s` : '';
  const failures = groups.filter(({ state }) => state === 'Failed');
  const lossy = names(({ dataLost }) => dataLost);
  const moved = groups.some(({ committedAt }) => committedAt);

  const sentences = [
    type === 'drill'
      ? `${inState('Completed').length} of ${groups.length} groups passed the drill at ${place}${took}.`
      : `${up} of ${groups.length} groups are up at ${place}${took}.`,
    told(
      'Failed',
      failures.map(({ name, reason = 'Failed' }) => `${name} (${reason})`),
    ),
    told('Held back', inState('HeldBack')),
    told('Aborted', inState('Aborted')),
    told(type === 'drill' ? 'Not drilled, as they run there' : 'Already there', inState('AlreadyThere')),
    told('Writes may be missing from', lossy),
    moved && lossy.length === 0 && 'This run lost no acknowledged write.',
    told(
      'To give up the writes that their copies lack, run again with these in acceptDataLossFor',
      type === 'unplanned' ? names(({ reason }) => reason === 'WouldLoseData') : [],
    ),
  ];
  // A drill that copied nothing has proved nothing.
  const isVoid = type === 'drill' && succeeded && inState('Completed').length === 0;
  return {
    succeeded: succeeded && !isVoid,
    reason: isVoid ? 'NothingToRun' : succeeded ? 'Completed' : 'GroupsNotUp',
    message: sentences.filter(Boolean).join(' '),
    recoveryTimeSeconds,
  };
}
