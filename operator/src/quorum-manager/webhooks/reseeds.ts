import { resolveCluster, type ReplicaReseed, type SiteRebuild } from '@site-recovery/api';
import type { AdmissionRequest, Verdict } from '@site-recovery/kube';
import type { Estate } from '../estate/estate';
import { objectionTo, unknownCluster } from '../reseed/admission';
import { objectionToChange } from './operations';

export function validateReseed(
  estate: Estate,
  { object, oldObject }: AdmissionRequest<ReplicaReseed>,
): Verdict {
  if (!oldObject) return { deny: object && objectionTo(estate, object)?.message };
  return {
    deny: objectionToChange(object, oldObject, {
      noun: 're-seed',
      instead: 'create another ReplicaReseed (which can also take over now)',
      again: 'To move the copy, create a new ReplicaReseed.',
    }),
  };
}

/** The zone may not have seen a Secret that was applied a moment ago, so the controller judges the rest. */
export function validateRebuild(
  estate: Estate,
  { object, oldObject }: AdmissionRequest<SiteRebuild>,
): Verdict {
  if (!oldObject) {
    const name = object?.spec.cluster ?? '';
    return { deny: resolveCluster(estate.zone, name) ? undefined : unknownCluster(estate, name).message };
  }
  return {
    deny: objectionToChange(object, oldObject, {
      noun: 'rebuild',
      instead: 'create another SiteRebuild (which can also take over now)',
      again: 'To try again, create a new SiteRebuild.',
    }),
  };
}
