import { otherCluster, ProtectionRequest, ReplicaReseed, vmKey, type VmRef } from '@site-recovery/api';
import { Command } from 'commander';
import {
  action,
  examples,
  note,
  parseVm,
  runOperation,
  waitOption,
  type Session,
  type WaitFlags,
} from '../cli';

interface Flags extends WaitFlags {
  cluster?: string;
  node?: string;
  acceptDataLoss?: boolean;
}

async function reseed(
  session: Session,
  vm: VmRef,
  { cluster, node, acceptDataLoss, wait }: Flags,
): Promise<void> {
  const name = vmKey(vm);
  const record = (await session.list(ProtectionRequest)).find(
    ({ spec, status }) => vmKey(spec.virtualMachineRef) === name && status?.witness,
  )?.status?.witness;
  if (!record) throw new Error(`${name} is not protected, so it has no copy to replace.`);
  const site = cluster === undefined ? otherCluster(record.owner) : await session.site(cluster);

  if (record.reseeding)
    note(`${name} is being re-seeded already. This takes over, and the sync begins again.`);
  await session.confirm(
    `Replace the copy of ${name} at ${site}? Until the new one has synced, it cannot fail over without loss.`,
  );
  await runOperation(session, ReplicaReseed, {
    subject: vm.name,
    spec: { virtualMachineRef: vm, cluster: site, nodeName: node, acceptDataLoss },
    wait,
    view: {
      details: ({ status }) => ({
        headers: ['VM', 'FROM', 'TO', 'SYNCED'],
        rows: [[name, status?.previousNode ?? '', status?.nodeName ?? '', `${status?.syncPercent ?? 0}%`]],
      }),
    },
  });
}

export function reseedCommand(): Command {
  return new Command('reseed')
    .description('replace a VM’s standby copy with a new one, while the VM keeps running')
    .argument('<vm>', 'the VM, as NAMESPACE/NAME')
    .option('--node <node>', 'the node for the new copy (default: another that fits, or else the same)')
    .option('--cluster <site>', 'the site of the copy; refused unless it is the standby site')
    .option('--accept-data-loss', 'give up a usable copy even while its link is down, or on its own node')
    .addOption(waitOption())
    .addHelpText(
      'after',
      examples({
        'Move a copy off a dead node': 'tsrctl reseed shop/orders-db',
        'Fill a node again after its disk was replaced':
          'tsrctl reseed shop/orders-db --node worker-2 --accept-data-loss',
      }),
    )
    .action(action((session, vm: string, flags: Flags) => reseed(session, parseVm(vm), flags)));
}
