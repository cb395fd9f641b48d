import type { OperationStatus } from '@site-recovery/api';
import type { Shown } from '../components/status';

export const PHASES = {
  Pending: { tone: 'waiting', text: 'Pending' },
  InProgress: { tone: 'busy', text: 'In progress' },
  Completed: { tone: 'good', text: 'Completed' },
  Failed: { tone: 'bad', text: 'Failed' },
  Aborted: { tone: 'undone', text: 'Aborted' },
} satisfies Record<string, Shown>;

/** An operation with the usual five phases. */
export interface Phased {
  spec: { abort: boolean };
  status?: OperationStatus & { phase?: keyof typeof PHASES };
}

export function isFinished({ status }: Phased): boolean {
  return status?.phase === 'Completed' || status?.phase === 'Failed' || status?.phase === 'Aborted';
}

export function showPhase(operation: Phased): Shown {
  if (operation.status?.undo && !isFinished(operation)) return { tone: 'busy', text: 'Rolling back' };
  return PHASES[operation.status?.phase ?? 'Pending'];
}
