import { kubeVirtBinDir } from '@site-recovery/sandbox';
import { labNodes } from '@site-recovery/sandbox/lab';
import { expect, test } from 'vitest';
import { showKernelLogsOnFailure } from '../lab/kernel-log';
import { runAcceptanceWithPowerLoss, showKubeletLogsOnFailure } from '../lab/real-nodes';
import { useEstate } from '../support';

if (!process.env.LAB_DRBD_MODULES)
  throw new Error('The real stack has DRBD 9. Set LAB_DRBD_MODULES: see docs/lab.md.');
const binDir = kubeVirtBinDir();

const estate = useEstate({
  hardware: labNodes(binDir),
  realScheduler: true,
  realKubeVirt: { binDir, handler: 'real' },
});
estate.timeoutMs = 600_000;
estate.intervalMs = 500;
showKernelLogsOnFailure(() => estate.sandbox.hardware);
showKubeletLogsOnFailure(estate);

test('a real guest is protected, drilled, failed over, recovered from a power loss, failed back and unprotected', async () => {
  const boots = await runAcceptanceWithPowerLoss(estate);
  console.log(boots);
  // One boot to begin with and one for each move, all with the same TPM. Making it had powered it on once.
  expect(boots.map(({ tpm }) => tpm)).toEqual([2, 3, 4, 5, 6, 7, 8]);
});
