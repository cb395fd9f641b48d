import { ProtectionGroup, type ProtectionZone } from '@site-recovery/api';
import { Deployment } from '@site-recovery/kube';
import { Command } from 'commander';
import { action, age, examples, note, type Session, table, type Table } from '../cli';
import { type Overview, overviewOf, readZoneObjects } from '../protection/overview';

interface Flags {
  vms?: boolean;
  allNamespaces?: boolean;
}

const rpo = (seconds: number | undefined): string | undefined =>
  seconds === undefined ? undefined : `${seconds}s`;
const yesNo = (holds: boolean | undefined): string | undefined =>
  holds === undefined ? undefined : holds ? 'yes' : 'NO';

function render(zone: Overview, { everyVm, everyCheck }: { everyVm: boolean; everyCheck: boolean }): string {
  const tables: Table[] = [
    {
      headers: ['Site', 'Reachable', 'Ready nodes', 'Message'],
      rows: zone.sites.map((site) => [
        site.name,
        yesNo(site.reachable),
        site.nodes === undefined ? undefined : `${site.readyNodes ?? 0}/${site.nodes}`,
        site.message,
      ]),
    },
    {
      headers: ['Group', 'Active', 'VMs', 'Health', 'RPO', 'Failover ready', 'Last drill'],
      rows: zone.groups.map((group) => [
        group.name,
        group.activeSite,
        group.vms,
        group.health,
        rpo(group.rpoSeconds),
        yesNo(group.failoverReady),
        group.lastDrillAt ? `${age(group.lastDrillAt) ?? ''} ago` : 'never',
      ]),
    },
    {
      headers: ['Group', 'Check', 'Result', 'Reason'],
      rows: zone.groups.flatMap(({ name, checks }) =>
        checks
          .filter(({ result }) => everyCheck || result !== 'pass')
          .map((check) => [name, check.name, check.result, `${check.reason} ${check.remedy ?? ''}`]),
      ),
    },
    {
      headers: ['VM', 'Group', 'Phase', 'Active', 'Health', 'RPO', 'Message'],
      rows: zone.vms
        .filter((vm) => everyVm || !vm.group || vm.phase !== 'Protected' || vm.health !== 'Healthy')
        .map((vm) => [vm.name, vm.group, vm.phase, vm.activeSite, vm.health, rpo(vm.rpoSeconds), vm.message]),
    },
    {
      headers: ['Operation', 'Phase', 'Step', 'Age', 'Requested by', 'Message'],
      rows: zone.operations.map((it) => [
        it.name,
        it.phase,
        it.step,
        age(it.createdAt),
        it.requestedBy,
        it.message,
      ]),
    },
  ];
  const headline =
    `Zone ${zone.name} in ${zone.namespace ?? ''} is ${zone.phase ?? 'new'}. ${zone.message?.replace(/\s+/g, ' ') ?? ''}`.trim();
  return [headline, ...tables.filter(({ rows }) => rows.length > 0).map(table)].join('\n\n');
}

/** Its last word may have been "Healthy". A viewer may not read Deployments, and gets no warning. */
async function warnIfStale(
  { client }: Session,
  { metadata: { namespace = '' } }: ProtectionZone,
): Promise<void> {
  const name = 'site-recovery-quorum-control-plane';
  const manager = await client.get(Deployment, { namespace, name }).catch(() => undefined);
  if (manager && !manager.status?.readyReplicas) {
    note(
      `Warning: no quorum manager is ready in ${namespace}, so what follows may be out of date. Run \`tsrctl doctor\`.`,
    );
  }
}

async function status(
  session: Session,
  group: string | undefined,
  { vms = false, allNamespaces }: Flags,
): Promise<void> {
  if (group) await session.get(ProtectionGroup, group);
  const everyZone = allNamespaces && !group;
  const zones = everyZone ? await session.zones() : [await session.zone()];
  const overviews = await Promise.all(
    zones.map(async (zone): Promise<Overview> => {
      await warnIfStale(session, zone);
      const whole = overviewOf(await readZoneObjects(session.client, zone), Date.now());
      if (!group) return whole;
      return {
        ...whole,
        groups: whole.groups.filter(({ name }) => name === group),
        vms: whole.vms.filter((vm) => vm.group === group),
      };
    }),
  );
  const text = overviews
    .map((zone) => render(zone, { everyVm: vms || !!group, everyCheck: !!group }))
    .join('\n\n');
  session.print(everyZone ? overviews : overviews[0], text || 'There is no zone.');
}

export function statusCommand(): Command {
  return new Command('status')
    .description('show a zone’s sites, groups, troubled VMs and operations under way')
    .argument('[group]', 'only this group, with every VM and check')
    .option('--vms', 'list the healthy members of groups too')
    .option('-A, --all-namespaces', 'every zone')
    .addHelpText(
      'after',
      examples({
        'Could this group fail over now?': 'tsrctl status production-pg',
        'The groups that could not': `tsrctl status -o json | jq -r '.groups[] | select(.failoverReady | not).name'`,
      }),
    )
    .action(action(status));
}
