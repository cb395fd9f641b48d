import type { ObjectMeta } from '@site-recovery/api';
import { useSearchParams } from 'next/navigation';

type Ref = Pick<ObjectMeta, 'namespace' | 'name'>;
/** A list makes the key repeat; undefined or an empty value removes it. */
export type Params = Record<string, string | string[] | undefined>;

export function changeParams(params: URLSearchParams, changes: Params): URLSearchParams {
  const changed = new URLSearchParams(params);
  for (const [key, values = []] of Object.entries(changes)) {
    changed.delete(key);
    for (const value of [values].flat()) if (value) changed.append(key, value);
  }
  return changed;
}

/** A page with part of its state chosen, such as a table's filter. */
export function withParams(address: string, params: Params): string {
  const [path, search] = address.split('?');
  return `${path}?${changeParams(new URLSearchParams(search), params).toString()}`;
}

const about = (path: string, { namespace, name }: Ref): string => withParams(path, { namespace, name });

const OPERATION_PAGES: Partial<Record<string, string>> = {
  FailoverRequest: '/operations/failover',
  TestFailover: '/drills/details',
  PlanRun: '/operations/run',
};

/** A static export has no dynamic routes, so objects are named in search parameters. */
export const routes = {
  overview: '/',
  zones: '/zones',
  zone: (ref: Ref) => about('/zones/details', ref),
  node: (namespace: string | undefined, site: string, node: string) =>
    about('/zones/node', { namespace, name: `${site}/${node}` }),
  newZone: '/zones/new',
  vms: '/vms',
  /** `namespace` is the zone's, and `name` the VM's `namespace/name`. */
  vm: (ref: Ref) => about('/vms/details', ref),
  protectVms: '/vms?action=protect',
  groups: '/groups',
  group: (ref: Ref) => about('/groups/details', ref),
  newGroup: '/groups/new',
  editGroup: (ref: Ref) => about('/groups/edit', ref),
  failOver: (ref: Ref) => withParams(about('/groups/details', ref), { action: 'fail-over' }),
  startDrill: (ref: Ref) => withParams(about('/groups/details', ref), { action: 'drill' }),
  operations: '/operations',
  failover: (ref: Ref) => about('/operations/failover', ref),
  /** The page of an operation of any kind. */
  operation: (kind: string, ref: Ref) =>
    about(OPERATION_PAGES[kind] ?? withParams('/operations/details', { kind }), ref),
  plans: '/plans',
  plan: (ref: Ref) => about('/plans/details', ref),
  newPlan: '/plans/new',
  editPlan: (ref: Ref) => about('/plans/edit', ref),
  hooks: '/hooks',
  hook: (ref: Ref) => about('/hooks/details', ref),
  newHook: '/hooks/new',
  editHook: (ref: Ref) => about('/hooks/edit', ref),
  schedules: '/schedules',
  schedule: (ref: Ref) => about('/schedules/details', ref),
  newSchedule: '/schedules/new',
  editSchedule: (ref: Ref) => about('/schedules/edit', ref),
  drills: '/drills',
  drill: (ref: Ref) => about('/drills/details', ref),
  rpo: '/rpo',
};

/** The object that the address names, if it names one. */
export function useObjectRef(): Required<Ref> | undefined {
  const params = useSearchParams();
  const namespace = params.get('namespace');
  const name = params.get('name');
  return namespace && name ? { namespace, name } : undefined;
}

/** Keeps a page's state in its address. `push` makes a step that Back undoes. */
export function setSearchParams(changes: Params, mode: 'push' | 'replace' = 'replace'): void {
  const url = new URL(location.href);
  url.search = changeParams(url.searchParams, changes).toString();
  history[mode === 'push' ? 'pushState' : 'replaceState'](null, '', url);
}

/** A dialog that has an address, `?action=<name>`: a link opens it and Back closes it. */
export function useAction(name: string): { isOpen: boolean; open: () => void; close: () => void } {
  return {
    isOpen: useSearchParams().get('action') === name,
    open: () => setSearchParams({ action: name }, 'push'),
    close: () => setSearchParams({ action: undefined }),
  };
}
