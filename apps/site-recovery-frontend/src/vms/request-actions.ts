// What can be done to one VM's protection besides beginning and ending it. Each is offered only where it applies.
import { Annotations, isRestartHeld, type ClusterId, type ProtectionRequest } from '@site-recovery/api';
import type { AppRouter } from '@site-recovery/backend';
import type { TRPCClient } from '@trpc/client';
import type { Permission } from '../client/permissions';
import { listOf } from '../components/format';

export interface RequestAction {
  title: string;
  permission: Permission;
  question: string;
  consequence: string;
  /** For what cannot be undone. */
  typeToConfirm?: string;
  perform: (client: TRPCClient<AppRouter>) => Promise<unknown>;
}

export function requestActions(
  request: ProtectionRequest,
  lostSites: { clusterID: ClusterId; name: string }[],
): RequestAction[] {
  const { metadata, spec, status } = request;
  const ref = { namespace: metadata.namespace ?? '', name: metadata.name };
  const vm = spec.virtualMachineRef.name;

  const actions: RequestAction[] = [];
  if (isRestartHeld(request)) {
    const sequel = metadata.deletionTimestamp ? 'It is then no longer protected.' : 'Its first sync follows.';
    actions.push({
      title: 'Restart now',
      permission: 'editProtection',
      question: `Restart ${vm} now?`,
      consequence: `It restarts once, without waiting for the time that was set. ${sequel}`,
      perform: (client) => client.protections.scheduleRestart.mutate(ref),
    });
  }
  if (metadata.deletionTimestamp) {
    const givenUp = metadata.annotations?.[Annotations.abandonSites]?.split(',') ?? [];
    const waysOut = lostSites
      .filter(({ clusterID }) => !givenUp.includes(clusterID))
      .map(({ clusterID, name }): RequestAction => ({
        title: `Give up ${name}`,
        permission: 'editProtection',
        question: `Finish unprotecting ${vm} without ${name}?`,
        consequence: `Do this only if ${name} is gone for good. ${
          clusterID === status?.activeCluster
            ? `${vm} lives there. If the other site has a copy that can boot, unprotecting waits until an unplanned failover has moved ${vm} to it.`
            : `The standby and the copy of ${vm} are left there, and are cleaned up if the site ever returns.`
        }`,
        typeToConfirm: name,
        perform: (client) => client.protections.abandonSite.mutate({ ...ref, site: clusterID }),
      }));
    return [...actions, ...waysOut];
  }

  if (status?.phase === 'Failed') {
    actions.push({
      title: 'Clear the failure',
      permission: 'unprotect',
      question: `Clear the failure of ${vm}?`,
      consequence:
        'This deletes the failed request, so that the VM can be protected again. It is not touched.',
      perform: (client) => client.protections.delete.mutate(ref),
    });
  }
  const disks = status?.unreplicated?.disks ?? [];
  const unasked = disks.some((disk) => !spec.includeDisks?.includes(disk));
  if (unasked || (disks.length > 0 && status?.including?.failure)) {
    actions.push({
      title: 'Replicate added disks',
      permission: 'editProtection',
      question: `Replicate the added disks of ${vm}?`,
      consequence: `A running VM restarts once to bring in ${listOf(disks)}. Its other disks are not copied again.`,
      perform: (client) => client.protections.includeDisks.mutate({ ...ref, disks }),
    });
  }
  return actions;
}
