import { describeSize, ReplicaVerification, type VmRef } from '@site-recovery/api';
import { Command } from 'commander';
import { action, examples, parseVm, runOperation, waitOption, type Table, type WaitFlags } from '../cli';

interface Flags extends WaitFlags {
  reportOnly: boolean;
  onlyKnownDifferences: boolean;
}

function disks({ status }: ReplicaVerification): Table {
  return {
    headers: ['Disk', 'Compared', 'Of', 'Differing'],
    rows: (status?.disks ?? []).map(({ name, comparedBytes, totalBytes, differingBytes }) => [
      name,
      ...[comparedBytes, totalBytes, differingBytes].map(describeSize),
    ]),
  };
}

export function verifyCommand(): Command {
  return new Command('verify')
    .description('compare a VM’s two copies while it runs, and repair the standby’s from the active site')
    .argument('<vm>', 'the VM, as NAMESPACE/NAME', parseVm)
    .option('--report-only', 'repair nothing; a VM whose copies differ stays Degraded', false)
    .option('--only-known-differences', 'compare only the parts that differed before', false)
    .addOption(waitOption())
    .addHelpText(
      'after',
      examples({
        'Compare, and repair what differs': 'tsrctl verify shop/orders-db',
        'Look first': 'tsrctl verify shop/orders-db --report-only',
        'Then repair what that found': 'tsrctl verify shop/orders-db --only-known-differences',
      }),
    )
    .action(
      action(async (session, vm: VmRef, { reportOnly, onlyKnownDifferences, wait }: Flags) => {
        await runOperation(session, ReplicaVerification, {
          subject: vm.name,
          spec: { virtualMachineRef: vm, reportOnly, onlyKnownDifferences },
          wait,
          view: {
            details: disks,
            succeeded: ({ status }) => status?.phase === 'Completed',
          },
        });
      }),
    );
}
