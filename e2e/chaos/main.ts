import { randomInt } from 'node:crypto';
import { Command } from 'commander';
import { Estate } from '../support/estate';
import { wholeNumberUpTo } from '../support/flags';
import { runChaos } from './run';

const wholeNumber = wholeNumberUpTo(999_999_999);

const { seed, rounds } = new Command('pnpm chaos')
  .description('Random faults and failovers on a sandbox, checking the safety promises after each.')
  .option('--seed <number>', 'the same seed gives the same rounds', wholeNumber, randomInt(1, 1e9))
  .option('--rounds <number>', 'how many', wholeNumber, 50)
  .parse()
  .opts();

console.log(`Replay with: pnpm chaos --seed ${seed} --rounds ${rounds}`);
const estate = await new Estate().start();
try {
  console.log(JSON.stringify(await runChaos(estate, seed, rounds, console.log)));
  await estate.stop();
  process.exit(0);
} catch (error) {
  console.error(await estate.recentLogs(), error);
  await estate.stop({ keepLogs: true });
  process.exit(1);
}
