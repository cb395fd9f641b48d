// Admission only learns who asks. The record is made when the change shows on the watch, so a dry run or a
// refused request leaves none. Both replicas watch, so that none is missed while there is no leader.
import { setTimeout as sleep } from 'node:timers/promises';
import { Annotations } from '@site-recovery/api';
import {
  errorMessage,
  Event,
  isAlreadyExists,
  type Informer,
  type KubeObject,
  type Manager,
} from '@site-recovery/kube';
import type { Estate } from '../estate/estate';
import { now } from '../estate/text';
import { DeletionNotes } from './admission';
import { describeGroupChange, describeRequestChange, type Change } from './describe';

const COMPONENT = 'quorum-control-plane';
const MAX_MESSAGE_LENGTH = 1024;
/** The replica that did not admit a deletion gives the one that did this long to say who asked. */
const OTHER_REPLICA_MS = 3_000;

/** Returns where admission is to note deletions. */
export function addRequesterRecorder(manager: Manager, estate: Estate): DeletionNotes {
  const deletions = new DeletionNotes();

  const record = async (object: KubeObject, change: Change, user: string | undefined): Promise<void> => {
    // The manager's own request, which finishes an unprotect at a site that was lost.
    if (!user && object.metadata.name.startsWith('cleanup-sr-')) return;
    if (!user) await sleep(OTHER_REPLICA_MS, undefined, { ref: false });
    const { apiVersion, kind, metadata } = object;
    const { name, namespace, uid, generation } = metadata;
    const { reason, deed, isDeletion } = change;
    const message = `${user ?? 'An unknown user'} ${deed}.`;
    const log = manager.log.child({ reconciler: 'requesters', kind });
    try {
      await estate.client.create(Event, {
        // One name for one change, so that only one replica records it.
        metadata: { namespace, name: `${uid ?? ''}.${isDeletion ? 'deleted' : String(generation)}` },
        involvedObject: { apiVersion, kind, name, namespace, uid },
        type: 'Normal',
        reason,
        message: message.slice(0, MAX_MESSAGE_LENGTH),
        count: 1,
        firstTimestamp: now(),
        lastTimestamp: now(),
        source: { component: COMPONENT },
        reportingComponent: COMPONENT,
      });
    } catch (error) {
      if (isAlreadyExists(error)) return;
      log.warn({ reason, problem: errorMessage(error) }, 'Cannot record an Event');
    }
    log.info({ reason, user, object: name }, message);
  };

  const follow = <T extends KubeObject>(
    informer: Informer<T>,
    describe: (before: T | undefined, after: T | undefined) => Change | undefined,
  ): void => {
    informer.onChange((before, after) => {
      const change = informer.hasSynced ? describe(before, after) : undefined;
      const object = after ?? before;
      if (!change || !object) return;
      const stamp = object.metadata.annotations?.[Annotations.requestedBy];
      void record(object, change, change.isDeletion ? deletions.userWhoDeleted(object) : stamp);
    });
  };
  follow(estate.requests, describeRequestChange);
  follow(estate.groups, describeGroupChange);
  return deletions;
}
