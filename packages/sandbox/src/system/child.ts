import { spawn, spawnSync } from 'node:child_process';
import { closeSync, mkdirSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { hasCode } from './errors';
import { findOnPath } from './paths';
import { showProgress } from './progress';

export interface ChildOptions {
  program: string;
  args: string[];
  /** The child's whole environment: nothing of ours is inherited. */
  env: Record<string, string>;
  cwd: string;
  /** Its output is appended here. */
  logFile: string;
  /** Where its id is recorded while it lives, for `reapChildren`. */
  recordDir?: string;
  /** As in a container, whatever it started is killed when it exits. */
  endsItsGroup?: boolean;
}

export interface Child {
  readonly pid: number | undefined;
  /** The exit code, or 128 plus the signal's number. 127 if it could not start. */
  readonly exited: Promise<number>;
  /** Does nothing once it has exited. */
  kill(signal: NodeJS.Signals): void;
}

const NO_GUARD =
  'setpriv is missing, so the programs that this process starts would outlive it if it were killed. ' +
  'Install util-linux 2.33 or later.';

const living = new Set<number>();
let guard: string[] | undefined;

/** A command prefix that has the kernel kill the child when we die, even by SIGKILL. */
function parentDeathGuard(): string[] {
  if (!guard) {
    const setpriv = findOnPath(['setpriv'], process.env);
    const flags = ['--pdeathsig', 'KILL', '--'];
    guard = setpriv && spawnSync(setpriv, [...flags, 'true']).status === 0 ? [setpriv, ...flags] : [];
    if (guard.length === 0) showProgress(NO_GUARD);
    process.on('exit', () => {
      for (const pid of living) signalGroup(pid, 'SIGKILL');
    });
  }
  return guard;
}

/** Tells a live process from any other that had or will have its id. Undefined once it has ended. */
export function processIdentity(pid: number): string | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const [state, startTime] = [fields[0], fields[19]];
    const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim();
    return state === 'Z' ? undefined : `${boot}/${String(startTime)}`;
  } catch {
    return undefined;
  }
}

function signalGroup(leader: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-leader, signal);
  } catch (error) {
    if (!hasCode(error, 'ESRCH')) throw error;
  }
}

/** Starts a long-running program in its own process group, so that Ctrl-C reaches only us. */
export function startChild(options: ChildOptions): Child {
  const [program = options.program, ...args] = [...parentDeathGuard(), options.program, ...options.args];
  const log = openSync(options.logFile, 'a');
  const child = spawn(program, args, {
    cwd: options.cwd,
    env: options.env,
    detached: true,
    stdio: ['ignore', log, log],
  });
  closeSync(log);

  const { pid } = child;
  let record: string | undefined;
  if (pid !== undefined && options.recordDir) {
    mkdirSync(options.recordDir, { recursive: true });
    record = join(options.recordDir, String(pid));
    writeFileSync(record, processIdentity(pid) ?? '');
  }

  let alive = pid !== undefined;
  if (pid !== undefined) living.add(pid);
  const exited = new Promise<number>((resolve) => {
    child.on('error', () => resolve(127));
    child.on('exit', (code, signal) => {
      alive = false;
      if (pid !== undefined) living.delete(pid);
      if (pid !== undefined && options.endsItsGroup) signalGroup(pid, 'SIGKILL');
      if (record) rmSync(record, { force: true });
      resolve(code ?? 128 + (signal ? constants.signals[signal] : 0));
    });
  });
  return {
    pid,
    exited,
    kill(signal) {
      if (!alive || pid === undefined) return;
      // As in a container, only the main process is asked to stop; the rest hits all that it started.
      if (signal === 'SIGTERM') child.kill(signal);
      else signalGroup(pid, signal);
    },
  };
}

/** Kills the recorded children that outlived a crashed sandbox, and no process that has reused an id. */
export function reapChildren(recordDir: string): void {
  mkdirSync(recordDir, { recursive: true });
  for (const name of readdirSync(recordDir)) {
    const [pid, record] = [Number(name), join(recordDir, name)];
    if (pid > 1 && processIdentity(pid) === readFileSync(record, 'utf8')) signalGroup(pid, 'SIGKILL');
    rmSync(record);
  }
}
