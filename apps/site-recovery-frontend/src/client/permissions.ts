import type { RouterOutputs } from '@site-recovery/backend';
import { useQueries } from '@tanstack/react-query';
import { use } from 'react';
import { useConnected } from './api-provider';
import { useTRPC } from './trpc';
import { ZonesContext } from './zones';

export type Permission = keyof RouterOutputs['permissions']['get'];

const RECHECK_MS = 30_000;
const refusal = (action: string, role: 'operator' | 'admin'): string =>
  `You may not ${action}. That takes the site-recovery-${role} role.`;
const REFUSALS = {
  createFailover: refusal('start a failover in this zone', 'admin'),
  abortFailover: refusal('abort a failover in this zone', 'admin'),
  deleteFailover: refusal('delete a failover in this zone', 'admin'),
  protect: refusal('protect VMs in this zone', 'operator'),
  unprotect: refusal('unprotect VMs in this zone', 'operator'),
  editProtection: refusal('change a VM’s protection in this zone', 'operator'),
  createGroup: refusal('create a group in this zone', 'operator'),
  editGroup: refusal('edit a group in this zone', 'operator'),
  deleteGroup: refusal('delete a group in this zone', 'operator'),
  createDrill: refusal('start a drill in this zone', 'operator'),
  editDrill: refusal('abort or clean up a drill in this zone', 'operator'),
  deleteDrill: refusal('delete a drill in this zone', 'operator'),
  createPlan: refusal('create a recovery plan in this zone', 'operator'),
  editPlan: refusal('edit a recovery plan in this zone', 'operator'),
  deletePlan: refusal('delete a recovery plan in this zone', 'operator'),
  createRun: refusal('start a run in this zone', 'operator'),
  editRun: refusal('abort or clean up a run in this zone', 'operator'),
  deleteRun: refusal('delete a run in this zone', 'operator'),
  createHook: refusal('create a hook in this zone', 'admin'),
  editHook: refusal('edit a hook in this zone', 'admin'),
  deleteHook: refusal('delete a hook in this zone', 'admin'),
  createSchedule: refusal('create a drill schedule in this zone', 'operator'),
  editSchedule: refusal('edit a drill schedule in this zone', 'operator'),
  deleteSchedule: refusal('delete a drill schedule in this zone', 'operator'),
  createEvacuation: refusal('start an evacuation in this zone', 'admin'),
  editEvacuation: refusal('abort an evacuation in this zone', 'admin'),
  deleteEvacuation: refusal('delete an evacuation in this zone', 'admin'),
  createReseed: refusal('start a re-seed in this zone', 'admin'),
  editReseed: refusal('abort a re-seed in this zone', 'admin'),
  deleteReseed: refusal('delete a re-seed in this zone', 'admin'),
  createRebuild: refusal('start a rebuild in this zone', 'admin'),
  editRebuild: refusal('abort a rebuild in this zone', 'admin'),
  deleteRebuild: refusal('delete a rebuild in this zone', 'admin'),
  createVerification: refusal('start a verification in this zone', 'operator'),
  editVerification: refusal('abort a verification in this zone', 'operator'),
  deleteVerification: refusal('delete a verification in this zone', 'operator'),
  createDiscard: refusal('start a snapshot discard in this zone', 'admin'),
  editDiscard: refusal('abort a snapshot discard in this zone', 'admin'),
  deleteDiscard: refusal('delete a snapshot discard in this zone', 'admin'),
  createZone: refusal('create a zone', 'admin'),
  editZone: refusal('edit this zone', 'admin'),
  deleteZone: refusal('delete this zone', 'admin'),
  editSettings: refusal('change this zone’s settings', 'admin'),
};

/** Why the user cannot do something in one of these zones now, if they cannot. A courtesy: the API server decides. */
export function useRefusals(
  namespaces: string[],
): (namespace: string, permission: Permission) => string | undefined {
  const connected = useConnected();
  const trpc = useTRPC();
  const zones = [...new Set(namespaces)];
  const answers = useQueries({
    queries: zones.map((namespace) =>
      trpc.permissions.get.queryOptions({ namespace }, { refetchInterval: RECHECK_MS }),
    ),
  });
  return (namespace, permission) => {
    const { data, isError } = answers[zones.indexOf(namespace)] ?? {};
    if (!connected) return 'The console is not connected to its backend.';
    if (!data) return isError ? undefined : 'Checking your permissions.';
    return data[permission] ? undefined : REFUSALS[permission];
  };
}

export function useRefusal(namespace: string, permission: Permission): string | undefined {
  return useRefusals([namespace])(namespace, permission);
}

/** Why the user can do this in none of their zones, for an action that asks for the zone later. */
export function useRefusalInAnyZone(permission: Permission): string | undefined {
  const namespaces = use(ZonesContext).flatMap(({ metadata }) => metadata.namespace ?? []);
  const refusalIn = useRefusals(namespaces);
  const refusals = namespaces.map((namespace) => refusalIn(namespace, permission));
  return refusals.includes(undefined) ? undefined : refusals[0];
}
