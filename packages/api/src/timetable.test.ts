import { describe, expect, it } from 'vitest';
import { latestRunTime, nextRunTimes, timetableProblem } from './timetable';

const berlin = (schedule) => ({ schedule, timeZone: 'Europe/Berlin' });
const next = (schedule, after, count) =>
  nextRunTimes(berlin(schedule), new Date(after), count).map((time) => time.toISOString().slice(0, 16));

describe('a timetable', () => {
  it('is due right after the hour that spring skips', () => {
    expect(next('30 2 * * *', '2027-03-27T00:00Z', 3)).toEqual([
      '2027-03-27T01:30',
      '2027-03-28T01:00',
      '2027-03-29T00:30',
    ]);
  });

  it('is due once in the hour that autumn repeats', () => {
    expect(next('30 2,14 * * *', '2027-10-31T00:00Z', 2)).toEqual(['2027-10-31T00:30', '2027-10-31T13:30']);
    expect(next('30 2 * * *', '2027-10-31T01:10Z', 1)).toEqual(['2027-11-01T01:30']);
  });

  it.each([
    ['2027-01-10T01:59:59.999Z', '2027-01-03T02:00:00.000Z'],
    ['2027-01-10T02:00:00.000Z', '2027-01-10T02:00:00.000Z'],
    ['2027-01-13T12:00:00.500Z', '2027-01-10T02:00:00.000Z'],
  ])('at %s was last due at %s', (now, due) => {
    expect(latestRunTime(berlin('0 3 * * SUN'), new Date(now))?.toISOString()).toBe(due);
  });

  it.each(['0 3 * * SUN', '@weekly', ' */15 1-4 1,15 * * '])('takes %j', (schedule) => {
    expect(timetableProblem(berlin(schedule))).toBeUndefined();
  });

  it.each([
    ['* * * * * *', 'five fields'],
    ['2030-01-01T00:00:00', 'five fields'],
    ['61 * * * *', 'cannot be read'],
    ['@reboot', 'cannot be read'],
    ['0 0 30 2 *', 'never due'],
  ])('refuses %j', (schedule, why) => {
    expect(timetableProblem(berlin(schedule))).toEqual({
      field: 'schedule',
      message: expect.stringContaining(why),
    });
  });

  it.each(['Mars/Olympus', '+02:00'])('refuses the time zone %s', (timeZone) => {
    expect(timetableProblem({ schedule: '@daily', timeZone })?.field).toBe('timeZone');
  });
});
