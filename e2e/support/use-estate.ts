import { kubeVirtBinDir } from '@site-recovery/sandbox';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import { Estate, type EstateOptions } from './estate';

/** True under `pnpm test:kubevirt`, which runs these same files with real KubeVirt at both sites. */
export const onRealKubeVirt = process.env.REAL_KUBEVIRT === 'true';

/** A deadline that one guest is meant to miss, and within which the others must have started or stopped. */
export const SHORT_DEADLINE_SECONDS = onRealKubeVirt ? 12 : 4;

/** One estate for this file or `describe`. A test that fails prints the end of the logs, and they are kept. */
export function useEstate(options?: EstateOptions): Estate {
  const real: EstateOptions = onRealKubeVirt
    ? { realKubeVirt: { binDir: kubeVirtBinDir(), handler: 'stand-in' }, realScheduler: true, kubeVirt: {} }
    : {};
  const estate = new Estate({ ...options, ...real });
  let ran = false;
  let failed = false;
  beforeAll(() => estate.start().then(() => undefined));
  beforeEach(({ onTestFailed }) => {
    ran = true;
    onTestFailed(async () => {
      failed = true;
      console.error(await estate.recentLogs());
    });
  });
  afterAll(async () => {
    // No test ran, so a later `beforeAll` failed.
    if (!ran && estate.sandbox) console.error(await estate.recentLogs());
    await estate.stop({ keepLogs: failed || !ran });
  });
  return estate;
}
