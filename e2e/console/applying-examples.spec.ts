// Here for the demo, which no spec has changed yet. e2e/endurance/examples.test.ts applies them in earnest.
import { readdirSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';

/** These name what the demo has only after another example, or after a disaster. */
const REFUSED: Record<string, RegExp> = {
  'discard-snapshot.yaml': /has no kept snapshot/,
  'plan-run.yaml': /There is no RecoveryPlan company/,
};
/** A guard refuses the observed kinds from anyone but Site Recovery's own accounts. */
const ZONE_CONTROLLER = 'system:serviceaccount:trilio-site-recovery-system:protection-zone-controller';

test('every example passes the API server and the webhooks', async ({ demo }) => {
  const files = readdirSync(new URL('../../examples', import.meta.url)).filter((name) =>
    name.endsWith('.yaml'),
  );
  const apply = (...names: string[]) =>
    demo.kubectl(
      'quorum',
      'apply',
      '--dry-run=server',
      ...names.map((name) => `--filename=examples/${name}`),
    );
  const accepted = files.filter((name) => !REFUSED[name]);
  expect((await apply(...accepted)).match(/server dry run/g)).toHaveLength(accepted.length);
  for (const [name, reason] of Object.entries(REFUSED)) await expect(apply(name)).rejects.toThrow(reason);
});

test('so does an example of each kind that Site Recovery makes itself', async ({ demo }) => {
  const atSites = ['drbd-node.yaml', 'drbd-resource.yaml', 'drill-snapshot.yaml'];
  for (const name of readdirSync(new URL('../../examples/observed', import.meta.url))) {
    const apply = ['apply', '--dry-run=server', `--filename=examples/observed/${name}`];
    const applied = atSites.includes(name)
      ? demo.kubectl('cluster1', ...apply)
      : demo.kubectl('quorum', ...apply, `--as=${ZONE_CONTROLLER}`, '--as-group=system:masters');
    expect(await applied).toContain('server dry run');
  }
});
