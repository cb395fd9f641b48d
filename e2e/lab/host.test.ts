import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Hardware } from '@site-recovery/sandbox';
import { labHardware } from '@site-recovery/sandbox/lab';
import { afterAll, beforeAll, describe } from 'vitest';
import { registerHostSuite } from '../host-suite';
import { registerRealDiskCases } from '../host-suite/real-disks';
import { registerIpv6Case } from '../host-suite/tunnels';
import { showKernelLogsOnFailure } from './kernel-log';

describe('real kernels', () => {
  let dir: string;
  let hardware: Hardware;

  beforeAll(async () => {
    dir = await mkdtemp(join(tmpdir(), 'lab-'));
    let last = 0;
    const subnet = `127.${128 + ((process.pid >> 8) % 127)}.${process.pid % 256}`;
    hardware = await labHardware({ dir, nextLoopbackAddress: () => `${subnet}.${++last}` });
  });

  afterAll(async () => {
    await hardware?.close();
    await rm(dir, { recursive: true });
  });

  showKernelLogsOnFailure(() => hardware);
  registerHostSuite(() => hardware);
  registerIpv6Case(() => hardware);
  describe('other disks', () => registerRealDiskCases(() => hardware));
});
