import { resolve } from 'node:path';
import { errorMessage } from '@site-recovery/kube';
import { Command, Option } from 'commander';
import { wholeNumberUpTo } from '../support/flags';
import { Clusters } from './clusters';
import { runAcceptance } from './story';

const { kubeconfig, quorum, source, target, timeout, ...options } = new Command('pnpm test:acceptance')
  .description(
    'Protects, drills, fails over, fails back and unprotects a small VM of its own, then cleans up.',
  )
  .requiredOption('--kubeconfig <file>', 'with an administrator’s context for each of the three clusters')
  .option('--quorum <context>', 'the cluster that runs the operator', 'quorum')
  .option('--source <context>', 'the workload cluster where the VM starts', 'cluster1')
  .option('--target <context>', 'the other workload cluster', 'cluster2')
  .option('--zone <namespace>', 'needed if there are several; if there is none, it makes and removes its own')
  .option('--storage-class <name>', 'of the VM’s disk, in place of the default class')
  .addOption(
    new Option('--volume-mode <mode>', 'of that disk').choices(['Block', 'Filesystem']).default('Block'),
  )
  .option('--timeout <minutes>', 'of each wait', wholeNumberUpTo(120), 10)
  .option('--keep', 'after a failure, leave everything in place')
  .parse()
  .opts<any>();

// A second Ctrl-C ends the clean-up too.
const interrupt = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM'])
  process.once(signal, () => interrupt.abort(new Error('Interrupted.')));

try {
  // pnpm runs a script in the repository's root, and says where it was called.
  const file = resolve(process.env.INIT_CWD ?? '', kubeconfig);
  const wait = { timeoutMs: timeout * 60_000, intervalMs: 500, signal: interrupt.signal };
  await runAcceptance(new Clusters(file, { quorum, source, target }, wait), { ...options, say: console.log });
  console.log('Passed.');
  process.exit(0);
} catch (error) {
  console.error(`The acceptance test failed: ${errorMessage(error)}`);
  process.exit(1);
}
