import type { RouterInputs, RouterOutputs, WatchEvent } from '@site-recovery/backend';
import { notifyManager, skipToken, useQuery, useQueryClient } from '@tanstack/react-query';
import { useCallback, useEffect, useEffectEvent, useSyncExternalStore } from 'react';
import { useConnected } from './api-provider';
import { errorCode, errorMessage, useTRPC, useTRPCClient } from './trpc';
import { applyEvent, type Named } from './watch-events';

export interface Problem {
  forbidden: boolean;
  message: string;
}

/** With a problem, `items` is what was last seen; with neither, it is still loading. */
export interface Live<T> {
  items?: T[];
  problem?: Problem;
  /** `items` is from an earlier visit, and the new subscription has not answered yet. */
  fromEarlier?: boolean;
}

interface Observer<T> {
  onData: (event: WatchEvent<T>) => void;
  onError: (error: unknown) => void;
}

interface Subscription {
  unsubscribe: () => void;
}

const RESUBSCRIBE_MS = 3000;

/** The open subscriptions by key. Parts of a page that show the same objects share one. */
const shared = new Map<string, { users: number; stop: () => void }>();

function share(key: string, start: () => () => void): () => void {
  const entry = shared.get(key) ?? { users: 0, stop: start() };
  shared.set(key, entry);
  entry.users++;
  return () => {
    if (--entry.users > 0) return;
    shared.delete(key);
    entry.stop();
  };
}

/** Keeps a subscription's objects in the query cache, so that going back to a page shows them at once. */
function useLive<T extends Named>(key: string, subscribe: (observer: Observer<T>) => Subscription): Live<T> {
  const queryClient = useQueryClient();
  const trpc = useTRPC();
  const latest = useEffectEvent(() => subscribe);

  useEffect(
    () =>
      share(key, () => {
        // It may outlive this component, or this component's key.
        const start = latest();
        const update = (next: (live: Live<T>) => Live<T>): unknown =>
          queryClient.setQueryData<Live<T>>(['live', key], (live) => next(live ?? {}));
        let timer: ReturnType<typeof setTimeout> | undefined;
        const observer: Observer<T> = {
          onData: (event) => update(({ items = [] }) => ({ items: applyEvent(items, event) })),
          onError: (error) => {
            const code = errorCode(error);
            const problem = { forbidden: code === 'FORBIDDEN', message: errorMessage(error) };
            update(({ items }) => ({ items: problem.forbidden ? undefined : items, problem }));
            if (code === 'UNAUTHORIZED') void queryClient.invalidateQueries(trpc.session.get.queryFilter());
            if (code !== 'BAD_REQUEST')
              timer = setTimeout(() => (subscription = start(observer)), RESUBSCRIBE_MS);
          },
        };
        let subscription = start(observer);
        return () => {
          clearTimeout(timer);
          subscription.unsubscribe();
          update((live) => ({ ...live, fromEarlier: true }));
        };
      }),
    [key, queryClient, trpc],
  );

  // Unchanged objects are the same objects already, so comparing a thousand of them in depth is waste.
  return (
    useQuery<Live<T>>({ queryKey: ['live', key], queryFn: skipToken, structuralSharing: false }).data ?? {}
  );
}

/** Why something on the page has stopped being live, if anything has. */
export function useOutage(): string | undefined {
  const cache = useQueryClient().getQueryCache();
  const connected = useConnected();
  const staleReason = useSyncExternalStore(
    useCallback((notify: () => void) => cache.subscribe(notifyManager.batchCalls(notify)), [cache]),
    () =>
      cache
        .findAll({ queryKey: ['live'], predicate: (query) => query.getObserversCount() > 0 })
        .map(({ state }) => state.data as Live<unknown> | undefined)
        .find((live) => live?.items && live.problem)?.problem?.message,
  );
  return connected ? staleReason : 'The connection to the console’s backend is lost.';
}

type Watched = {
  [Name in keyof RouterInputs]: 'watch' extends keyof RouterInputs[Name] ? Name : never;
}[keyof RouterInputs];
type ScopeOf<Name extends Watched> = RouterInputs[Name]['watch'];
type ItemOf<Name extends Watched> =
  RouterOutputs[Name]['watch'] extends AsyncIterable<WatchEvent<infer T extends Named>> ? T : never;
type WatchRoutes = {
  [Name in Watched]: {
    watch: { subscribe: (scope: ScopeOf<Name>, observer: Observer<ItemOf<Name>>) => Subscription };
  };
};

/** The hook for one of the backend's `watch` routes. */
function liveHook<Name extends Watched>(name: Name): (scope: ScopeOf<Name>) => Live<ItemOf<Name>> {
  return function useRoute(scope) {
    const client: WatchRoutes = useTRPCClient();
    return useLive(`${name} ${JSON.stringify(scope)}`, (observer) =>
      client[name].watch.subscribe(scope, observer),
    );
  };
}

export const useLiveZones = liveHook('zones');
export const useLiveSites = liveHook('sites');
export const useLiveNodes = liveHook('nodes');
export const useLiveComponents = liveHook('components');
export const useLiveVms = liveHook('vms');
export const useLiveGroups = liveHook('groups');
export const useLiveProtections = liveHook('protections');
export const useLiveFailovers = liveHook('failovers');
export const useLiveDrills = liveHook('drills');
export const useLivePlans = liveHook('plans');
export const useLiveRuns = liveHook('runs');
export const useLiveHooks = liveHook('hooks');
export const useLiveSchedules = liveHook('schedules');
export const useLiveEvacuations = liveHook('evacuations');
export const useLiveReseeds = liveHook('reseeds');
export const useLiveRebuilds = liveHook('rebuilds');
export const useLiveVerifications = liveHook('verifications');
export const useLiveDiscards = liveHook('discards');
export const useLiveReplication = liveHook('replication');
export const useLiveRpoEvents = liveHook('rpoEvents');
export const useLiveEvents = liveHook('events');
