import { FailoverRequest, IGNORABLE_CHECKS, ProtectionGroup, vmKey, zoneCluster } from '@site-recovery/api';
import { Command, InvalidArgumentError } from 'commander';
import {
  action,
  examples,
  note,
  type OperationView,
  parseSeconds,
  repeatable,
  runOperation,
  type Session,
  table,
  UsageError,
  type WaitFlags,
  waitOption,
} from '../cli';

interface Flags extends WaitFlags {
  to: string;
  unplanned?: boolean;
  acceptDataLoss?: boolean;
  ignoreCheck?: string[];
  drainTimeout?: number;
  batchBootTimeout?: number;
}

export const FAILOVER_VIEW: OperationView<FailoverRequest> = {
  details: ({ status }) => ({
    headers: ['VM', 'Batch', 'State', 'Message'],
    rows: (status?.vmStatuses ?? []).map((vm) => [vmKey(vm), `batch ${vm.bootBatch}`, vm.state, vm.message]),
  }),
  epilogue: ({ status }) => {
    const losses = (status?.vmStatuses ?? [])
      .filter(({ dataLost }) => dataLost)
      .map(
        (vm) =>
          `DATA MAY BE LOST: ${vmKey(vm)} may lack its writes since ${vm.dataLostSince ?? 'an unknown time'}.`,
      );
    const seconds = status?.recoveryTimeSeconds;
    return [...(seconds === undefined ? [] : [`Recovery time: ${seconds} s`]), ...losses].join('\n');
  },
};

function parseCheck(name: string): string {
  if (IGNORABLE_CHECKS.some((ignorable) => ignorable === name)) return name;
  throw new InvalidArgumentError(
    `Only ${IGNORABLE_CHECKS.join(', ')} can be ignored; a data-safety check never can.`,
  );
}

async function failOver(session: Session, name: string, flags: Flags): Promise<void> {
  const { unplanned, acceptDataLoss, wait } = flags;
  if (acceptDataLoss && !unplanned) {
    throw new UsageError(
      'A planned failover never loses data. Remove --accept-data-loss, or add --unplanned.',
    );
  }
  const targetCluster = await session.site(flags.to);
  const target = zoneCluster(await session.zone(), targetCluster).name;
  const group = await session.get(ProtectionGroup, name);

  // These are the checks for a move away from where the group is. The controller judges them again.
  const checks = group.status?.activeCluster === targetCluster ? [] : (group.status?.checks ?? []);
  const rows = checks
    .filter(({ result }) => result !== 'pass')
    .map((check) => [check.name, check.result, `${check.reason} ${check.remedy ?? ''}`]);
  if (rows.length > 0) note(table({ headers: ['Check', 'Result', 'Reason'], rows }));
  const { length } = group.spec.virtualMachines;
  const vms = `${name} (${length} ${length === 1 ? 'VM' : 'VMs'})`;
  if (acceptDataLoss) note('Warning: any write that has not reached that site will be missing there.');
  await session.confirm(
    unplanned
      ? `Start ${vms} at ${target}, without shutting it down first?`
      : `Shut down ${vms}, and start it at ${target}?`,
  );

  await runOperation(session, FailoverRequest, {
    subject: name,
    spec: {
      failoverType: unplanned ? 'unplanned' : 'planned',
      targetCluster,
      protectionGroupRef: { name },
      acceptDataLoss,
      ignoreChecks: flags.ignoreCheck,
      drainTimeoutSeconds: flags.drainTimeout,
      batchBootTimeoutSeconds: flags.batchBootTimeout,
    },
    wait,
    view: FAILOVER_VIEW,
  });
}

export function failoverCommand(): Command {
  return new Command('failover')
    .description('move a group to the other site, or back')
    .argument('<group>', 'the ProtectionGroup')
    .requiredOption('--to <site>', 'where it should run, by name or clusterID')
    .option('--unplanned', 'the active site is lost: do not wait for it')
    .option('--accept-data-loss', 'with --unplanned, use a copy that may lack acknowledged writes')
    .option(
      '--ignore-check <name>',
      `go on despite ${IGNORABLE_CHECKS.join(', ')}; repeatable`,
      repeatable(parseCheck),
    )
    .option('--drain-timeout <duration>', 'how long the VMs get to stop', parseSeconds)
    .option('--batch-boot-timeout <duration>', 'how long each boot batch gets to become ready', parseSeconds)
    .addOption(waitOption())
    .addHelpText(
      'after',
      examples({
        'Move a group while both sites are up': 'tsrctl failover production-pg --to cluster2',
        'Recover it after its site was lost': 'tsrctl failover production-pg --to cluster2 --unplanned',
      }),
    )
    .action(action(failOver));
}
