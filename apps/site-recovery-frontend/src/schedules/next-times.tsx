import { List, ListItem } from '@patternfly/react-core';
import { nextRunTimes, timetableProblem, type Timetable } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { Detail } from '../components/status';
import { useNow } from '../components/time';

const COUNT = 3;

function inZone(time: Date, timeZone?: string): string {
  return time.toLocaleString(undefined, {
    timeZone,
    weekday: 'short',
    month: 'short',
    day: 'numeric',
    year: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
  });
}

/** The next times that a timetable is due: in its own time zone, and in the reader's where that differs. */
export function NextTimes({ timetable }: { timetable: Timetable }): ReactNode {
  const now = new Date(useNow(5000));
  if (timetableProblem(timetable)) return '–';
  return (
    <List isPlain aria-label="Next drills">
      {nextRunTimes(timetable, now, COUNT).map((time) => {
        const [there, here] = [inZone(time, timetable.timeZone), inZone(time)];
        return (
          <ListItem key={time.getTime()}>
            <time dateTime={time.toISOString()}>{there}</time>
            <Detail>{here !== there && `${here}, your time`}</Detail>
          </ListItem>
        );
      })}
    </List>
  );
}
