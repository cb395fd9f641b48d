// The images on a lab node, as one archive for `ctr images import`. No registry is involved.
import { createHash } from 'node:crypto';
import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { HANDLER_IMAGE, LAUNCHER_IMAGE, SHELL_IMAGE } from '../../kubelet/images';
import { readContainerfile, type Containerfile } from '../../system/containerfile';
import { REPOSITORY } from '../../system/paths';
import { run } from '../programs';

/** For pods of a test's own. It has a tag, or the kubelet would try to pull it. */
export const NODE_SHELL_IMAGE = `${SHELL_IMAGE}:1`;

type Files = Record<string, string | Buffer>;

interface Image {
  names: string[];
  /** Where the guest has mounted the disk that is its base: see guest/node/start.sh. */
  base: '/image' | '/kubevirt';
  user?: string;
  entrypoint?: string[];
  /** All are executable. */
  files?: Files;
}

const chartValues = z.object({ images: z.object({ controlPlane: z.string(), nodeAgent: z.string() }) });
const guestFile = (name: string): Promise<Buffer> => readFile(new URL(`../guest/${name}`, import.meta.url));

async function filesOf(copies: Containerfile['copies']): Promise<Files> {
  const files: Files = {};
  for (const { source, target } of copies) files[target] = await readFile(join(REPOSITORY, source));
  return files;
}

async function productImages(isDrbd8: boolean): Promise<Image[]> {
  const values = join(REPOSITORY, 'charts/site-recovery-workload-control-plane/values.yaml');
  const { images } = chartValues.parse(parse(await readFile(values, 'utf8')));
  const agent = readContainerfile('node-agent');
  const controlPlane = readContainerfile('control-plane');
  const files = await filesOf(agent.copies);
  const probe = await filesOf(
    controlPlane.copies.filter(({ target }) => target.startsWith('/isolation-probe')),
  );
  // The chart has no value for this flag, which is unsupported.
  if (isDrbd8)
    files['/drbd-node-agent'] = String(files['/drbd-node-agent']).replace('"$@"', '"$@" --allow-drbd-8');
  return [
    { names: [images.nodeAgent], base: '/image', user: agent.user, files },
    // The managers run outside the guests, and other helper pods run only programs of its base.
    { names: [images.controlPlane], base: '/image', user: controlPlane.user, files: probe },
  ];
}

async function kubeVirtImages(areReal: boolean): Promise<Image[]> {
  const launcher = { names: [`${LAUNCHER_IMAGE}:latest`], user: '107' };
  if (!areReal) {
    const files = {
      '/usr/bin/virt-launcher-monitor': await guestFile('launcher.sh'),
      '/usr/bin/virt-tail': await guestFile('tail.sh'),
    };
    return [{ ...launcher, base: '/image', files }];
  }
  return [
    { ...launcher, base: '/kubevirt', files: { '/usr/sbin/virtqemud': await guestFile('virtqemud.sh') } },
    { names: [`${HANDLER_IMAGE}:latest`], base: '/kubevirt' },
  ];
}

/** Returns the layer's digest, which is also its file's name. */
async function packLayer(archive: string, files: Files): Promise<string> {
  const root = await mkdtemp(`${archive}-layer-`);
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), content);
  }
  const alike = ['--owner=0', '--group=0', '--mode=0755', '--mtime=@0'];
  await run('tar', ['-cf', `${root}.tar`, ...alike, '-C', root, '.']);
  const digest = createHash('sha256')
    .update(await readFile(`${root}.tar`))
    .digest('hex');
  await rename(`${root}.tar`, join(archive, digest));
  await rm(root, { recursive: true });
  return digest;
}

/** Returns the archive's path. */
export async function packImages(
  dir: string,
  { kubeVirtDir, isDrbd8 }: { kubeVirtDir: string | undefined; isDrbd8: boolean },
): Promise<string> {
  const archive = join(dir, 'images');
  await mkdir(archive);
  const images: Image[] = [
    { names: ['localhost/lab/pause:1', NODE_SHELL_IMAGE], base: '/image', entrypoint: ['sleep', 'infinity'] },
    ...(await productImages(isDrbd8)),
    ...(await kubeVirtImages(kubeVirtDir !== undefined)),
  ];

  const manifest = [];
  for (const [index, { names, base, user, entrypoint, files }] of images.entries()) {
    const layers = [await packLayer(archive, { '/.lab-root': base })];
    if (files) layers.push(await packLayer(archive, files));
    const configuration = {
      architecture: 'amd64',
      os: 'linux',
      config: { User: user, Entrypoint: entrypoint, Env: ['PATH=/usr/local/bin:/usr/sbin:/usr/bin'] },
      rootfs: { type: 'layers', diff_ids: layers.map((digest) => `sha256:${digest}`) },
    };
    await writeFile(join(archive, `${index}.json`), JSON.stringify(configuration));
    manifest.push({ Config: `${index}.json`, RepoTags: names, Layers: layers });
  }
  await writeFile(join(archive, 'manifest.json'), JSON.stringify(manifest));
  await run('tar', ['-cf', `${archive}.tar`, '-C', archive, '.']);
  return `${archive}.tar`;
}
