import { isDeepStrictEqual } from 'node:util';
import { Hook, HookAnnotations, MAX_HOOKS_PER_GROUP, parseDuration } from '@site-recovery/api';
import type { AdmissionRequest, Mutation, Verdict } from '@site-recovery/kube';
import type { Estate } from '../estate/estate';
import { authorOf } from '../hooks/rights';

const TIMEOUT_MS = { least: 1000, most: 3_600_000 };

/** Suspending a hook changes nothing that it does, and so lends it nobody's rights. */
function isRewritten(object: Hook, oldObject: Hook): boolean {
  return !isDeepStrictEqual({ ...object.spec, suspend: false }, { ...oldObject.spec, suspend: false });
}

/**
 * Whoever writes the spec, or the author's annotation, becomes the author. An admission policy that is there
 * before any zone refuses every other stamp.
 */
export function stampAuthor({ object, oldObject, userInfo }: AdmissionRequest<Hook>): Mutation {
  if (!object) return {};
  const { author, authorGroups } = HookAnnotations;
  const former = oldObject && authorOf(oldObject);
  const isKept = oldObject && !isRewritten(object, oldObject) && authorOf(object) === former;
  const stamp = isKept
    ? { [authorGroups]: oldObject.metadata.annotations?.[authorGroups] }
    : {
        [author]: userInfo.username,
        [authorGroups]: userInfo.groups.filter((group) => !group.includes('\n')).join('\n'),
      };
  const isTakenOver = !isKept && former !== undefined && former !== userInfo.username;
  return {
    patch: [
      { op: 'add', path: '/metadata/annotations', value: { ...object.metadata.annotations, ...stamp } },
    ],
    warnings: isTakenOver
      ? [`This hook now runs with your rights, in place of those of ${former}.`]
      : undefined,
  };
}

export async function validateHook(
  { client, namespace }: Estate,
  { object, oldObject }: AdmissionRequest<Hook>,
): Promise<Verdict> {
  if (!object || (oldObject && !isRewritten(object, oldObject))) return {};
  const { protectionGroupRef, timeout } = object.spec;
  const { name: group, namespace: elsewhere = namespace } = protectionGroupRef;
  if (elsewhere !== namespace) {
    return {
      deny: `spec.protectionGroupRef.namespace: one zone cannot act on another’s group. Set it to ${namespace}, or create the Hook in ${elsewhere}.`,
    };
  }
  const timeoutMs = parseDuration(timeout) ?? 0;
  if (timeoutMs < TIMEOUT_MS.least || timeoutMs > TIMEOUT_MS.most)
    return { deny: `spec.timeout: ${timeout} is not between 1s and 1h. Write a duration such as 5m.` };

  if (oldObject?.spec.protectionGroupRef.name === group) return {};
  // Past the cache, which may lack those that were applied a moment ago.
  const hooks = await client.list(Hook, { namespace });
  const isFull =
    hooks.filter(({ spec }) => spec.protectionGroupRef.name === group).length >= MAX_HOOKS_PER_GROUP;
  return {
    deny: isFull
      ? `spec.protectionGroupRef.name: ${group} has ${MAX_HOOKS_PER_GROUP} hooks, the most that a group may. Delete or merge some.`
      : undefined,
  };
}
