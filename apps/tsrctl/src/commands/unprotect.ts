import {
  Annotations,
  AWAITING_RELEASE,
  isRestartHeld,
  ProtectionGroup,
  ProtectionRequest,
  vmKey,
  type VmRef,
} from '@site-recovery/api';
import { isNotFound } from '@site-recovery/kube';
import { Command } from 'commander';
import {
  action,
  examples,
  note,
  parseVm,
  repeatable,
  type Session,
  type WaitFlags,
  waitOption,
} from '../cli';
import { restartTimeOption } from '../protection/options';
import { distinctVms, editMembers, followRequests, vmOf } from '../protection/requests';

interface Flags extends WaitFlags {
  abandonSite?: string;
  restartNotBefore?: string;
}

async function abandon(session: Session, request: ProtectionRequest, site: string): Promise<void> {
  const earlier = request.metadata.annotations?.[Annotations.abandonSites]?.split(',').filter(Boolean) ?? [];
  const annotations = { [Annotations.abandonSites]: [...new Set([...earlier, site])].join(',') };
  await session.client
    .patch(ProtectionRequest, request, { metadata: { annotations } })
    .catch((error: unknown) => {
      if (!isNotFound(error)) throw error;
    });
}

async function unprotect(
  session: Session,
  named: VmRef[],
  { abandonSite, restartNotBefore, wait }: Flags,
): Promise<void> {
  const vms = distinctVms(named).map(vmKey);
  const isNamed = (vm: VmRef): boolean => vms.includes(vmKey(vm));
  const lost = abandonSite === undefined ? undefined : await session.site(abandonSite);
  const requests = (await session.list(ProtectionRequest)).filter(({ spec }) =>
    isNamed(spec.virtualMachineRef),
  );
  const groups = (await session.list(ProtectionGroup)).filter(({ spec }) =>
    spec.virtualMachines.some(isNamed),
  );
  const known = new Set([
    ...requests.map(vmOf),
    ...groups.flatMap(({ spec }) => spec.virtualMachines.map(vmKey)),
  ]);
  const unknown = vms.filter((vm) => !known.has(vm));
  if (unknown.length > 0)
    throw new Error(
      `Nothing was changed. This zone does not protect ${unknown.join(', ')}. See \`tsrctl status --vms\`.`,
    );

  const groupNames = groups.map(({ metadata }) => metadata.name).join(', ');
  const losing = lost ? ` ${lost} is given up as lost for good.` : '';
  const when = restartNotBefore ? `, not before ${restartNotBefore}` : '';
  await session.confirm(
    `Unprotect ${vms.join(', ')}? Each that runs restarts once${when}, and its replica is deleted.${losing}`,
  );
  for (const request of requests) {
    if (restartNotBefore)
      await session.client.patch(ProtectionRequest, request, { spec: { restartNotBefore } });
    await session.client.delete(ProtectionRequest, request);
    // Only now: set earlier, the annotation would lie in wait for a later deletion.
    if (lost) await abandon(session, request, lost);
  }

  // A VM stays in its group until it is unprotected, since it may have to be failed over first.
  const later =
    groups.length > 0
      ? ` Run this command again to take the VMs out of ${groupNames}, which is not ready to fail over until then.`
      : '';
  const goesOn = `Unprotecting goes on in the cluster, and cannot be aborted.${later}`;
  if (!wait && requests.length > 0) {
    session.print({ unprotecting: vms }, vms.map((vm) => `${vm} is being unprotected`).join('\n'));
    note(goesOn);
    return;
  }
  // A VM that is off does not wait for the time, so the message has to name it.
  const isSettled = (request: ProtectionRequest | undefined): boolean =>
    !request ||
    (request.status?.step?.state === AWAITING_RELEASE &&
      isRestartHeld(request) &&
      request.status.message?.includes(request.spec.restartNotBefore ?? '') === true);
  const held =
    requests.length > 0
      ? await followRequests(session, requests, { doing: 'Unprotecting', isSettled, goesOn })
      : [];
  if (held.length > 0) {
    const unprotecting = held.map(vmOf);
    session.print(
      { unprotecting },
      `NOT YET unprotected, until the held restart: ${unprotecting.join(', ')}.`,
    );
    note(goesOn);
    return;
  }
  for (const { metadata } of groups)
    await editMembers(session, metadata.name, (members) => members.filter((vm) => !isNamed(vm)));
  session.print(
    { unprotected: vms },
    `${vms.length} unprotected${groups.length > 0 ? `, and taken out of ${groupNames}` : ''}.`,
  );
}

export function unprotectCommand(): Command {
  return new Command('unprotect')
    .description(
      'put VMs back on plain claims, and take them out of their group; each that runs restarts once',
    )
    .argument('<vm...>', 'the VMs, as NAMESPACE/NAME', repeatable(parseVm))
    .option('--abandon-site <site>', 'finish without a site that will not come back')
    .addOption(restartTimeOption())
    .addOption(waitOption())
    .addHelpText('after', examples({ 'Stop replicating a VM': 'tsrctl unprotect shop/db' }))
    .action(action(unprotect));
}
