import { namespaceName } from '@site-recovery/api';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { ExitCode, explain, Failure } from './errors';
import { inert, note } from './output';
import { type GlobalFlags, Session } from './session';

/** An action that gets the session first, and then what commander passes: the arguments, and the flags. */
export function action<Args extends unknown[]>(
  perform: (session: Session, ...args: Args) => Promise<void>,
): (this: Command, ...args: Args) => Promise<void> {
  return function (...args) {
    return perform(new Session(this.optsWithGlobals<GlobalFlags>()), ...args);
  };
}

/** For `addHelpText('after', …)`: each command line under what it does. */
export function examples(lines: Record<string, string>): string {
  const blocks = Object.entries(lines).map(([purpose, line]) => `  # ${purpose}\n  ${line}`);
  return `\nExamples:\n${blocks.join('\n\n')}`;
}

function parseNamespace(text: string): string {
  if (namespaceName.safeParse(text).success) return text;
  throw new InvalidArgumentError('A namespace has at most 63 lower-case letters, digits and hyphens.');
}

function globalOptions(): Option[] {
  return [
    new Option('--kubeconfig <path>', 'the kubeconfig to use, in place of KUBECONFIG or ~/.kube/config'),
    new Option('--context <name>', 'the kubeconfig context to use'),
    new Option('-n, --namespace <namespace>', 'the zone’s namespace; found if there is one zone').argParser(
      parseNamespace,
    ),
    new Option('-o, --output <format>', 'print the result as data').choices(['json', 'yaml']),
    new Option('-y, --yes', 'do not ask for confirmation'),
  ];
}

// Each level parses the global flags for itself. Left to the top, `--reason "-not sure"` would set -n.
function configure(command: Command): void {
  for (const option of globalOptions()) {
    if (!command.options.some(({ long }) => long === option.long))
      command.addOption(option.helpGroup('Global options:'));
  }
  command
    .enablePositionalOptions()
    .exitOverride()
    .configureHelp({ sortSubcommands: true })
    .configureOutput({ outputError: (text, write) => write(inert(text.replace(/^error:/, 'Error:'))) });
  command.commands.forEach(configure);
}

async function exitCodeOf(program: Command): Promise<number> {
  try {
    await program.parseAsync();
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : ExitCode.failed;
    note(`Error: ${explain(error)}`);
    return error instanceof Failure ? error.exitCode : ExitCode.failed;
  }
}

export async function run(commands: Command[]): Promise<never> {
  const program = new Command('tsrctl')
    .description(
      'The command line of Site Recovery. Point it at the quorum cluster, unless a command says otherwise.',
    )
    .version(version);
  for (const command of commands) program.addCommand(command);
  configure(program);

  const streams = [process.stdout, process.stderr];
  // A reader that has left, such as `head`, must not stop a command halfway.
  for (const stream of streams) stream.on('error', () => undefined);
  const exitCode = await exitCodeOf(program);
  // Exiting would drop what a pipe has not yet taken.
  await Promise.all(streams.map((stream) => new Promise((resolve) => stream.write('', resolve))));
  process.exit(exitCode);
}
