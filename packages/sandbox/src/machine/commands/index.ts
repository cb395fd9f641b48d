import type { Kernel } from '../kernel';
import { SystemError } from '../system-error';
import { blockdev, fallocate, losetup } from './util-linux';
import { dd } from './dd';
import { dmsetup } from './dmsetup';
import { drbdadm } from './drbdadm';
import { drbdsetup } from './drbdsetup';
import { cp, find, mke2fs, mount, sync, umount } from './filesystems';
import { ip } from './ip';
import { lvchange, lvcreate, lvextend, lvremove, vgmknodes } from './lvm';
import { lvs, pvs } from './lvs';
import { Exit, type Output, type Program } from './program';
import { sh } from './sh';
import { wg } from './wg';

const PROGRAMS = new Map<string, Program>(
  Object.entries({
    blockdev,
    cp,
    dd,
    dmsetup,
    drbdadm,
    drbdsetup,
    fallocate,
    find,
    ip,
    losetup,
    lvchange,
    lvcreate,
    lvextend,
    lvremove,
    lvs,
    mke2fs,
    mount,
    pvs,
    sync,
    umount,
    sh,
    vgmknodes,
    wg,
  }),
);

/** Starting a program is never instant, so its caller can be overtaken by what the kernel does meanwhile. */
const START_MS = 2;

/** Rejects when there is no such program. */
export async function startProgram(
  kernel: Kernel,
  name: string,
  args: readonly string[],
  output: Output,
): Promise<{ exitCode: number; stderr: string }> {
  const program = PROGRAMS.get(name);
  if (!program) throw new SystemError('ENOENT', name);
  await kernel.timers.sleep(START_MS);
  try {
    await program(kernel, [...args], output);
    return { exitCode: 0, stderr: '' };
  } catch (error) {
    if (error instanceof Exit) return { exitCode: error.exitCode, stderr: `${error.message}\n` };
    throw error;
  }
}
