import { otherCluster, ProtectionGroup, RecoveryPlan, zoneCluster } from '@site-recovery/api';
import { Command } from 'commander';
import { action, examples, note, type Session } from '../cli';
import { type FailoverFlags, failOverGroups, withFailoverFlags } from '../plans/run';

async function recoverSite(
  session: Session,
  site: string,
  flags: FailoverFlags & { planned?: boolean },
): Promise<void> {
  const source = await session.site(site);
  const targetCluster = otherCluster(source);
  const zone = await session.zone();
  const from = zoneCluster(zone, source).name;
  const [groups, plans] = await Promise.all([session.list(ProtectionGroup), session.list(RecoveryPlan)]);
  const names = groups
    .filter(({ status }) => status?.members?.some(({ activeCluster }) => activeCluster === source))
    .map(({ metadata }) => metadata.name);
  note(`Groups at ${from}: ${names.join(', ') || 'none'}.`);
  const ordering = plans
    .filter(({ spec }) =>
      spec.groups.some(({ name, dependsOn }) => names.includes(name) && dependsOn?.length),
    )
    .map(({ metadata }) => metadata.name);
  if (ordering.length > 0)
    note(
      `They all start at once. To keep to the order in ${ordering.join(', ')}, use \`tsrctl plan run\` first.`,
    );

  await failOverGroups(
    session,
    {
      subject: `recover-${from}`,
      what: `the groups of ${from}`,
      where: zoneCluster(zone, targetCluster).name,
      spec: { type: flags.planned ? 'planned' : 'unplanned', allGroups: true, targetCluster },
    },
    flags,
  );
}

export function recoverSiteCommand(): Command {
  return withFailoverFlags(new Command('recover-site'))
    .description('start every group of a site at the other one, with no plan')
    .argument('<site>', 'the site that is lost, by name or clusterID')
    .option('--planned', 'the site is still up: shut its VMs down first')
    .addHelpText('after', examples({ 'cluster1 has lost power': 'tsrctl recover-site cluster1' }))
    .action(action(recoverSite));
}
