import { vmKey, type VmRef } from '@site-recovery/api';
import { errorMessage, isConflict } from '@site-recovery/kube';
import pLimit from 'p-limit';
import { listed } from '../estate/text';
import { done, RETRY_CONFLICT_MS, RETRY_MS, waiting, type StepResult } from './step';

const VMS_AT_ONCE = 32;
/** A message may quote KubeVirt at any length, and 500 of them must fit in one object. */
const LONGEST_MESSAGE = 800;

/** What a member still waits for, or undefined once it is through the step. */
export type Wait = string | undefined;

/** Does each member's part of a step. One member's error holds up only that member. */
export async function forEachMember<Entry extends VmRef & { state: string; message?: string }>(
  entries: Entry[],
  work: (entry: Entry) => Wait | Promise<Wait>,
): Promise<StepResult> {
  let wakeInMs: number | undefined;
  const waits = await pLimit(VMS_AT_ONCE).map(entries, async (entry) => {
    let wait: Wait;
    try {
      wait = await work(entry);
    } catch (error) {
      const conflict = isConflict(error);
      wakeInMs = Math.min(wakeInMs ?? Infinity, conflict ? RETRY_CONFLICT_MS : RETRY_MS);
      wait = conflict ? (entry.message ?? 'being updated') : errorMessage(error);
    }
    if (entry.state !== 'Failed' && entry.state !== 'NotRecovered') entry.message = wait;
    if (entry.message && entry.message.length > LONGEST_MESSAGE)
      entry.message = `${entry.message.slice(0, LONGEST_MESSAGE - 1)}…`;
    return wait === undefined ? [] : [`${vmKey(entry)} (${wait})`];
  });
  const pending = waits.flat();
  return pending.length === 0 ? done : waiting(`Waiting for ${listed(pending)}.`, wakeInMs);
}

/** Entries by boot batch, lowest first. */
export function inBatches<Entry extends { bootBatch: number }>(entries: Entry[]): Entry[][] {
  const numbers = [...new Set(entries.map(({ bootBatch }) => bootBatch))].sort((a, b) => a - b);
  return numbers.map((number) => entries.filter(({ bootBatch }) => bootBatch === number));
}
