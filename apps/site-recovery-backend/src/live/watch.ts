import { namespaceName } from '@site-recovery/api';
import type { KubeObject } from '@site-recovery/kube';
import { TRPCError } from '@trpc/server';
import { z } from 'zod';
import type { Session } from '../auth/sessions';
import { REVIEW_LIFETIME_MS, type User } from '../auth/users';
import type { Context } from '../context';
import { fromKubernetes, notSignedIn, quorumUnreachable } from '../errors';
import type { Connection } from './connection';
import { follow, type WatchEvent } from './follow';
import type { Source } from './source';
import { until } from './until';

/** With a namespace, a user who may not read it is refused. Without, they get the zones that they may read. */
export const scope = z.strictObject({
  namespace: namespaceName.optional(),
  name: z.string().min(1).max(512).optional(),
});

interface WatchCall {
  ctx: Context & { session: Session; connection: Connection };
  input: z.infer<typeof scope>;
  signal: AbortSignal | undefined;
}

const RECONNECT_GRACE_MS = 3000;

/** A subscription is a list and a watch, so it takes both verbs. */
async function mayRead(user: User, resources: string[], namespace: string): Promise<boolean> {
  const verdicts = await Promise.all(
    resources.flatMap((resource) => ['list', 'watch'].map((verb) => user.may({ verb, resource, namespace }))),
  );
  return verdicts.every(Boolean);
}

/** Follows the objects in scope that the user may read. Access is reviewed before every batch, and when idle. */
export async function* watch<T extends KubeObject>(
  source: Source<T>,
  { ctx: { sessions, users, session, connection }, input: { namespace, name }, signal }: WatchCall,
  wanted: (object: T) => boolean = () => true,
): AsyncGenerator<WatchEvent<T>, void> {
  if (!signal) throw new Error('A subscription needs a signal that ends it.');
  const resources = source.guardedBy.map(({ type }) => type.plural);
  const selects = (object: T): boolean =>
    (namespace === undefined || object.metadata.namespace === namespace) &&
    (name === undefined || object.metadata.name === name) &&
    wanted(object);

  const read = async (): Promise<T[]> => {
    if (!sessions.isOpen(session)) throw notSignedIn();
    const user = users.of(await sessions.current(session));
    const userName = await user.name();
    if (namespace !== undefined && !(await mayRead(user, resources, namespace))) {
      const message = `${userName} may not list and watch ${resources.join(', ')} in ${namespace}. Ask for the site-recovery-viewer role there.`;
      throw new TRPCError({ code: 'FORBIDDEN', message });
    }
    // A cache that has stopped following the cluster must not pass for live.
    for (const guard of source.guardedBy) {
      if (!(await until(guard, () => guard.live, RECONNECT_GRACE_MS))) throw quorumUnreachable();
    }

    const objects = source.list().filter(selects);
    const zones = [...new Set(objects.map(({ metadata }) => metadata.namespace ?? ''))];
    const verdicts = await Promise.all(zones.map((zone) => mayRead(user, resources, zone)));
    const readable = new Set(zones.filter((_zone, index) => verdicts[index]));
    return objects.filter(({ metadata }) => readable.has(metadata.namespace ?? ''));
  };
  const onChange = (notify: () => void): (() => void) => {
    const subscriptions = [
      ...source.guardedBy.map((guard) => guard.onLiveChange(notify)),
      source.onChange(selects, notify),
    ];
    return () => subscriptions.forEach((unsubscribe) => unsubscribe());
  };

  const release = connection.admit(signal);
  try {
    const caughtUp = (): Promise<void> => connection.caughtUp(signal);
    yield* follow({ read, onChange, caughtUp, rereadMs: REVIEW_LIFETIME_MS }, signal);
  } catch (error) {
    throw fromKubernetes(error) ?? error;
  } finally {
    release();
  }
}
