import { z } from 'zod';
import { count, keyedBy, timestamp } from './fields';
import { findCondition } from './lookups';

const condition = z.object({
  type: z.string().max(316).describe('What the condition is about.'),
  status: z.enum(['True', 'False', 'Unknown']).describe('Whether it holds.'),
  reason: z.string().describe('Why, as one CamelCase word.'),
  message: z.string().describe('Why, for a person.'),
  lastTransitionTime: timestamp.describe('When `status` last changed.'),
  observedGeneration: count.optional().describe('The generation that this was computed from.'),
});
export type Condition = z.infer<typeof condition>;
export type ConditionUpdate = Pick<Condition, 'type' | 'status' | 'reason' | 'message'>;

/** The status fields that every kind has. */
export const commonStatus = {
  observedGeneration: count.optional().describe('The generation that this status describes.'),
  conditions: z
    .array(condition)
    .max(16)
    .meta(keyedBy('type'))
    .optional()
    .describe('Ready, Reconciling and Stalled follow kstatus.'),
};

export function conditionOf(type: string, holds: boolean, reason: string, message: string): ConditionUpdate {
  return { type, status: holds ? 'True' : 'False', reason, message };
}

/** Ready, and Reconciling or Stalled where one applies: kstatus wants those two absent otherwise. */
export function kstatus(
  state: 'Ready' | 'Reconciling' | 'Stalled',
  reason: string,
  message: string,
): ConditionUpdate[] {
  const ready = conditionOf('Ready', state === 'Ready', reason, message);
  return state === 'Ready' ? [ready] : [ready, conditionOf(state, true, reason, message)];
}

/** The next list of conditions. `lastTransitionTime` moves only with `status`, so "since when" stays true. */
export function stampConditions(
  object: { metadata: { generation?: number }; status?: { conditions?: Condition[] } },
  updates: ConditionUpdate[],
  now: Date,
): Condition[] {
  return updates.map((update) => {
    const previous = findCondition(object, update.type);
    return {
      ...update,
      lastTransitionTime:
        previous?.status === update.status ? previous.lastTransitionTime : now.toISOString(),
      observedGeneration: object.metadata.generation,
    };
  });
}
