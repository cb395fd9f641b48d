import { isDeepStrictEqual } from 'node:util';
import { Annotations, ProtectionGroup } from '@site-recovery/api';
import type { AdmissionRequest, KubeObject, Mutation, ResourceType } from '@site-recovery/kube';
import { stampRequester } from '../webhooks/operations';

/** Longer than an API server takes from admitting a deletion to showing it on a watch. */
const DELETION_NOTE_MS = 15_000;
const MOST_NOTES = 10_000;

type AnyObject = KubeObject & { spec?: unknown };

/**
 * Checks no schema, since a webhook refuses what it cannot read. Nothing may keep an object from being deleted,
 * and a stamp comes before the API server's own validation, whose messages name the mend.
 */
export const ANY_OBJECT: ResourceType<AnyObject> = { ...ProtectionGroup, parse: (raw) => raw as AnyObject };

/** Stamps whoever changes a group's spec. Any other edit keeps the stamp, whatever it says itself. */
export function stampEditor(request: AdmissionRequest<AnyObject>): Mutation {
  const { object, oldObject } = request;
  if (!oldObject || !isDeepStrictEqual(object?.spec, oldObject.spec)) return stampRequester(request);
  const stamp = oldObject.metadata.annotations?.[Annotations.requestedBy];
  if (object?.metadata.annotations?.[Annotations.requestedBy] === stamp) return {};
  const value = { ...object?.metadata.annotations, [Annotations.requestedBy]: stamp };
  return { patch: [{ op: 'add', path: '/metadata/annotations', value }] };
}

/** Who has just asked to delete what. A deletion cannot be stamped, and may yet be refused. */
export class DeletionNotes {
  private notes: { uid?: string; user: string; at: number }[] = [];

  constructor(private readonly clock: () => number = () => performance.now()) {}

  note({ oldObject, userInfo, dryRun }: AdmissionRequest<KubeObject>): undefined {
    if (dryRun || !oldObject || oldObject.metadata.deletionTimestamp) return;
    const note = { uid: oldObject.metadata.uid, user: userInfo.username, at: this.clock() };
    this.notes = [...this.fresh().slice(-MOST_NOTES), note];
  }

  /** If several asked at once, there is no telling whose request it was. */
  userWhoDeleted({ metadata }: KubeObject): string | undefined {
    const users = this.fresh().flatMap(({ uid, user }) => (uid === metadata.uid ? user : []));
    return [...new Set(users)].join(' or ') || undefined;
  }

  private fresh(): DeletionNotes['notes'] {
    return this.notes.filter(({ at }) => this.clock() - at < DELETION_NOTE_MS);
  }
}
