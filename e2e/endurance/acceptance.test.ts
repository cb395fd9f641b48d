import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import {
  CLUSTER_IDS,
  DRBDResource,
  FailoverRequest,
  ProtectionZone,
  SYSTEM_NAMESPACE,
  WORKLOAD_MANAGER_LEASE,
} from '@site-recovery/api';
import { Lease, Namespace, PersistentVolume } from '@site-recovery/kube';
import { CLUSTER_NAMES, tryRun } from '@site-recovery/sandbox';
import { expect, test } from 'vitest';
import { useEstate, waitFor } from '../support';

const MAIN = fileURLToPath(new URL('../acceptance/main.ts', import.meta.url));

const estate = useEstate();
const acceptance = (...args: string[]) =>
  tryRun(process.execPath, ['--import', 'tsx', MAIN, '--kubeconfig', estate.sandbox.kubeconfigPath, ...args]);

async function expectNothingLeft() {
  for (const cluster of CLUSTER_NAMES) {
    const namespaces = await estate.clients[cluster].list(Namespace);
    expect(namespaces.filter(({ metadata }) => metadata.name.includes('acceptance'))).toEqual([]);
  }
  for (const site of CLUSTER_IDS) {
    expect(await estate.clients[site].list(DRBDResource)).toEqual([]);
    await waitFor(
      'the volumes to go',
      () => estate.clients[site].list(PersistentVolume),
      ({ length }) => !length,
    );
  }
  expect(await estate.clients.quorum.list(FailoverRequest)).toEqual([]);
}

test.each([
  [['--target', 'nowhere'], /no context.*nowhere/],
  [['--target', 'cluster1'], /--source and --target lead to one cluster/],
  [['--quorum', 'cluster1'], /lists no zones. Install the operator there/],
  [['--zone', 'dr-none'], /dr-none has no ProtectionZone/],
])('%j is refused, with the cause', async (args, cause) => {
  expect(await acceptance(...args)).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(cause) });
});

test('with only three contexts it makes a zone of its own, passes, and leaves nothing', async () => {
  const result = await acceptance(
    '--source',
    'cluster2',
    '--target',
    'cluster1',
    '--volume-mode',
    'Filesystem',
  );
  expect(result).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/Unprotect it.*Passed\.\n$/s) });
  await expectNothingLeft();
  expect(await estate.clients.quorum.list(ProtectionZone)).toEqual([]);
  // Or the administrator's own zone would protect nothing until it had expired.
  const lease = await estate.clients.cluster1.get(Lease, {
    namespace: SYSTEM_NAMESPACE,
    name: WORKLOAD_MANAGER_LEASE,
  });
  expect(lease!.spec!.holderIdentity ?? '').toBe('');
});

test('interrupted with the VM at the other site, it brings the VM back and leaves only the zone that was there', async () => {
  const zone = await estate.createZone();
  const child = spawn(process.execPath, [
    '--import',
    'tsx',
    MAIN,
    '--kubeconfig',
    estate.sandbox.kubeconfigPath,
  ]);
  const exited = new Promise((resolve) => child.on('exit', resolve));
  const failovers = () => estate.clients.quorum.list(FailoverRequest);
  await waitFor('the failover to commit', failovers, ([first]) => first?.status?.committedAt, {
    timeoutMs: 180_000,
  });
  child.kill('SIGINT');
  expect(await exited).toBe(1);
  await expectNothingLeft();
  expect(await estate.clients.quorum.list(ProtectionZone)).toMatchObject([
    { metadata: { namespace: zone.namespace } },
  ]);
});
