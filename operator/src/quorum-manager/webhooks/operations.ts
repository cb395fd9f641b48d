// The admission rules that every operation shares.
import {
  Annotations,
  PARENT_ANNOTATION,
  PARENT_LABEL,
  type CustomObject,
  type OperationStatus,
} from '@site-recovery/api';
import type { AdmissionRequest, KubeObject, Mutation } from '@site-recovery/kube';

type Operation = CustomObject<{ abort: boolean }, OperationStatus>;

/** Records who asked, over whatever the request says itself. A copy of a child operation is no child. */
export function stampRequester({ object, userInfo }: AdmissionRequest<KubeObject>): Mutation {
  const { [PARENT_ANNOTATION]: parent, ...annotations } = object?.metadata.annotations ?? {};
  const { [PARENT_LABEL]: parentUid, ...labels } = object?.metadata.labels ?? {};
  const value = { ...annotations, [Annotations.requestedBy]: userInfo.username };
  return {
    patch: [
      { op: 'add', path: '/metadata/annotations', value },
      { op: 'add', path: '/metadata/labels', value: labels },
    ],
  };
}

export function changedRequester(object: KubeObject, oldObject: KubeObject): string | undefined {
  const parent = ({ metadata }: KubeObject): string =>
    [metadata.labels?.[PARENT_LABEL], metadata.annotations?.[PARENT_ANNOTATION]].join();
  if (parent(object) !== parent(oldObject))
    return `metadata: ${PARENT_LABEL} and ${PARENT_ANNOTATION} record what made it and cannot be changed. Leave them as they are.`;
  const requester = ({ metadata }: KubeObject): string | undefined =>
    metadata.annotations?.[Annotations.requestedBy];
  return requester(object) === requester(oldObject)
    ? undefined
    : `metadata.annotations: ${Annotations.requestedBy} records who asked and cannot be changed. Leave it as it is.`;
}

interface Wording {
  /** Such as "failover". */
  noun: string;
  /** What to do in place of an abort that comes too late, such as "fail the group back". */
  instead: string;
  /** What to do once it has ended, as a sentence. */
  again: string;
}

/** Why an operation may not be changed to `object`, or deleted when there is none. */
export function objectionToChange(
  object: Operation | undefined,
  oldObject: Operation,
  { noun, instead, again }: Wording,
): string | undefined {
  const { committedAt, completedAt } = oldObject.status ?? {};
  const finishing = committedAt !== undefined && completedAt === undefined;
  const tooLate = `This ${noun} is past its point of no return. Let it finish, then ${instead}`;
  if (!object) return finishing ? `${tooLate} or delete it.` : undefined;

  const forgery = changedRequester(object, oldObject);
  if (forgery) return forgery;
  if (!object.spec.abort || oldObject.spec.abort) return undefined;
  if (completedAt) return `spec.abort: this ${noun} has already ended. ${again}`;
  return finishing ? `spec.abort: ${tooLate}.` : undefined;
}
