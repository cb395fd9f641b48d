import {
  describeSize,
  mayBeOnlyCopy,
  objectionToDiscard,
  ProtectionRequest,
  SnapshotDiscard,
  vmKey,
  zoneCluster,
  type ListedSnapshot,
  type VmRef,
} from '@site-recovery/api';
import { Command } from 'commander';
import {
  action,
  age,
  examples,
  Failure,
  parseVm,
  runOperation,
  table,
  waitOption,
  type Session,
  type WaitFlags,
} from '../cli';

type Kept = ListedSnapshot & { virtualMachineRef: VmRef };

async function keptSnapshots(session: Session, vm?: VmRef): Promise<Kept[]> {
  const requests = (await session.list(ProtectionRequest)).filter(
    ({ spec }) => !vm || vmKey(spec.virtualMachineRef) === vmKey(vm),
  );
  if (vm && requests.length === 0)
    throw new Failure(`${vmKey(vm)} has no ProtectionRequest in this zone. Check its name and namespace.`);
  return requests.flatMap(({ spec: { virtualMachineRef }, status }) =>
    (status?.keptSnapshots ?? []).map((snapshot) => ({ ...snapshot, virtualMachineRef })),
  );
}

async function list(session: Session, vm?: VmRef): Promise<void> {
  const [zone, kept] = await Promise.all([session.zone(), keptSnapshots(session, vm)]);
  const rows = kept.map(
    ({ name, virtualMachineRef, cluster, node, purpose, sizeBytes, inUse, createdAt }) => [
      name,
      vmKey(virtualMachineRef),
      zoneCluster(zone, cluster).name,
      node,
      purpose,
      describeSize(sizeBytes),
      inUse ? 'yes' : 'no',
      age(createdAt),
    ],
  );
  const headers = ['Name', 'VM', 'Site', 'Node', 'Purpose', 'Size', 'In use', 'Age'];
  session.print(kept, rows.length > 0 ? table({ headers, rows }) : 'No snapshots are kept.');
}

async function discard(
  session: Session,
  name: string,
  { acceptDataLoss, wait }: WaitFlags & { acceptDataLoss: boolean },
): Promise<void> {
  const snapshot = (await keptSnapshots(session)).find((kept) => kept.name === name);
  if (!snapshot) throw new Failure(`This zone keeps no snapshot ${name}. See: tsrctl snapshots list`);
  const objection = objectionToDiscard(snapshot, acceptDataLoss);
  if (objection) throw new Failure(objection.replace('set acceptDataLoss', 'add --accept-data-loss'));

  const { virtualMachineRef, purpose, createdAt } = snapshot;
  const stakes = mayBeOnlyCopy({ purpose }) ? ' It is the only copy of some of that VM’s data.' : '';
  await session.confirm(
    `${name} holds ${vmKey(virtualMachineRef)} as of ${createdAt}.${stakes} Discard it for good?`,
  );
  await runOperation(session, SnapshotDiscard, {
    subject: virtualMachineRef.name,
    spec: { virtualMachineRef, snapshotName: name, acceptDataLoss },
    wait,
  });
}

export function snapshotsCommand(): Command {
  const command = new Command('snapshots')
    .description('list and discard the snapshots kept of divergent data, and from before a resync')
    .addHelpText(
      'after',
      examples({
        'List those of the whole zone': 'tsrctl snapshots list',
        'Give up divergent data': 'tsrctl snapshots discard sr-0123456789abcdef-s1a2b3c4d --accept-data-loss',
      }),
    );
  command
    .command('list')
    .description('list the kept snapshots, with their size and age')
    .argument('[vm]', 'only this VM’s, as NAMESPACE/NAME', parseVm)
    .action(action(list));
  command
    .command('discard')
    .description('remove a kept snapshot for good')
    .argument('<name>', 'the snapshot, as listed')
    .option(
      '--accept-data-loss',
      'give up what a Diverged or BeforeRepair snapshot is the only copy of',
      false,
    )
    .addOption(waitOption())
    .action(action(discard));
  return command;
}
