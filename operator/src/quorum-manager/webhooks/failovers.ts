import { FailoverRequest, ProtectionGroup } from '@site-recovery/api';
import type { AdmissionRequest, Verdict } from '@site-recovery/kube';
import type { Estate } from '../estate/estate';
import { objectionTo } from '../failover/admission';
import { objectionToChange } from './operations';

export async function validateFailover(
  estate: Estate,
  { object, oldObject }: AdmissionRequest<FailoverRequest>,
): Promise<Verdict> {
  if (!oldObject) return { deny: object && (await objectionToNew(estate, object)) };
  return {
    deny: objectionToChange(object, oldObject, {
      noun: 'failover',
      instead: 'fail the group back',
      again: 'To move the group, create a new FailoverRequest.',
    }),
  };
}

/** Reads past the cache, which may lack a group or a failover that was applied a moment ago. */
async function objectionToNew(estate: Estate, failover: FailoverRequest): Promise<string | undefined> {
  const { client, namespace } = estate;
  const { name } = failover.spec.protectionGroupRef;
  const objection = objectionTo(estate, failover, await client.get(ProtectionGroup, { name, namespace }));
  if (objection?.reason !== 'AlreadyThere') return objection?.message;

  // By the time that its turn comes, a failover that is ahead of it may have moved the group.
  const others = await client.list(FailoverRequest, { namespace });
  const mayMove = others.some(({ spec, status, metadata }) => {
    const cacheIsBehind = estate.failovers.get({ metadata })?.status?.completedAt === undefined;
    return spec.protectionGroupRef.name === name && (!status?.completedAt || cacheIsBehind);
  });
  return mayMove ? undefined : objection.message;
}
