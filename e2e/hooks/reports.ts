import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { FailoverRequest, Hook, TestFailover } from '@site-recovery/api';
import { expect, test } from 'vitest';
import type { Estate, Zone } from '../support';
import { tsrctl } from '../support/tsrctl';

const EXAMPLE = fileURLToPath(new URL('../../examples/hook.yaml', import.meta.url));

/** On what the tests before these have left of the group, which has a target of 600 s. */
export function registerReports(estate: Estate, zone: () => Zone, group: string) {
  const ofGroup = ({ spec }: FailoverRequest | TestFailover) => spec.protectionGroupRef.name === group;

  test('tsrctl reports on a failover and a drill from their stored status', async () => {
    const { quorum } = estate.clients;
    const { namespace } = zone();
    const failover = (await quorum.list(FailoverRequest, { namespace })).find(
      (it) => ofGroup(it) && it.status?.phase === 'Completed',
    )!;
    const drill = (await quorum.list(TestFailover, { namespace })).find(ofGroup)!;
    const pageOf = (name: string) => join(estate.sandbox.logDir, `${name}.html`);

    const json = await tsrctl(
      estate,
      'report',
      failover.metadata.name,
      '-o',
      'json',
      '--html',
      pageOf('failover'),
    );
    const { requestedBy, recoveryTimeSeconds: seconds, hooks } = failover.status!;
    expect(JSON.parse(json.stdout)).toMatchObject({
      requestedBy,
      data: 'NoneLost',
      recoveryTime: { seconds, targetSeconds: 600, verdict: 'Met' },
      groups: [{ hooks: hooks!.map(({ name, state }) => ({ name, state })) }],
    });

    const summary = await tsrctl(estate, 'report', `drill/${drill.metadata.name}`, '--html', pageOf('drill'));
    expect(summary.stdout).toMatch(/Recovery time +[\d.]+ (s|min).*Target of 10 min met/);
    const page = await readFile(pageOf('drill'), 'utf8');
    for (const text of [`Drill of ${group}`, 'Copies paired', 'Verify drill', 'waiting\nthrough'])
      expect(page).toContain(text);

    expect(await tsrctl(estate, 'report', 'run/absent')).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('There is no run absent'),
    });
  });

  test('the example applies, and tsrctl lists and suspends it', async () => {
    const manifest = (await readFile(EXAMPLE, 'utf8')).replace('dr-production', zone().namespace);
    await estate.kubectl('quorum', ['apply', '-f', '-'], manifest);
    const ref = zone().ref('check-shop');
    await estate.waitFor('quorum', Hook, ref, 'to be judged', ({ status }) => status?.message);
    const { stdout } = await tsrctl(estate, 'hook', 'list', 'production-pg');
    expect(stdout).toMatch(/check-shop +production-pg +VerifyDrill +drill +Target +Fail +UnknownGroup/);
    await tsrctl(estate, 'hook', 'suspend', ref.name);
    expect((await estate.clients.quorum.get(Hook, ref))!.spec.suspend).toBe(true);
  });
}
