import { copyFile, cp, mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { GuestImage } from './image';
import { run } from './programs';

const beside = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Packs the guests' own root with the lab's own programs, and returns the file. */
export async function packInitramfs(
  image: GuestImage,
  dir: string,
  { drbdModules, imageArchive }: { drbdModules?: string; imageArchive?: string },
): Promise<string> {
  const root = join(dir, 'host-root');
  await cp(image.hostRoot, root, { recursive: true });
  await cp(beside('guest/init.sh'), join(root, 'init'));
  for (const name of ['boot.sh', 'container.sh', 'node']) {
    await cp(beside(`guest/${name}`), join(root, 'lab', name), { recursive: true });
  }
  if (imageArchive) await cp(imageArchive, join(root, 'lab/node/images.tar'));
  await build({
    entryPoints: [beside('guest/main.ts')],
    outfile: join(root, 'lab/daemon.mjs'),
    bundle: true,
    platform: 'node',
    format: 'esm',
    banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
  });
  if (drbdModules) await replaceDrbd(join(root, 'lib/modules', image.kernelRelease), image, drbdModules);
  await run('depmod', ['-b', root, image.kernelRelease]);

  const initramfs = join(dir, 'initramfs');
  await run('sh', ['-c', 'find . | bin/busybox cpio -o -H newc -R 0:0 >"$1"', 'sh', initramfs], root);
  await rm(root, { recursive: true });
  return initramfs;
}

async function replaceDrbd(modulesDir: string, image: GuestImage, source: string): Promise<void> {
  const modules = (await readdir(source).catch(() => [])).filter((name) => name.endsWith('.ko'));
  for (const needed of ['drbd.ko', 'drbd_transport_tcp.ko']) {
    if (!modules.some((name) => name === needed)) {
      throw new Error(`LAB_DRBD_MODULES names ${source}, which holds no ${needed}.`);
    }
  }
  const target = join(modulesDir, 'kernel/drivers/block/drbd');
  await rm(target, { recursive: true });
  await mkdir(target);
  for (const name of modules) {
    const [builtFor] = (await run('modinfo', ['--field', 'vermagic', join(source, name)])).split(' ');
    if (builtFor !== image.kernelRelease) {
      throw new Error(
        `${name} in LAB_DRBD_MODULES is for kernel ${builtFor ?? ''}, but the lab boots ${image.kernelRelease}.`,
      );
    }
    await copyFile(join(source, name), join(target, name));
  }
}
