import { fileURLToPath } from 'node:url';
import { tryRun } from '@site-recovery/sandbox';
import type { Estate } from './estate';

export const TSRCTL = fileURLToPath(new URL('../../apps/tsrctl/dist/tsrctl.mjs', import.meta.url));

/** Runs the bundled CLI as an administrator, at the quorum cluster unless the arguments have `--context`. */
export function tsrctl(estate: Estate, ...args: string[]) {
  const context = args.includes('--context') ? [] : ['--context', 'quorum'];
  return tryRun(process.execPath, [
    TSRCTL,
    '--kubeconfig',
    estate.sandbox.kubeconfigPath,
    ...context,
    ...args,
  ]);
}
