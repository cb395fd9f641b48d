import { describe, expect, test } from 'vitest';
import { expired, obstacleTo, readClock, scheduleConditions } from './decide';

const at = (day, time = '03:00:00') => `2027-01-${String(day).padStart(2, '0')}T${time}.000Z`;
const nightly = (spec = {}, status = {}): any => ({
  spec: { schedule: '0 3 * * *', timeZone: 'UTC', suspend: false, ...spec },
  status: { timetable: '0 3 * * * (UTC)', nextScheduleTime: at(2), ...status },
});
const drill = (name, result?, more = {}): any => ({
  kind: 'TestFailover',
  name,
  result,
  cleaned: !!result,
  ...more,
});

describe('the clock', () => {
  const read = (schedule, now) => {
    const { due, nextScheduleTime } = readClock(schedule, new Date(now));
    return [due?.toISOString(), nextScheduleTime];
  };

  test('is due at its time and not before', () => {
    expect(read(nightly(), at(2, '02:59:59'))).toEqual([undefined, at(2)]);
    expect(read(nightly(), at(2))).toEqual([at(2), at(3)]);
  });

  test('owes one drill for a week of downtime', () => {
    expect(read(nightly(), at(9, '12:00:00'))).toEqual([at(9), at(10)]);
  });

  test('owes none while suspended, once resumed, or for a timetable that was replaced', () => {
    const now = at(9, '12:00:00');
    expect(read(nightly({ suspend: true }), now)).toEqual([undefined, undefined]);
    expect(read(nightly({}, { nextScheduleTime: undefined }), now)).toEqual([undefined, at(10)]);
    expect(read(nightly({ timeZone: 'Europe/Berlin' }), now)).toEqual([undefined, at(10, '02:00:00')]);
  });
});

test('a drill is left out while the last is not cleaned up, or when it is too late', () => {
  const why = (spec, drills, time) =>
    obstacleTo(nightly(spec), new Date(at(2)), drills, new Date(at(2, time)))?.reason;
  expect(why({}, [drill('a', 'Succeeded', { cleaned: false })], '03:00:00')).toBe('StillRunning');
  expect(why({}, [drill('a', 'Failed')], '23:00:00')).toBeUndefined();
  expect(why({ startingDeadlineSeconds: 60 }, [], '03:01:00')).toBeUndefined();
  expect(why({ startingDeadlineSeconds: 60 }, [], '03:01:01')).toBe('TooLate');
});

test('the history keeps its limit, a running drill, and the last success', () => {
  const drills = [
    drill('a'),
    drill('b', 'Failed'),
    drill('c', 'Failed'),
    drill('d', 'Succeeded'),
    drill('e', 'Succeeded'),
  ];
  expect(expired(drills, 1).map(({ name }) => name)).toEqual(['c', 'e']);
});

describe('the conditions', () => {
  const raised = (drills, status = {}, spec = {}) =>
    scheduleConditions(nightly(spec).spec, status, drills, undefined)
      .filter((condition) => condition.type !== 'Ready' && condition.status === 'True')
      .map(({ type }) => type);
  const missed = { time: at(2), reason: 'StillRunning', message: '' };

  test('keep a failure until a drill passes', () => {
    expect(raised([drill('b'), drill('a', 'Failed')])).toEqual(['DrillFailed']);
    expect(raised([drill('b', 'Aborted'), drill('a', 'Failed')])).toEqual(['DrillFailed', 'Overdue']);
    expect(raised([drill('b', 'Succeeded'), drill('a', 'Failed')])).toEqual([]);
  });

  test('call a drill that was left out overdue, until a later result makes up for it', () => {
    expect(raised([drill('a', 'Succeeded', { completedAt: at(1) })], { missed })).toEqual(['Overdue']);
    expect(raised([drill('a', 'Succeeded', { completedAt: at(3) })], { missed })).toEqual([]);
    expect(raised([], { missed }, { suspend: true })).toEqual([]);
  });
});
