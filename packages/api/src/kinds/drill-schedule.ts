import { z } from 'zod';
import { commonStatus } from '../conditions';
import { DURATION_PATTERN } from '../duration';
import { cel, frozenFields, groupRef, timestamp } from '../fields';
import { defineKind, type ObjectOf } from '../kind';
import { planRef } from './recovery-plan';

export const MAX_DRILL_HISTORY = 100;

const spec = z
  .object({
    schedule: z
      .string()
      .min(1)
      .max(128)
      .describe('When, in cron’s five fields, such as `0 3 * * SUN`, or a name such as `@weekly`.'),
    timeZone: z
      .string()
      .min(1)
      .max(64)
      .default('UTC')
      .describe('The IANA time zone that `schedule` is read in, such as `Europe/Berlin`.'),
    protectionGroupRef: groupRef.optional().describe('The group to drill. Give this or `planRef`.'),
    planRef: planRef.optional().describe('The plan to drill.'),
    suspend: z.boolean().default(false).describe('Starts no drill. Times that pass are not made up for.'),
    startingDeadlineSeconds: z
      .int()
      .min(10)
      .max(2_678_400)
      .optional()
      .describe('How late a drill may start. Without it, one drill makes up for any downtime.'),
    historyLimit: z
      .int()
      .min(1)
      .max(MAX_DRILL_HISTORY)
      .default(10)
      .describe('How many finished drills are kept. The newest that succeeded is kept besides.'),
    timeout: z
      .string()
      .max(32)
      .regex(DURATION_PATTERN)
      .default('30m')
      .describe('How long each group’s drill gets to reach a result, as a Go duration.'),
  })
  .meta(
    cel(
      {
        rule: 'has(self.protectionGroupRef) != has(self.planRef)',
        message: 'Say what to drill with exactly one of protectionGroupRef and planRef.',
      },
      ...frozenFields(['protectionGroupRef', 'planRef'], 'Create another DrillSchedule.'),
    ),
  );

const drillResult = z.enum(['Succeeded', 'Failed', 'Aborted']);

const scheduledDrill = z.object({
  kind: z.enum(['TestFailover', 'PlanRun']).describe('Its kind.'),
  name: z.string().describe('Its name.'),
  createdAt: timestamp.describe('When it was made.'),
  completedAt: timestamp.optional().describe('When it reached its result.'),
  result: drillResult.optional().describe('Absent until then.'),
  message: z.string().optional().describe('How it ended.'),
});
export type ScheduledDrill = z.infer<typeof scheduledDrill>;

const status = z.object({
  ...commonStatus,
  timetable: z.string().optional().describe('The schedule and time zone that `nextScheduleTime` is from.'),
  nextScheduleTime: timestamp.optional().describe('When the next drill is due. Absent while suspended.'),
  lastScheduleTime: timestamp.optional().describe('When the newest drill was due.'),
  lastSuccessfulTime: timestamp.optional().describe('When a drill last succeeded.'),
  lastResult: drillResult.optional().describe('How the newest finished drill ended.'),
  active: z.string().optional().describe('The drill that is running or being cleaned up.'),
  missed: z
    .object({
      time: timestamp.describe('When it was due.'),
      reason: z.enum(['StillRunning', 'TooLate', 'Refused']).describe('Why, as one word.'),
      message: z.string().describe('Why, for a person.'),
    })
    .optional()
    .describe('The newest time at which no drill could start. Cleared when one starts.'),
  history: z.array(scheduledDrill).optional().describe('Its drills, newest first. Each has a report.'),
});
export type DrillScheduleStatus = z.infer<typeof status>;

export const DrillSchedule = defineKind({
  kind: 'DrillSchedule',
  plural: 'drillschedules',
  shortNames: ['dsched'],
  namespaced: true,
  category: 'entity',
  chart: 'quorum-control-plane',
  description: 'Drills a group or a plan at set times. Its conditions are Ready, DrillFailed and Overdue.',
  spec,
  status,
  columns: [
    { name: 'Schedule', jsonPath: '.spec.schedule' },
    { name: 'Time Zone', jsonPath: '.spec.timeZone' },
    { name: 'Group', jsonPath: '.spec.protectionGroupRef.name' },
    { name: 'Plan', jsonPath: '.spec.planRef.name' },
    { name: 'Suspend', jsonPath: '.spec.suspend', type: 'boolean' },
    { name: 'Last Result', jsonPath: '.status.lastResult' },
    { name: 'Next', jsonPath: '.status.nextScheduleTime' },
    { name: 'Active', jsonPath: '.status.active', wide: true },
  ],
});
export type DrillSchedule = ObjectOf<typeof DrillSchedule>;
