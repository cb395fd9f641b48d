import {
  type DrainPreview,
  NodeEvacuation,
  type NodeRef,
  nodesInUse,
  otherCluster,
  previewDrain,
  ProtectionGroup,
  ProtectionRequest,
  TestFailover,
  vmKey,
  zoneCluster,
  type ZoneObjects,
} from '@site-recovery/api';
import { Command } from 'commander';
import {
  action,
  examples,
  Failure,
  note,
  type OperationView,
  parseSeconds,
  runOperation,
  type Session,
  table,
  UsageError,
  type WaitFlags,
  waitOption,
} from '../cli';
import { checkEncryption } from '../doctor/encryption';

const SITE_HELP = 'the node’s site, by name or clusterID; found if the node holds a replica';

interface EvacuateFlags extends WaitFlags {
  site?: string;
  leaveUngrouped?: boolean;
  bootTimeout?: number;
  stopTimeout?: number;
}

export const EVACUATION_VIEW: OperationView<NodeEvacuation> = {
  details: ({ status }) => ({
    headers: ['Group', 'State', 'Failover', 'Message'],
    rows: (status?.groups ?? []).map((group) => [
      group.name,
      group.state,
      group.failoverRequest,
      group.message,
    ]),
  }),
};

async function readZone(session: Session): Promise<ZoneObjects> {
  const [requests, groups, drills] = await Promise.all([
    session.list(ProtectionRequest),
    session.list(ProtectionGroup),
    session.list(TestFailover),
  ]);
  return { requests, groups, drills };
}

async function findNode(
  session: Session,
  zone: ZoneObjects,
  nodeName: string,
  site?: string,
): Promise<NodeRef> {
  if (site !== undefined) return { cluster: await session.site(site), nodeName };
  const [node, twin] = nodesInUse(zone.requests).filter((it) => it.nodeName === nodeName);
  if (twin) throw new UsageError(`Both sites have a node ${nodeName}. Choose one with --site.`);
  if (!node)
    throw new Failure(`No node named ${nodeName} holds a replica of this zone. See \`tsrctl nodes\`.`);
  return node;
}

function describeMoves({ groups, ungrouped }: DrainPreview, target: string): string[] {
  const moves = groups.flatMap(({ name, here, elsewhere, obstacles }) => [
    `  ${name} moves to ${target}, and its VMs restart: ${[...here, ...elsewhere].map(vmKey).join(', ')}`,
    ...obstacles.map((obstacle) => `    It cannot yet: ${obstacle}`),
  ]);
  const stays = ungrouped.map((vm) => `  ${vmKey(vm)} is in no group, so it cannot be moved`);
  return moves.length + stays.length > 0 ? ['An evacuation:', ...moves, ...stays] : [];
}

function describeNode(preview: DrainPreview, site: string, target: string): string {
  const { nodeName, state, summary, vms, warnings } = preview;
  const rows = vms.map((vm) => [
    vmKey(vm),
    vm.role,
    vm.group,
    vm.peerNode,
    vm.drain?.message ?? vm.explanation,
  ]);
  return [
    `${nodeName} at ${site}: ${state}. ${summary}`,
    rows.length > 0 ? table({ headers: ['VM', 'Role', 'Group', 'Other copy', 'In a drain'], rows }) : '',
    describeMoves(preview, target).join('\n'),
    warnings.map((warning) => `Warning: ${warning}`).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

async function showNodes(
  session: Session,
  nodeName: string | undefined,
  { site }: { site?: string },
): Promise<void> {
  const [zone, objects] = await Promise.all([session.zone(), readZone(session)]);
  for (const { result, message } of checkEncryption(zone)) if (result !== 'pass') note(message);
  if (nodeName !== undefined) {
    const node = await findNode(session, objects, nodeName, site);
    const preview = previewDrain(node, objects);
    const target = zoneCluster(zone, otherCluster(node.cluster)).name;
    session.print(preview, describeNode(preview, zoneCluster(zone, node.cluster).name, target));
    return;
  }
  const only = site === undefined ? undefined : await session.site(site);
  const previews = nodesInUse(objects.requests)
    .filter(({ cluster }) => !only || cluster === only)
    .map((node) => previewDrain(node, objects));
  const rows = previews.map(({ cluster, nodeName, state, vms, summary }) => {
    const active = vms.filter(({ role }) => role === 'Active').length;
    return [zoneCluster(zone, cluster).name, nodeName, state, active, vms.length - active, summary];
  });
  const headers = ['Site', 'Node', 'State', 'Active', 'Standby', 'Drain'];
  session.print(
    previews,
    rows.length > 0 ? table({ headers, rows }) : 'No node holds a replica of this zone.',
  );
}

async function evacuate(session: Session, nodeName: string, flags: EvacuateFlags): Promise<void> {
  const [zone, objects] = await Promise.all([session.zone(), readZone(session)]);
  const node = await findNode(session, objects, nodeName, flags.site);
  const preview = previewDrain(node, objects);
  if (preview.ungrouped.length > 0 && !flags.leaveUngrouped) {
    throw new Failure(
      `Nothing was changed. Only a group can fail over, and these VMs on ${nodeName} are in none: ` +
        `${preview.ungrouped.map(vmKey).join(', ')}. Put each in a group, or add --leave-ungrouped.`,
    );
  }
  if (preview.groups.length > 0) {
    note(describeMoves(preview, zoneCluster(zone, otherCluster(node.cluster)).name).join('\n'));
    await session.confirm(`Evacuate ${nodeName}?`);
  }
  const spec = {
    ...node,
    leaveUngrouped: flags.leaveUngrouped,
    batchBootTimeoutSeconds: flags.bootTimeout,
    drainTimeoutSeconds: flags.stopTimeout,
  };
  await runOperation(session, NodeEvacuation, {
    subject: `evacuate-${nodeName}`,
    spec,
    wait: flags.wait,
    view: EVACUATION_VIEW,
  });
}

export function nodesCommand(): Command {
  return new Command('nodes')
    .description('show what each node holds, and what draining it would do')
    .argument('[node]', 'one node, VM by VM')
    .option('--site <site>', SITE_HELP)
    .addHelpText(
      'after',
      examples({ 'Every node with a replica': 'tsrctl nodes', 'Before a drain': 'tsrctl nodes worker-1' }),
    )
    .action(action(showNodes));
}

export function evacuateCommand(): Command {
  return new Command('evacuate')
    .description('fail over every group that has an active VM on a node, so that a drain stops none')
    .argument('<node>', 'the node')
    .option('--site <site>', SITE_HELP)
    .option('--leave-ungrouped', 'go on although protected VMs that are in no group stay on the node')
    .option('--boot-timeout <duration>', 'how long each boot batch gets to become ready', parseSeconds)
    .option('--stop-timeout <duration>', 'how long each group’s VMs get to stop', parseSeconds)
    .addOption(waitOption())
    .addHelpText('after', examples({ 'Empty a node before its drain': 'tsrctl evacuate worker-1' }))
    .action(action(evacuate));
}
