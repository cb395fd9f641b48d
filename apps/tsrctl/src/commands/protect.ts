import {
  isRestartHeld,
  objectName,
  ProtectionGroup,
  ProtectionRequest,
  vmKey,
  type VmRef,
} from '@site-recovery/api';
import { type Draft, errorMessage, fitName } from '@site-recovery/kube';
import { Command } from 'commander';
import { z } from 'zod';
import {
  action,
  examples,
  note,
  parseVm,
  repeatable,
  type Session,
  UsageError,
  type WaitFlags,
  waitOption,
} from '../cli';
import { parsedBy, restartTimeOption } from '../protection/options';
import { distinctVms, editMembers, followRequests, vmOf } from '../protection/requests';

interface Flags extends WaitFlags {
  group?: string;
  bootBatch?: number;
  from?: string;
  restartNotBefore?: string;
}

/** Everything that would be refused, so that a slip of the hand restarts none of the VMs. */
async function objections(
  session: Session,
  vms: VmRef[],
  existing: ProtectionRequest[],
  drafts: Draft<ProtectionRequest>[],
  group?: string,
): Promise<string[]> {
  const found = existing.flatMap((request) => {
    if (request.metadata.deletionTimestamp)
      return [`${vmOf(request)} is still being unprotected. Wait until that has finished.`];
    if (request.status?.phase !== 'Failed') return [];
    return [
      `Protecting ${vmOf(request)} failed earlier: ${request.status.message ?? ''} Mend that, and unprotect it first.`,
    ];
  });
  for (const draft of drafts) {
    await session.client
      .create(ProtectionRequest, draft, { dryRun: true })
      .catch((error: unknown) => found.push(errorMessage(error)));
  }
  const keys = new Set(vms.map(vmKey));
  for (const { metadata, spec } of group ? await session.list(ProtectionGroup) : []) {
    const taken = metadata.name === group ? [] : spec.virtualMachines.map(vmKey).filter((vm) => keys.has(vm));
    found.push(
      ...taken.map((vm) => `${vm} is already in the group ${metadata.name}. A VM is in one group at most.`),
    );
  }
  return [...new Set(found)];
}

async function protect(
  session: Session,
  named: VmRef[],
  { group, bootBatch, from, restartNotBefore, wait }: Flags,
): Promise<void> {
  if (bootBatch !== undefined && !group) throw new UsageError('--boot-batch needs --group.');
  const vms = distinctVms(named);
  const keys = new Set(vms.map(vmKey));
  // In a namespace with no zone, a request would be accepted and wait for ever.
  const { namespace } = (await session.zone()).metadata;
  const sourceCluster = from === undefined ? undefined : await session.site(from);
  const requests = (await session.list(ProtectionRequest)).filter((request) => keys.has(vmOf(request)));
  const fresh = vms.filter((vm) => !requests.some((request) => vmOf(request) === vmKey(vm)));
  // Named as the console names them.
  const drafts = fresh.map((vm) => ({
    metadata: { namespace, name: fitName(vmKey(vm)) },
    spec: { virtualMachineRef: vm, sourceCluster, restartNotBefore },
  }));
  const refusals = await objections(session, vms, requests, drafts, group);
  if (refusals.length > 0) throw new Error(['Nothing was changed.', ...refusals].join('\n'));
  if (requests.length > 0 && restartNotBefore) {
    note(
      `Warning: --restart-not-before does not change the requests that exist for ${requests.map(vmOf).join(', ')}.`,
    );
  }

  const when = restartNotBefore ? `, not before ${restartNotBefore}` : '';
  if (fresh.length > 0)
    await session.confirm(`Protect ${fresh.map(vmKey).join(', ')}? Each that runs restarts once${when}.`);
  for (const draft of drafts) requests.push(await session.client.create(ProtectionRequest, draft));
  if (group) {
    await editMembers(session, group, (members) => {
      const listed = new Set(members.map(vmKey));
      const all = [...members, ...vms.filter((vm) => !listed.has(vmKey(vm)))];
      return all.map((member) => (bootBatch && keys.has(vmKey(member)) ? { ...member, bootBatch } : member));
    });
  }
  if (!wait) {
    session.print(
      requests,
      requests.map((request) => `${vmOf(request)}: protectionrequest/${request.metadata.name}`).join('\n'),
    );
    return;
  }
  await report(session, requests);
}

async function report(session: Session, requests: ProtectionRequest[]): Promise<void> {
  const namespace = await session.namespace();
  const settled = await followRequests(session, requests, {
    doing: 'Protecting',
    isSettled: (request) =>
      !request || isRestartHeld(request) || ['Protected', 'Failed'].includes(request.status?.phase ?? ''),
    goesOn: `Protection goes on in the cluster.\n  Follow it: the same command\n  Undo it:   ${session.commandLine(namespace, 'unprotect', ...requests.map(vmOf))}`,
  });
  for (const request of settled) {
    for (const { message } of request.status?.warnings ?? []) note(`Warning: ${vmOf(request)}: ${message}`);
  }
  const done = settled.filter(({ status }) => status?.phase === 'Protected').length;
  const held = settled.filter((request) => isRestartHeld(request)).length;
  session.print(
    settled,
    `${done} of ${requests.length} protected${held > 0 ? `; ${held} NOT YET, until the held restart` : ''}.`,
  );
  const failures = requests.flatMap((request) => {
    const now = settled.find(({ metadata }) => metadata.uid === request.metadata.uid);
    if (!now) return [`${vmOf(request)}: its request was deleted.`];
    return now.status?.phase === 'Failed' ? [`${vmOf(request)}: ${now.status.message ?? 'it failed.'}`] : [];
  });
  if (failures.length > 0) throw new Error(failures.join('\n'));
}

export function protectCommand(): Command {
  return new Command('protect')
    .description('replicate VMs to the other site; each that runs restarts once')
    .argument('<vm...>', 'the VMs, as NAMESPACE/NAME', repeatable(parseVm))
    .option(
      '--group <name>',
      'add them to this group, which is made if need be',
      parsedBy(objectName, 'A name has lower-case letters, digits, hyphens and dots.'),
    )
    .option(
      '--boot-batch <number>',
      'their batch in it; lower batches start first',
      parsedBy(z.coerce.number().int().min(1).max(1000), 'Give a whole number from 1 to 1000.'),
    )
    .option('--from <site>', 'where they are, if both sites have a VM of that name')
    .addOption(restartTimeOption())
    .addOption(waitOption())
    .addHelpText(
      'after',
      examples({
        'Protect a database, and two VMs that start after it':
          'tsrctl protect shop/db --group shop\n  tsrctl protect shop/web-1 shop/web-2 --group shop --boot-batch 2',
        'Restart in a maintenance window': 'tsrctl protect shop/db --restart-not-before 2030-03-02T22:00:00Z',
      }),
    )
    .action(action(protect));
}
