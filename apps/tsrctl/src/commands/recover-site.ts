import {
  otherCluster,
  planStages,
  ProtectionGroup,
  ProtectionRequest,
  RecoveryPlan,
  vmKey,
  zoneCluster,
} from '@site-recovery/api';
import { Command } from 'commander';
import { action, examples, note, type Session } from '../cli';
import { fittingPlan } from '../plans/fitting';
import { type FailoverFlags, failOverGroups, withFailoverFlags } from '../plans/run';

const nameOf = ({ metadata }: ProtectionGroup | RecoveryPlan): string => metadata.name;

function describeOrder(plan: RecoveryPlan | undefined, plans: RecoveryPlan[], stranded: string[]): string {
  if (plan) {
    const stages = planStages(plan.spec.groups).map((stage) => stage.map(({ name }) => name).join(', '));
    return `They start in the order of the plan ${nameOf(plan)}: ${stages.join('; then ')}. With --unordered they all start at once.`;
  }
  const ordering = plans
    .filter(({ spec }) =>
      spec.groups.some(({ name, dependsOn }) => stranded.includes(name) && dependsOn?.length),
    )
    .map(nameOf);
  return ordering.length > 0
    ? `They all start at once. To keep to the order in ${ordering.join(', ')}, use \`tsrctl plan run\` first.`
    : 'They all start at once.';
}

async function recoverSite(
  session: Session,
  site: string,
  flags: FailoverFlags & { planned?: boolean; unordered?: boolean },
): Promise<void> {
  const source = await session.site(site);
  const targetCluster = otherCluster(source);
  const zone = await session.zone();
  const from = zoneCluster(zone, source).name;
  const [groups, plans, requests] = await Promise.all([
    session.list(ProtectionGroup),
    session.list(RecoveryPlan),
    session.list(ProtectionRequest),
  ]);
  const stranded = groups
    .filter(({ status }) => status?.members?.some(({ activeCluster }) => activeCluster === source))
    .map(nameOf);
  const plan = flags.unordered ? undefined : fittingPlan(plans, stranded, groups.map(nameOf));
  note(`Groups at ${from}: ${stranded.join(', ') || 'none'}.`);
  if (stranded.length > 0) note(describeOrder(plan, plans, stranded));

  const grouped = new Set(groups.flatMap(({ spec }) => spec.virtualMachines.map(vmKey)));
  const ungrouped = requests
    .filter(({ status }) => status?.witness?.owner === source)
    .map(({ spec }) => vmKey(spec.virtualMachineRef))
    .filter((vm) => !grouped.has(vm));
  if (ungrouped.length > 0) note(`Warning: in no group, and so left out: ${ungrouped.join(', ')}.`);

  await failOverGroups(
    session,
    {
      subject: `recover-${from}`,
      what: `the groups of ${from}`,
      where: zoneCluster(zone, targetCluster).name,
      spec: {
        type: flags.planned ? 'planned' : 'unplanned',
        ...(plan ? { planRef: { name: nameOf(plan) } } : { allGroups: true }),
        targetCluster,
      },
    },
    flags,
  );
}

export function recoverSiteCommand(): Command {
  return withFailoverFlags(new Command('recover-site'))
    .description('start every group of a site at the other one, by a plan if one lists them all')
    .argument('<site>', 'the site that is lost, by name or clusterID')
    .option('--planned', 'the site is still up: shut its VMs down first')
    .option('--unordered', 'use no plan: start all groups at once')
    .addHelpText('after', examples({ 'cluster1 has lost power': 'tsrctl recover-site cluster1' }))
    .action(action(recoverSite));
}
