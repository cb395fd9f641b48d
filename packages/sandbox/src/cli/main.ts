import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError } from 'commander';
import { FAULT_HELP, parseFault } from '../faults';
import { SandboxFolder } from '../folder';
import { kubeVirtBinDir } from '../real-kubevirt/folder';
import { messageOf } from '../system/errors';
import { REPOSITORY } from '../system/paths';
import { showProgress } from '../system/progress';
import { ensureKubeScheduler } from '../toolchain';
import { findChromium } from '../toolchain/chromium';
import { serveInBackground, startInBackground, stopSandbox } from './background';
import { sendCommand } from './control';
import { prepare } from './prepare';
import { serve } from './serve';

interface Flags {
  dir?: string;
}
interface StartFlags extends Flags {
  empty: boolean;
  port: number;
  build: boolean;
}

const program = new Command('pnpm sandbox').description('Three clusters and Site Recovery, on this machine.');

/** pnpm runs scripts in the repository's root, and names the folder that it was called from in INIT_CWD. */
function folderOf({ dir }: Flags): SandboxFolder {
  return new SandboxFolder(dir ? resolve(process.env.INIT_CWD ?? '', dir) : join(REPOSITORY, '.sandbox'));
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 65535.');
}

function command(name: string, description: string, hidden = false): Command {
  return program
    .command(name, { hidden })
    .description(description)
    .option('--dir <folder>', 'the sandbox’s folder (default: .sandbox in the repository)');
}

function startCommand(name: string, description: string, hidden = false): Command {
  return command(name, description, hidden)
    .option('--empty', 'install only the operator, with no zone and no VMs', false)
    .option('--port <port>', 'the console’s port; another is used if it is taken', parsePort, 8600)
    .option('--no-build', 'run the programs as they were last built');
}

startCommand('start', 'run a sandbox until Ctrl-C').action(async (flags: StartFlags) => {
  if (flags.build) await prepare();
  await serve({
    ...flags,
    folder: folderOf(flags),
    progress: showProgress,
    onReady: (welcome) => console.log(`${welcome}\nPress Ctrl-C to stop.`),
  });
});

startCommand('up', 'start a sandbox in the background').action(async (flags: StartFlags) => {
  if (flags.build) await prepare();
  const cli = fileURLToPath(import.meta.url);
  console.log(await startInBackground(cli, { ...flags, folder: folderOf(flags) }));
});

startCommand('serve', 'the process that `up` leaves running', true).action((flags: StartFlags) =>
  serveInBackground({ ...flags, folder: folderOf(flags) }),
);

command('down', 'stop a sandbox').action(async (flags: Flags) => {
  const folder = folderOf(flags);
  showProgress(
    (await stopSandbox(folder)) ? 'The sandbox is stopped.' : `No sandbox runs in ${folder.path}.`,
  );
});

command('fault <fault...>', 'break something, or mend it')
  .addHelpText('after', `\n${FAULT_HELP}`)
  .action(async (words: string[], flags: Flags) => {
    await sendCommand(folderOf(flags), { fault: parseFault(words) });
  });

command('writes <namespace/vm>', 'count a guest’s acknowledged and lost writes').action(
  async (vm: string, flags: Flags) => console.log(await sendCommand(folderOf(flags), { writes: vm })),
);

program
  .command('prepare')
  .description('only get the Kubernetes programs and build ours')
  .option('--chromium', 'first get a browser for the console’s tests')
  .option('--kubevirt', 'first check KUBEVIRT_BIN_DIR, and get kube-scheduler')
  .action(async ({ chromium, kubevirt }: { chromium?: boolean; kubevirt?: boolean }) => {
    if (kubevirt) {
      kubeVirtBinDir();
      await ensureKubeScheduler();
    }
    if (chromium) await findChromium();
    await prepare();
  });

try {
  await program.parseAsync();
  process.exit(0);
} catch (error) {
  console.error(messageOf(error));
  process.exit(1);
}
