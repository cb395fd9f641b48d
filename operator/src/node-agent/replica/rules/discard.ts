import { remember, type Rule } from '../view';

/** The fallback is a torn copy's only way back, so no order removes it. */
export const discardSnapshots: Rule = ({ memory: { intent, snapshots, fallback, litter } }) => {
  const names = snapshots
    .map(({ name }) => name)
    .filter((name) => name !== fallback && intent.spec.discardSnapshots?.includes(name));
  if (names.length === 0) return undefined;
  return remember(`${names.join(', ')} is discarded`, {
    snapshots: snapshots.filter(({ name }) => !names.includes(name)),
    litter: [...litter, ...names],
  });
};
