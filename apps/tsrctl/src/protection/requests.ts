import { MAX_GROUP_SIZE, ProtectionGroup, ProtectionRequest, vmKey, type VmRef } from '@site-recovery/api';
import { isAlreadyExists, isConflict } from '@site-recovery/kube';
import { type Session, UsageError } from '../cli';
import { follow } from '../cli/follow';

const MAX_EDIT_ATTEMPTS = 5;

type Members = (VmRef & { bootBatch?: number })[];

export function vmOf({ spec }: ProtectionRequest): string {
  return vmKey(spec.virtualMachineRef);
}

export function distinctVms(vms: VmRef[]): VmRef[] {
  const distinct = [...new Map(vms.map((vm) => [vmKey(vm), vm])).values()];
  if (distinct.length > MAX_GROUP_SIZE) throw new UsageError(`Name at most ${MAX_GROUP_SIZE} VMs at a time.`);
  return distinct;
}

/** Changes a group's members without undoing anyone else's change. It makes the group if it has to. */
export async function editMembers(
  session: Session,
  name: string,
  edit: (members: Members) => Members,
): Promise<void> {
  const { client } = session;
  const metadata = { namespace: await session.namespace(), name };
  for (let attempt = 1; ; attempt++) {
    const group = await client.get(ProtectionGroup, metadata);
    const spec = { virtualMachines: edit(group?.spec.virtualMachines ?? []) };
    try {
      if (group)
        await client.patch(
          ProtectionGroup,
          group,
          { spec },
          { resourceVersion: group.metadata.resourceVersion },
        );
      else if (spec.virtualMachines.length > 0) await client.create(ProtectionGroup, { metadata, spec });
      return;
    } catch (error) {
      if (attempt === MAX_EDIT_ATTEMPTS || !(isConflict(error) || isAlreadyExists(error))) throw error;
    }
  }
}

interface Goal {
  /** Such as "Protecting". */
  doing: string;
  /** Gets undefined for a request that has gone. */
  isSettled: (request: ProtectionRequest | undefined) => boolean;
  goesOn: string;
}

/** Follows requests until all have settled, and gives those that still exist. */
export async function followRequests(
  session: Session,
  requests: ProtectionRequest[],
  { doing, isSettled, goesOn }: Goal,
): Promise<ProtectionRequest[]> {
  const current = (all: ProtectionRequest[]): (ProtectionRequest | undefined)[] => {
    const byUid = new Map(all.map((request) => [request.metadata.uid, request]));
    return requests.map(({ metadata }) => byUid.get(metadata.uid));
  };
  const last = await follow(session, {
    type: ProtectionRequest,
    selection: { namespace: await session.namespace() },
    frame: (all) => {
      const now = current(all);
      const rows = requests.map((request, index) => {
        const { metadata, status } = now[index] ?? {};
        const state = metadata?.deletionTimestamp
          ? (status?.step?.state ?? 'Deleting')
          : (status?.phase ?? 'Pending');
        const synced = state === 'Syncing' ? ` ${status?.syncPercent ?? 0}%` : '';
        return [vmOf(request), metadata ? state + synced : 'Unprotected', status?.message];
      });
      return {
        headline: `${doing}: ${now.filter(isSettled).length} of ${requests.length} done`,
        details: { headers: ['VM', 'State', 'Message'], rows },
      };
    },
    isOver: (all) => current(all).every(isSettled),
    goesOn,
  });
  return current(last).filter((request) => request !== undefined);
}
