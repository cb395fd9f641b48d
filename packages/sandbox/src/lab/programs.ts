import { execFile } from 'node:child_process';

/** Debian keeps mke2fs and depmod off an ordinary user's PATH. */
const PATH = `${process.env.PATH ?? ''}:/usr/sbin:/sbin`;

/** Runs a program to its end and returns its output. Rejects, quoting its errors, unless it exits 0. */
export function run(program: string, args: readonly string[], cwd?: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const options = { cwd, env: { ...process.env, PATH }, maxBuffer: 64 * 2 ** 20 };
    execFile(program, args, options, (error, stdout, stderr) => {
      if (!error) {
        resolve(stdout);
        return;
      }
      const cause = lastLines(stderr, 20) || error.message;
      reject(new Error(`${[program, ...args].join(' ')} failed: ${cause}`));
    });
  });
}

export function lastLines(text: string, count: number): string {
  return text.trimEnd().split('\n').slice(-count).join('\n');
}

/** Each line once, but for the empty one. */
export function lines(text: string): string[] {
  return [...new Set(text.split('\n').filter(Boolean))];
}
