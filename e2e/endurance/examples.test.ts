// Applies every example to the demo, as a newcomer would, and sees each do what its comment says.
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { useEstate, waitFor } from '../support';

const folder = fileURLToPath(new URL('../../examples/', import.meta.url));
const isReady = ({ conditions = [] }) =>
  conditions.some(({ type, status }) => type === 'Ready' && status === 'True');
const hasEnded = (status) => status.completedAt;

/** In an order in which each finds what it needs. */
const EXAMPLES = [
  { file: 'zone.yaml', until: isReady, status: { phase: 'Available' } },
  { file: 'protect.yaml', until: isReady, status: { phase: 'Protected' } },
  { file: 'group.yaml', until: isReady, status: { activeCluster: 'cluster1', memberCount: 1 } },
  { file: 'recovery-plan.yaml', until: isReady, status: {} },
  { file: 'drill-schedule.yaml', until: isReady, status: {} },
  { file: 'hook.yaml', until: isReady, status: {} },
  { file: 'drill.yaml', until: hasEnded, status: { result: 'Succeeded', hooks: [{ state: 'Succeeded' }] } },
  { file: 'verify.yaml', until: hasEnded, status: { phase: 'Completed' } },
  { file: 'reseed.yaml', until: hasEnded, status: { phase: 'Completed' } },
  { file: 'failover.yaml', until: hasEnded, status: { phase: 'Completed', dataLost: false } },
  { file: 'node-evacuation.yaml', until: hasEnded, status: { phase: 'Completed' } },
  { file: 'plan-run.yaml', until: hasEnded, status: { phase: 'Completed' } },
  { file: 'site-rebuild.yaml', until: hasEnded, status: { phase: 'Failed' } },
];
/** It names a snapshot, and the demo keeps none. */
const REFUSED = 'discard-snapshot.yaml';

describe('the examples', () => {
  const estate = useEstate({ empty: false });

  it('are all listed here', () => {
    const files = readdirSync(folder).filter((name) => name.endsWith('.yaml'));
    expect([...EXAMPLES.map(({ file }) => file), REFUSED].sort()).toEqual(files.sort());
  });

  it.each(EXAMPLES)('$file', async ({ file, until, status }) => {
    const kubectl = (...args) => estate.kubectl('quorum', [...args, '-f', folder + file]);
    await kubectl('apply');
    const read = async () => JSON.parse(await kubectl('get', '-o=json')).status ?? {};
    expect(await waitFor(file, read, until, { timeoutMs: 200_000, intervalMs: 1000 })).toMatchObject(status);
  });

  it(REFUSED, async () => {
    await expect(estate.kubectl('quorum', ['apply', '-f', folder + REFUSED])).rejects.toThrow(
      'has no kept snapshot',
    );
  });

  it('lost no write', async () => {
    const vm = { namespace: 'shop', name: 'orders-db' };
    await estate.waitForWrites(vm);
    expect(await estate.writes(vm)).toMatchObject({ lost: 0, dualWriters: 0 });
  });
});
