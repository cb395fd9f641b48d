import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { waitFor, type Estate } from '../support';
import { TSRCTL } from '../support/tsrctl';

/** Starts tsrctl and leaves it running: on pipes, or with `terminal`, in a pseudo-terminal of 100 columns. */
export function startTsrctl(estate: Estate, args: string[], { terminal = false } = {}) {
  const words = [TSRCTL, '--kubeconfig', estate.sandbox.kubeconfigPath, '--context', 'quorum', ...args];
  const line = [process.execPath, ...words].map((word) => `'${word}'`).join(' ');
  const child = terminal
    ? spawn('script', ['-qec', `stty cols 100 rows 30; exec ${line}`, '/dev/null'], {
        env: { ...process.env, TERM: 'xterm', SHELL: '/bin/sh' },
      })
    : spawn(process.execPath, words);
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text) => (output += text));
  const closed = once(child, 'close');
  return {
    type: (keys: string) => child.stdin.write(keys),
    waitForText: (text: string) =>
      waitFor(
        `tsrctl to print ${text}`,
        async () => output,
        (printed) => printed.includes(text),
        { timeoutMs: 90_000 },
      ),
    ended: async () => ({ exitCode: (await closed)[0], output }),
  };
}
