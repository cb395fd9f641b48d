import { parseDuration } from '@site-recovery/api';

const UNITS = [
  ['h', 3600],
  ['m', 60],
  ['s', 1],
] as const;

/** Whole seconds as a form takes them: `1h30m`. */
export function durationText(seconds: number | undefined): string {
  let left = seconds ?? 0;
  return UNITS.map(([unit, size]) => {
    const count = Math.floor(left / size);
    left -= count * size;
    return count > 0 ? `${count}${unit}` : '';
  }).join('');
}

export function secondsOf(text: string): number | undefined {
  const milliseconds = parseDuration(text.replaceAll(' ', ''));
  return milliseconds === undefined ? undefined : Math.round(milliseconds / 1000);
}

/** What is wrong with a duration as typed, given its bounds in seconds. Nothing typed is fine. */
export function durationProblem(text: string, least: number, most: number): string | undefined {
  const seconds = secondsOf(text);
  if (text === '' || (seconds !== undefined && seconds >= least && seconds <= most)) return undefined;
  return `Write a time with its unit, such as 90s or 5m, from ${durationText(least)} to ${durationText(most)}.`;
}
