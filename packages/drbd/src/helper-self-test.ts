import { randomUUID } from 'node:crypto';
import type { Host } from './host';
import { STATE_ROOT } from './layout';
import { createRunner } from './runner';

/** A DRBD resource with no volumes, which exists only during the test. drbd-helper.sh knows this name. */
export const SELF_TEST_RESOURCE = 'site-recovery-self-test';
const FOLDER = `${STATE_ROOT}/self-test`;

/**
 * Has the kernel run the installed helper, and says whether that worked. Nothing else can tell: SELinux treats
 * the kernel's children differently from ours, and DRBD takes a helper that cannot start for one that exited 0.
 * Needs DRBD 9, which calls the helper whenever a connection closes, even one that never found its peer.
 */
export async function kernelRunsHelper(host: Host): Promise<boolean> {
  const run = createRunner(host, { concurrency: 1, timeoutMs: 20_000, turnMs: 20_000 });
  const setup = (command: string, ...args: string[]): Promise<string> =>
    run('drbdsetup', [command, SELF_TEST_RESOURCE, ...args]);
  const question = `${randomUUID()}\n`;

  // A killed agent may have left it up.
  await setup('down');
  await host.writeFile(`${FOLDER}/question`, question);
  try {
    await setup('new-resource', '0');
    await setup('new-peer', '1', '--_name=nobody');
    // Port 0 takes no port from anyone, and leads nowhere.
    await setup('new-path', '1', 'ipv4:127.0.0.1:0', 'ipv4:127.0.0.2:0');
    await setup('connect', '1');
  } finally {
    await setup('down');
  }
  const answer = await host.readFile(`${FOLDER}/answer`);
  await host.remove(FOLDER);
  return answer === question;
}
