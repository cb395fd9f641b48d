// The acceptance test's verdict rests on this guest, so it is shown to notice a loss.
import { spawn } from 'node:child_process';
import { mkdtemp, open, readFile, rm, truncate, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { run } from '@site-recovery/sandbox';
import { afterAll, expect, test } from 'vitest';
import { checkSuccession, readLine, type Boot } from '../acceptance/guest/console';
import { BOOT_SECTOR } from '../acceptance/guest/vm';

const cwd = await mkdtemp(join(tmpdir(), 'counter-'));
afterAll(() => rm(cwd, { recursive: true }));

/** Boots the disk, and cuts the power once the guest has acknowledged this record. */
async function bootUntil(record: number) {
  const machine = '-accel tcg -nodefaults -display none -serial stdio -drive file=disk,format=raw,if=virtio';
  const qemu = spawn('qemu-system-x86_64', machine.split(' '), { cwd });
  const boot: Boot = {};
  for await (const line of createInterface({ input: qemu.stdout })) {
    readLine(boot, line);
    if (boot.ack! >= record) qemu.kill('SIGKILL');
  }
  return boot;
}

test('counter.hex is counter.s, assembled', async () => {
  const source = fileURLToPath(new URL('../acceptance/guest/counter.s', import.meta.url));
  await run('as', ['--32', '-o', 'counter.o', source], { cwd });
  await run('objcopy', ['-O', 'binary', 'counter.o', 'counter'], { cwd });
  const asLines = (bytes: Buffer) => bytes.toString('hex').replace(/.{64}/g, '$&\n');
  expect(asLines(BOOT_SECTOR)).toBe(asLines(await readFile(join(cwd, 'counter'))));
});

test('the guest finds what it was promised, and misses one record that is taken away', async () => {
  await writeFile(join(cwd, 'disk'), BOOT_SECTOR);
  await truncate(join(cwd, 'disk'), 16 * 2 ** 20);
  const first = await bootUntil(34);
  const second = await bootUntil(1);
  expect(first.found).toBe(0);
  checkSuccession(first, second);

  const disk = await open(join(cwd, 'disk'), 'r+');
  await disk.write(Buffer.alloc(512), 0, 512, 33 * 512).finally(() => disk.close());
  const third = await bootUntil(1);
  expect(third.found).toBe(32);
  expect(() => checkSuccession(second, third)).toThrow(/acknowledged writes are lost/);
  expect(() => checkSuccession({ ...first, tpm: 2 }, { ...second, tpm: 1 })).toThrow(/TPM lost its state/);
});
