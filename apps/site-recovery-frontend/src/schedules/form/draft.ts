import { MAX_DRILL_HISTORY, timetableProblem, type DrillSchedule } from '@site-recovery/api';
import { durationProblem, durationText, secondsOf } from '../../components/form/durations';
import { wholeNumberProblem } from '../../components/form/numbers';

type Spec = DrillSchedule['spec'];

export interface ScheduleDraft extends Pick<
  Spec,
  'schedule' | 'timeZone' | 'timeout' | 'suspend' | 'protectionGroupRef' | 'planRef'
> {
  historyLimit: string;
  startingDeadline: string;
}

export function draftOf({ historyLimit, startingDeadlineSeconds, ...rest }: Spec): ScheduleDraft {
  return {
    ...rest,
    historyLimit: String(historyLimit),
    startingDeadline: durationText(startingDeadlineSeconds),
  };
}

export function blankDraft(preset: URLSearchParams): ScheduleDraft {
  const [plan, group] = [preset.get('plan'), preset.get('group')];
  return {
    ...(plan ? { planRef: { name: plan } } : group && { protectionGroupRef: { name: group } }),
    schedule: '0 3 * * SUN',
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    timeout: '30m',
    suspend: false,
    historyLimit: '10',
    startingDeadline: '',
  };
}

export function specOf({ historyLimit, startingDeadline, ...rest }: ScheduleDraft): Spec {
  return {
    ...rest,
    schedule: rest.schedule.trim(),
    historyLimit: Number(historyLimit),
    startingDeadlineSeconds: secondsOf(startingDeadline),
  };
}

export function problemsOf(
  draft: ScheduleDraft,
): Partial<Record<'subject' | keyof ScheduleDraft, string | undefined>> {
  const timetable = timetableProblem(draft);
  return {
    subject: (draft.planRef ?? draft.protectionGroupRef) ? undefined : 'Choose what to drill.',
    ...(timetable && { [timetable.field]: timetable.message }),
    historyLimit:
      draft.historyLimit === ''
        ? 'Say how many drills to keep.'
        : wholeNumberProblem(draft.historyLimit, 1, MAX_DRILL_HISTORY),
    startingDeadline: durationProblem(draft.startingDeadline, 10, 31 * 86_400),
  };
}
