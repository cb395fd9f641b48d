import { availableParallelism, cpus } from 'node:os';
import { Command, Option } from 'commander';
import { Estate } from '../support/estate';
import { wholeNumberUpTo } from '../support/flags';
import { measureLab } from './lab';
import { measureSandbox } from './sandbox';

/** Each of a site's two simulated nodes has ports for 1,000. */
const MOST_VMS = 1900;

const { vms, json, lab } = new Command('pnpm bench')
  .description('Measures our share of a recovery: on a sandbox, with guests that stop and boot at once.')
  .option('--vms <number>', 'how many; past 100, they are in groups of 20', wholeNumberUpTo(MOST_VMS), 100)
  .option('--json', 'print all figures as one object, last')
  .addOption(new Option('--lab', 'time a link cut and a power loss on real DRBD instead').conflicts('vms'))
  .parse()
  .opts();

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}, Node ${process.versions.node}`;
console.log(`On ${machine}`);
// Only the lab needs what this loads.
const options = lab
  ? { hardware: (await import('@site-recovery/sandbox/lab')).labHardware }
  : { large: true };
const estate = await new Estate(options).start();
for (const signal of ['SIGINT', 'SIGTERM'])
  process.once(signal, () => void estate.stop().then(() => process.exit(1)));
try {
  const figures = await (lab ? measureLab(estate) : measureSandbox(estate, vms));
  await estate.stop();
  if (json) console.log(JSON.stringify({ ...figures, machine }));
  process.exit(0);
} catch (error) {
  console.error(await estate.recentLogs(), error);
  await estate.stop({ keepLogs: true });
  process.exit(1);
}
