import { findCondition, type PlanGroup, PlanRun, RecoveryPlan, zoneCluster } from '@site-recovery/api';
import { Command, InvalidArgumentError } from 'commander';
import {
  action,
  age,
  examples,
  note,
  parseDurationFlag,
  repeatable,
  runOperation,
  type Session,
  table,
  UsageError,
  type WaitFlags,
  waitOption,
} from '../cli';
import { follow } from '../cli/follow';
import {
  type FailoverFlags,
  failOverGroups,
  parseGroupName,
  PLAN_RUN_VIEW,
  withFailoverFlags,
} from '../plans/run';

/** `GROUP`, or `GROUP:DEPENDENCY,DEPENDENCY`. */
function parseGroup(text: string): PlanGroup {
  const [name = '', dependencies, ...rest] = text.split(':');
  if (rest.length > 0) throw new InvalidArgumentError('Write GROUP or GROUP:DEPENDENCY,DEPENDENCY.');
  return { name: parseGroupName(name), dependsOn: dependencies?.split(',').map(parseGroupName) };
}

async function create(
  session: Session,
  name: string,
  groups: PlanGroup[],
  { description }: { description?: string },
): Promise<void> {
  const metadata = { namespace: await session.namespace(), name };
  const plan = await session.client.create(RecoveryPlan, { metadata, spec: { description, groups } });
  session.print(plan, `recoveryplan/${name} created`);
}

async function list(session: Session): Promise<void> {
  const [zone, plans] = await Promise.all([session.zone(), session.list(RecoveryPlan)]);
  const rows = plans.map((plan) => {
    const { activeCluster, groupCount, vmCount, lastSuccessfulDrill } = plan.status ?? {};
    const site = activeCluster && zoneCluster(zone, activeCluster).name;
    const ready = findCondition(plan, 'Ready')?.message;
    return [plan.metadata.name, groupCount, vmCount, site, age(lastSuccessfulDrill?.completedAt), ready];
  });
  const headers = ['Plan', 'Groups', 'VMs', 'Active', 'Last drill', 'Readiness'];
  session.print(
    plans,
    rows.length > 0 ? table({ headers, rows }) : 'There is no plan. See `tsrctl plan create`.',
  );
}

async function describePlan(session: Session, { spec, status }: RecoveryPlan): Promise<string> {
  const zone = await session.zone();
  const rows = (status?.groups ?? []).map(({ name, stage, vmCount, activeCluster, readiness, checks }) => [
    stage,
    name,
    spec.groups.find((group) => group.name === name)?.dependsOn?.join(', '),
    vmCount,
    activeCluster && zoneCluster(zone, activeCluster).name,
    checks ? `${readiness}: ${checks.join(', ')}` : readiness,
  ]);
  const findings = (status?.checks ?? [])
    .filter(({ result }) => result !== 'pass')
    .map(({ name, reason, remedy = '' }) => `${name}: ${reason} ${remedy}`);
  const headers = ['Stage', 'Group', 'Depends on', 'VMs', 'Active', 'Checks'];
  return [spec.description, table({ headers, rows }), ...findings].filter(Boolean).join('\n');
}

async function show(session: Session, name: string): Promise<void> {
  const plan = await session.get(RecoveryPlan, name);
  session.print(plan, await describePlan(session, plan));
}

async function run(
  session: Session,
  name: string,
  flags: FailoverFlags & { to: string; unplanned?: boolean },
): Promise<void> {
  const targetCluster = await session.site(flags.to);
  note(await describePlan(session, await session.get(RecoveryPlan, name)));
  await failOverGroups(
    session,
    {
      subject: name,
      what: `the groups of ${name}`,
      where: zoneCluster(await session.zone(), targetCluster).name,
      spec: { type: flags.unplanned ? 'unplanned' : 'planned', planRef: { name }, targetCluster },
    },
    flags,
  );
}

async function drill(
  session: Session,
  name: string,
  { keep, timeout, at, wait }: WaitFlags & { keep?: boolean; timeout?: string; at?: string },
): Promise<void> {
  await runOperation(session, PlanRun, {
    subject: `${name}-drill`,
    spec: {
      type: 'drill',
      planRef: { name },
      targetCluster: at && (await session.site(at)),
      cleanupPolicy: keep ? 'Manual' : 'Automatic',
      timeout,
    },
    wait,
    view: PLAN_RUN_VIEW,
  });
}

async function cleanUp(session: Session, name: string, { wait }: WaitFlags): Promise<void> {
  const planRun = await session.get(PlanRun, name);
  if (planRun.spec.type !== 'drill')
    throw new UsageError(`planrun/${name} is a failover, and has no copies.`);
  await session.confirm(`Remove the copies that planrun/${name} kept?`);
  const edited = await session.client.patch(PlanRun, planRun, { spec: { cleanupPolicy: 'Automatic' } });
  if (!wait) {
    session.print(edited, `planrun/${name} is being cleaned up`);
    return;
  }
  const [cleaned = edited] = await follow(session, {
    type: PlanRun,
    selection: { namespace: planRun.metadata.namespace, fieldSelector: `metadata.name=${name}` },
    frame: ([found]) => ({ headline: found?.status?.cleanupMessage ?? 'Cleaning up' }),
    isOver: ([found]) => !found || found.status?.cleanedAt !== undefined,
    goesOn: 'The clean-up goes on in the cluster.',
  });
  session.print(cleaned, `planrun/${name} cleaned`);
}

export function planCommand(): Command {
  const plan = new Command('plan').description(
    'recover or drill several groups, in the order of their dependencies',
  );
  const NAME = ['<plan>', 'the RecoveryPlan'] as const;
  plan
    .command('create')
    .description('write a plan')
    .argument('<plan>', 'its name')
    .argument('<group...>', 'each as GROUP, or GROUP:DEPENDENCY,DEPENDENCY', repeatable(parseGroup))
    .option('--description <text>', 'what it is for')
    .action(action(create));
  plan.command('list').description('list the plans and their readiness').action(action(list));
  plan
    .command('show')
    .description('show a plan’s order, and each group’s readiness')
    .argument(...NAME)
    .action(action(show));
  withFailoverFlags(plan.command('run'))
    .description('move a plan’s groups to a site, but for those that are already there')
    .argument(...NAME)
    .requiredOption('--to <site>', 'where they should run, by name or clusterID')
    .option('--unplanned', 'the active site is lost: do not wait for it')
    .action(action(run));
  plan
    .command('drill')
    .description('boot copies of a plan’s groups in one isolated namespace')
    .argument(...NAME)
    .option('--keep', 'keep the copies for inspection')
    .option(
      '--timeout <duration>',
      'how long each group gets to reach a result (default: 30m)',
      parseDurationFlag,
    )
    .option('--at <site>', 'with groups at both sites: where the copies run')
    .addOption(waitOption())
    .action(action(drill));
  plan
    .command('clean-up')
    .description('remove the copies that a plan’s drill kept')
    .argument('<run>', 'the PlanRun')
    .addOption(waitOption())
    .action(action(cleanUp));
  return plan.addHelpText(
    'after',
    examples({
      'The shop needs payments': 'tsrctl plan create company payments-pg production-pg:payments-pg',
      'Recover both after their site was lost': 'tsrctl plan run company --to cluster2 --unplanned',
    }),
  );
}
