import { randomUUID } from 'node:crypto';
import type { Host } from './host';
import { STATE_ROOT } from './layout';
import { createRunner, type Run } from './runner';

const HOLDS_FOLDER = `${STATE_ROOT}/holds`;

/** Takes seconds, a file and gates. After that long it opens the gates, unless the file has gone. */
const GATE_KEEPER =
  'echo posted; sleep "$1"; [ -e "$2" ] || exit 0; shift 2; for gate; do dmsetup resume --noudevsync "$gate"; done';

/** Closes and opens gates. Its commands wait in no queue with others: guests are waiting for them. */
export class GateHolds {
  private readonly run: Run;

  constructor(private readonly host: Host) {
    this.run = createRunner(host, { concurrency: 64, timeoutMs: 60_000, turnMs: 1_000 });
  }

  /** Starts a process that opens these gates in time even if the caller hangs or dies. Gives what calls it off. */
  async postKeeper(gates: readonly string[], afterMs: number): Promise<() => Promise<void>> {
    const file = `${HOLDS_FOLDER}/${randomUUID()}`;
    await this.host.writeFile(file, gates.join('\n'));
    const args = ['-c', GATE_KEEPER, 'gate-keeper', (afterMs / 1000).toFixed(3), file, ...gates];
    const lines = this.host.follow('sh', args, new AbortController().signal, { outlivesAgent: true });
    const keeper = lines[Symbol.asyncIterator]();
    if ((await keeper.next()).done) throw new Error('The process that limits the pause did not start.');
    // It prints nothing more, so this lasts until it ends. If it fails, the caller's own timer is still there.
    keeper.next().catch(() => undefined);
    return () => this.host.remove(file);
  }

  /** Returns once the writes under way have ended. Later ones wait. */
  async close(gates: readonly string[]): Promise<void> {
    await this.run('dmsetup', ['suspend', '--noudevsync', '--nolockfs', ...gates]);
  }

  async open(gates: readonly string[]): Promise<void> {
    const resume = (names: readonly string[]): Promise<string> =>
      this.run('dmsetup', ['resume', '--noudevsync', ...names]);
    try {
      if (gates.length > 0) await resume(gates);
    } catch {
      // dmsetup stops at the first gate that has gone.
      const stillClosed = (await this.closed()).filter((gate) => gates.includes(gate));
      await Promise.all(stillClosed.map((gate) => resume([gate])));
    }
  }

  async closed(): Promise<string[]> {
    const columns = ['--columns', '--noheadings', '--options', 'name,suspended'];
    const output = await this.run('dmsetup', ['info', ...columns]);
    return [...output.matchAll(/^\s*(sr-[0-9a-f]{16}-gate-\d+):Suspended\s*$/gm)].map(
      ([, name = '']) => name,
    );
  }

  /** Opens the gates that a killed agent left closed, and names them. */
  async openAbandoned(): Promise<string[]> {
    if ((await this.host.list(HOLDS_FOLDER)).length === 0) return [];
    const gates = await this.closed();
    await this.open(gates);
    await this.host.remove(HOLDS_FOLDER);
    return gates;
  }
}
