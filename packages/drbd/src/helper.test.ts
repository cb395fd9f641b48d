// The real script under a real sh, in a temporary folder that stands for /var/lib/site-recovery.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, it, vi, type TestContext } from 'vitest';
import script from './drbd-helper.sh';
import { HELPER_PATH, HelperChannel, NO_RESYNC, readBootId } from './helper';
import type { Host } from './host';
import { STATE_ROOT } from './layout';
import { localHost } from './local-host';

const RESOURCE = 'sr-0123456789abcdef';

async function setUp({ onTestFinished }: TestContext) {
  const root = await mkdtemp(join(tmpdir(), 'helper-'));
  onTestFinished(() => rm(root, { recursive: true }));
  const moved = (path: string) => path.replace(STATE_ROOT, root);
  const host: Host = new Proxy(localHost(), {
    get:
      (real: any, method) =>
      (path: string, ...rest: unknown[]) =>
        real[method](moved(path), ...rest),
  });
  await host.writeFile(HELPER_PATH, script, { mode: 0o755 });
  const channel = new HelperChannel(host, RESOURCE, await readBootId(host));
  await channel.open([1000]);

  const call = (event: string, about = RESOURCE) => {
    const child = spawn('sh', [moved(HELPER_PATH), event, about], {
      env: { PATH: '/sbin:/usr/sbin:/bin:/usr/bin' },
    });
    onTestFinished(() => void child.kill());
    const exit = once(child, 'exit').then(([code]) => code);
    return { exit, soon: () => Promise.race([exit, sleep(400, 'waiting')]) };
  };
  const waiting = (count = 1) =>
    vi.waitUntil(
      async () => {
        const { calls } = await channel.read();
        return calls.length === count && calls;
      },
      { timeout: 20_000 },
    );
  return { host, channel, call, waiting };
}

describe.skipIf(process.platform !== 'linux').concurrent('the helper', () => {
  it('exits 0 for events that it does not know', async (context) => {
    const { call } = await setUp(context);
    const events = ['unfence-peer', 'split-brain', 'disconnected', 'new-in-drbd-10', ''];
    context.expect(await Promise.all(events.map((event) => call(event).exit))).toEqual([0, 0, 0, 0, 0]);
  });

  it('never resumes a resource that is not ours, and never holds up its resync', async (context) => {
    const { call } = await setUp(context);
    for (const about of ['other', 'minor-5', '']) {
      context.expect(await call('fence-peer', about).exit).toBe(1);
      context.expect(await call('before-resync-target', about).exit).toBe(0);
    }
  });

  it('resumes I/O only on its own grant', async (context) => {
    const { expect } = context;
    const { call, channel, waiting } = await setUp(context);
    const first = call('fence-peer');
    const [mine] = await waiting();
    const second = call('fence-peer');
    await waiting(2);
    await channel.changePolicy(NO_RESYNC, { ...NO_RESYNC, resyncAllowed: true });
    expect(await first.soon()).toBe('waiting');

    await channel.grant(mine!.id);
    expect(await first.exit).toBe(7);
    expect(await second.soon()).toBe('waiting');
    const [other] = await waiting();
    await channel.dismiss(other!.id);
    expect(await second.exit).toBe(1);
    expect((await channel.read()).calls).toEqual([]);
  });

  it('takes a promotion’s answer only while it lasts, and only from this boot', async (context) => {
    const { expect } = context;
    const { call, channel, host } = await setUp(context);
    await channel.duringPromotion('granted', async () => expect(await call('fence-peer').exit).toBe(7));
    await channel.duringPromotion('refused', async () => expect(await call('fence-peer').exit).toBe(1));
    const later = call('fence-peer');
    expect(await later.soon()).toBe('waiting');
    const earlierBoot = new HelperChannel(host, RESOURCE, 'an-earlier-boot');
    await earlierBoot.duringPromotion('granted', async () => expect(await later.soon()).toBe('waiting'));
  });

  it('holds a resync until it is allowed, also when 8.4 names only the minor', async (context) => {
    const { expect } = context;
    const { call, channel, waiting } = await setUp(context);
    const resync = call('before-resync-target', 'minor-1000');
    expect(await waiting()).toMatchObject([{ event: 'before-resync-target' }]);
    expect(await resync.soon()).toBe('waiting');
    await channel.changePolicy(NO_RESYNC, { ...NO_RESYNC, resyncAllowed: true });
    expect(await resync.exit).toBe(0);
  });

  it('allows one volume’s resync, and no second one of it', async (context) => {
    const { expect } = context;
    const { call, channel } = await setUp(context);
    await channel.changePolicy(NO_RESYNC, { ...NO_RESYNC, allowedMinors: [1000] });
    expect(await call('before-resync-target', 'minor-1000').exit).toBe(0);
    expect(await call('after-resync-target', 'minor-1000').exit).toBe(0);
    expect(await call('before-resync-target', 'minor-1000').soon()).toBe('waiting');
  });

  it('refuses the resync of a resource of ours whose folder is lost', async (context) => {
    const { call } = await setUp(context);
    context.expect(await call('before-resync-target', 'sr-fedcba9876543210').exit).toBe(1);
  });

  it('holds a lost link down until DRBD has the order to close it', async (context) => {
    const { expect } = context;
    const { call, channel, waiting } = await setUp(context);
    await channel.changePolicy(NO_RESYNC, { ...NO_RESYNC, holdsReconnect: true });
    const held = call('disconnected');
    await waiting();
    const kernel: any = { connection: 'NetworkFailure' };
    await channel.whileClosingLink({ freshStateOf: async () => kernel }, async () => {
      expect(await held.soon()).toBe('waiting');
      kernel.connection = 'Disconnecting';
      await held.exit;
    });
  });

  it('gives up a resync that is in the way of closing the link', async (context) => {
    const { call, channel } = await setUp(context);
    await channel.whileClosingLink({ freshStateOf: async () => undefined }, async () =>
      context.expect(await call('before-resync-target').exit).toBe(1),
    );
  });

  it('leaves calls that a later boot sees as expired', async (context) => {
    const { call, host, waiting } = await setUp(context);
    call('fence-peer');
    await waiting();
    const { calls } = await new HelperChannel(host, RESOURCE, 'a-later-boot').read();
    context.expect(calls).toMatchObject([{ event: 'expired' }]);
  });
});
