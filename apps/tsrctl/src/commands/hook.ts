import { findCondition, Hook, hookOccasions } from '@site-recovery/api';
import { Command } from 'commander';
import { action, age, examples, table } from '../cli';

export function hookCommand(): Command {
  return new Command('hook')
    .description('See, suspend and resume hooks. Write them with kubectl or in the console.')
    .addCommand(listCommand())
    .addCommand(suspendCommand('suspend', 'Skip a hook from now on, and end a run of it that is under way'))
    .addCommand(suspendCommand('resume', 'Let a suspended hook run again'));
}

function listCommand(): Command {
  return new Command('list')
    .description('List the hooks, and whether each could run now')
    .argument('[group]', 'only this group’s')
    .addHelpText(
      'after',
      examples({ 'See whether a group’s hooks could run': 'tsrctl hook list production-pg' }),
    )
    .action(
      action(async (session, group: string | undefined) => {
        const all = await session.list(Hook);
        const hooks = all.filter(
          ({ spec }) => spec.protectionGroupRef.name === (group ?? spec.protectionGroupRef.name),
        );
        const rows = hooks.map((hook) => {
          const { metadata, spec, status } = hook;
          return [
            metadata.name,
            spec.protectionGroupRef.name,
            `${spec.point} ${spec.bootBatch ?? ''}`.trim(),
            hookOccasions(spec).join(','),
            spec.site,
            spec.onFailure,
            findCondition(hook, 'Ready')?.reason,
            age(metadata.creationTimestamp),
            status?.message,
          ];
        });
        const headers = [
          'Name',
          'Group',
          'Point',
          'Runs on',
          'Site',
          'On failure',
          'State',
          'Age',
          'Message',
        ];
        const none = group === undefined ? 'The zone has no hooks.' : `No hook names the group ${group}.`;
        session.print(hooks, rows.length > 0 ? table({ headers, rows }) : none);
      }),
    );
}

function suspendCommand(verb: 'suspend' | 'resume', description: string): Command {
  const suspend = verb === 'suspend';
  return new Command(verb)
    .description(description)
    .argument('<hook>', 'its name')
    .addHelpText('after', examples({ [description]: `tsrctl hook ${verb} switch-dns` }))
    .action(
      action(async (session, name: string) => {
        const hook = await session.client.patch(Hook, await session.get(Hook, name), { spec: { suspend } });
        session.print(hook, `Hook ${name} is ${suspend ? 'suspended: operations skip it' : 'resumed'}.`);
      }),
    );
}
