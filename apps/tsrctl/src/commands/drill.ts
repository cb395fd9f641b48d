import { ProtectionGroup, TestFailover, vmKey } from '@site-recovery/api';
import { Command, Option } from 'commander';
import {
  action,
  examples,
  type OperationView,
  parseDurationFlag,
  runOperation,
  type Session,
  type WaitFlags,
  waitOption,
} from '../cli';
import { follow } from '../cli/follow';
import { referenceTo } from '../cli/operation';

interface Flags extends WaitFlags {
  keep?: boolean;
  timeout?: string;
  cleanUp?: boolean;
}

export const DRILL_VIEW: OperationView<TestFailover> = {
  details: ({ status }) => ({
    headers: ['VM', 'State', 'Evidence', 'Message'],
    rows: (status?.vmStatuses ?? []).map((vm) => [vmKey(vm), vm.state, vm.evidence, vm.message]),
  }),
  epilogue: ({ spec, status }) => (spec.cleanupPolicy === 'Manual' ? status?.inspection : undefined),
};

async function cleanUp(session: Session, group: string, wait: boolean): Promise<void> {
  const kept = (await session.list(TestFailover)).filter(
    ({ spec, status }) =>
      spec.protectionGroupRef.name === group && status?.completedAt && status.phase !== 'Cleaned',
  );
  const names = kept.map(({ metadata }) => metadata.name);
  if (kept.length === 0) {
    session.print([], `No drill of ${group} has copies left.`);
    return;
  }
  await session.confirm(`Remove the copies that ${names.join(', ')} kept?`);
  for (const drill of kept)
    await session.client.patch(TestFailover, drill, { spec: { cleanupPolicy: 'Automatic' } });
  const ours = (drills: TestFailover[]): TestFailover[] =>
    drills.filter(({ metadata }) => names.includes(metadata.name));
  if (wait) {
    await follow(session, {
      type: TestFailover,
      selection: { namespace: await session.namespace() },
      frame: (drills) => ({
        headline: 'Cleaning up',
        details: {
          headers: ['Drill', 'Phase', 'Message'],
          rows: ours(drills).map(({ metadata, status }) => [
            metadata.name,
            status?.phase,
            status?.cleanupMessage,
          ]),
        },
      }),
      isOver: (drills) => ours(drills).every(({ status }) => status?.phase === 'Cleaned'),
      goesOn: 'The clean-up goes on in the cluster.',
    });
  }
  const lines = names.map(
    (name) => `${referenceTo(TestFailover, name)} ${wait ? 'cleaned' : 'is being cleaned up'}`,
  );
  session.print(names, lines.join('\n'));
}

export function drillCommand(): Command {
  return new Command('drill')
    .description('boot isolated copies of a group at the standby site, while production runs on')
    .argument('<group>', 'the ProtectionGroup')
    .option('--keep', 'keep the copies for inspection')
    .option('--timeout <duration>', 'how long it gets to reach a result (default: 30m)', parseDurationFlag)
    .addOption(
      new Option('--clean-up', 'start no drill; remove the copies that earlier ones kept').conflicts([
        'keep',
        'timeout',
      ]),
    )
    .addOption(waitOption())
    .addHelpText(
      'after',
      examples({
        'Prove that a group boots at the other site': 'tsrctl drill production-pg',
        'Look at the copies, then remove them':
          'tsrctl drill production-pg --keep\n  tsrctl drill production-pg --clean-up',
      }),
    )
    .action(
      action(async (session, name: string, { keep, timeout, wait, ...flags }: Flags) => {
        if (flags.cleanUp) return cleanUp(session, name, wait);
        await session.get(ProtectionGroup, name);
        await runOperation(session, TestFailover, {
          subject: `${name}-drill`,
          spec: { protectionGroupRef: { name }, cleanupPolicy: keep ? 'Manual' : 'Automatic', timeout },
          wait,
          view: DRILL_VIEW,
        });
      }),
    );
}
