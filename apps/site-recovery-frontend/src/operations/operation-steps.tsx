import { ProgressStep, ProgressStepper } from '@patternfly/react-core';
import { InProgressIcon } from '@patternfly/react-icons';
import { useId, type ReactNode } from 'react';
import { formatDuration, secondsBetween } from '../components/format';
import { Elapsed } from '../components/time';
import { stepTitle, type ShownStep } from './steps';

const VARIANTS = { done: 'success', failed: 'danger', 'under way': 'info', 'to come': 'pending' } as const;

function stateOf({ startedAt, completedAt, failed }: ShownStep): keyof typeof VARIANTS {
  if (failed) return 'failed';
  if (completedAt) return 'done';
  return startedAt ? 'under way' : 'to come';
}

function timeOf({ startedAt, completedAt }: ShownStep): ReactNode {
  if (!startedAt) return undefined;
  return completedAt ? formatDuration(secondsBetween(startedAt, completedAt)) : <Elapsed since={startedAt} />;
}

function Step({ step }: { step: ShownStep }): ReactNode {
  const id = useId();
  const state = stateOf(step);
  return (
    <ProgressStep
      id={id}
      titleId={`${id}-title`}
      variant={VARIANTS[state]}
      isCurrent={state === 'under way'}
      icon={state === 'under way' ? <InProgressIcon /> : undefined}
      aria-label={state}
      description={timeOf(step)}
    >
      {stepTitle(step.name)}
    </ProgressStep>
  );
}

export function OperationSteps({ steps }: { steps: ShownStep[] }): ReactNode {
  if (steps.length === 0) return 'It has taken no step.';
  return (
    <ProgressStepper isCenterAligned aria-label="Steps">
      {steps.map((step, index) => (
        <Step key={index} step={step} />
      ))}
    </ProgressStepper>
  );
}
