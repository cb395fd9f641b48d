import pLimit from 'p-limit';
import type { CommandResult, Host, Lifetime } from './host';

/** Options that every call of a program has, and that would only lengthen an error. */
const UNSHOWN = ['--config', '-c', '--devices'];

export class CommandError extends Error {
  readonly stderr: string;

  constructor(program: string, args: readonly string[], result: CommandResult) {
    // drbdadm echoes the drbdsetup command that failed, and a line of the file that it cannot parse.
    const stderr = result.stderr.replace(/(shared-secret[=\s]+)\S+/g, '$1<hidden>');
    const shown = args.filter((_, at) => !UNSHOWN.some((flag) => flag === args[at] || flag === args[at - 1]));
    const said = stderr
      .trim()
      .replace(/\s*\n\s*/g, '; ')
      .slice(0, 600);
    super(`${[program, ...shown].join(' ')} exited with ${result.exitCode}: ${said}`);
    this.stderr = stderr;
  }
}

/** Runs a command and returns its output. Rejects with a CommandError unless it exits 0. */
export type Run = (program: string, args: readonly string[]) => Promise<string>;

export interface RunnerLimits extends Lifetime {
  concurrency: number;
  timeoutMs: number;
  /** A command that takes longer is probably blocked in the kernel, and gives its turn to the next. */
  turnMs: number;
}

export function createRunner(host: Host, { concurrency, turnMs, ...options }: RunnerLimits): Run {
  const limit = pLimit(concurrency);
  const takeTurn = (): Promise<() => void> =>
    new Promise((begin) => void limit(() => new Promise<void>((end) => begin(end))));

  return async (program, args) => {
    const endTurn = await takeTurn();
    const timer = setTimeout(endTurn, turnMs);
    try {
      const result = await host.run(program, args, options);
      if (result.exitCode !== 0) throw new CommandError(program, args, result);
      return result.stdout;
    } finally {
      clearTimeout(timer);
      endTurn();
    }
  };
}
