import { z } from 'zod';
import type { Host } from '../host';
import { CommandError, type Run } from '../runner';
import { TUNNELS_FOLDER, type Family } from './plan';

const BATCH_FILE = `${TUNNELS_FOLDER}/ip.batch`;

const networkInterface = z.object({
  ifname: z.string(),
  mtu: z.number(),
  flags: z.array(z.string()),
  addr_info: z.array(z.object({ local: z.string().optional() })),
});
export type NetworkInterface = z.infer<typeof networkInterface>;

/** iproute2's `ip`. */
export class Ip {
  constructor(
    private readonly host: Host,
    private readonly run: Run,
  ) {}

  interfaces(): Promise<NetworkInterface[]> {
    return this.show(networkInterface, ['address', 'show']);
  }

  async show<T>(item: z.ZodType<T>, args: string[]): Promise<T[]> {
    return z.array(item).parse(JSON.parse(await this.run('ip', ['-json', ...args])));
  }

  /** Runs these commands in order, in one process, and stops at the first that fails. */
  async change(family: Family, commands: string[]): Promise<void> {
    if (commands.length > 0) await this.run('ip', [`-${family}`, ...(await this.batch(commands))]);
  }

  /** The answers to those `route get` commands that find a route. */
  async lookUp<T>(item: z.ZodType<T>, family: Family, commands: string[]): Promise<T[]> {
    if (commands.length === 0) return [];
    const args = [`-${family}`, '-json', '-force', ...(await this.batch(commands))];
    const result = await this.host.run('ip', args, { timeoutMs: 20_000 });
    const answers = result.stdout.split('\n').filter((line) => line.startsWith('[{'));
    const unreachable = result.stderr.match(/No route to host|Network is unreachable/g) ?? [];
    if (answers.length + unreachable.length !== commands.length) throw new CommandError('ip', args, result);
    return answers.flatMap((line) => z.array(item).parse(JSON.parse(line)));
  }

  private async batch(commands: string[]): Promise<string[]> {
    await this.host.writeFile(BATCH_FILE, `${commands.join('\n')}\n`, { mode: 0o600 });
    return ['-batch', BATCH_FILE];
  }
}
