import { spawnSync } from 'node:child_process';
import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { ensureHelm } from '@site-recovery/sandbox/tools';
import { Command, InvalidArgumentError, Option } from 'commander';
import { inRepository, VERSION } from './charts';
import { replaceFolder, toYaml } from './files';
import {
  imageValues,
  LOCAL_REGISTRY,
  PROGRAM_IMAGES,
  taggedImages,
  type ImageName,
  type Images,
} from './image-names';
import { olmFiles, OPM_IMAGE } from './olm/files';

const OUTPUT = 'dist/release';

function matching(pattern: RegExp, advice: string): (text: string) => string {
  return (text) => {
    if (!pattern.test(text)) throw new InvalidArgumentError(advice);
    return text;
  };
}

const flags = new Command('pnpm images')
  .description(`Builds the images, and writes the files that install them to ${OUTPUT}.`)
  .option(
    '--registry <prefix>',
    'what each image’s name starts with',
    matching(
      /^[a-z0-9][-a-z0-9.]*(:\d+)?(\/[a-z0-9][-a-z0-9._]*)*$/,
      'Give a host and a path in lower case, such as registry.example.com/site-recovery.',
    ),
    LOCAL_REGISTRY,
  )
  .option(
    '--tag <tag>',
    'every image’s tag',
    matching(/^\w[-\w.]{0,127}$/, 'A tag is up to 128 letters, digits, dots, dashes and underscores.'),
    VERSION,
  )
  .option('--push', 'push each image, and name it by its digest from then on')
  .option('--base-image <image>', 'a Debian image with Node 24, in place of the Containerfiles’ own')
  .option('--opm-image <image>', 'the catalog’s base', OPM_IMAGE)
  .option('--no-olm', 'leave out the bundle and the catalog')
  .addOption(
    new Option('--engine <program>', 'what builds').choices(['buildah', 'podman']).default('buildah'),
  )
  .parse()
  .opts<{
    registry: string;
    tag: string;
    push?: boolean;
    baseImage?: string;
    opmImage: string;
    olm: boolean;
    engine: string;
  }>();

const tagged = taggedImages(flags.registry, flags.tag);
const digests = new Map<ImageName, string>();
/** OpenShift's mirrors apply to digests. */
const images: Images = (name) => {
  const digest = digests.get(name);
  return digest ? `${flags.registry}/${name}@${digest}` : tagged(name);
};

function engine(goal: string, ...args: string[]): void {
  const { error, status } = spawnSync(flags.engine, args, { cwd: inRepository(), stdio: 'inherit' });
  if (error) throw new Error(`Cannot run ${flags.engine} (${error.message}). Install it, or use --engine.`);
  if (status !== 0) throw new Error(`${flags.engine} could not ${goal}. Its reason is above.`);
}

async function build(name: ImageName, folder: string, context: string, args: string[] = []): Promise<void> {
  const image = tagged(name);
  const labels = { title: `site-recovery-${name}`, version: VERSION, licenses: 'Apache-2.0' };
  engine(
    `build ${image}`,
    'build',
    `--file=${folder}/Containerfile`,
    `--tag=${image}`,
    ...Object.entries(labels).map(([key, value]) => `--label=org.opencontainers.image.${key}=${value}`),
    ...args.map((arg) => `--build-arg=${arg}`),
    context,
  );
  if (!flags.push) return;
  const digestFile = inRepository('dist', 'digest');
  engine(`push ${image}`, 'push', `--digestfile=${digestFile}`, image);
  digests.set(name, (await readFile(digestFile, 'utf8')).trim());
}

/** Each of these names the digests of those before it, so the files are written anew after each. */
async function buildOlmImages(): Promise<void> {
  const write = async (): Promise<void> => replaceFolder(inRepository(OUTPUT, 'olm'), await olmFiles(images));
  await write();
  await build('bundle', `${OUTPUT}/olm/bundle`, `${OUTPUT}/olm/bundle`);
  await write();
  await build('catalog', `${OUTPUT}/olm/catalog`, `${OUTPUT}/olm/catalog`, [`OPM_IMAGE=${flags.opmImage}`]);
  await write();
}

try {
  await replaceFolder(inRepository(OUTPUT), new Map());
  await mkdir(inRepository(OUTPUT), { recursive: true });
  await copyFile(await ensureHelm(), inRepository('dist', 'helm'));
  const args = flags.baseImage ? [`BASE_IMAGE=${flags.baseImage}`] : [];
  for (const name of PROGRAM_IMAGES) await build(name, `images/${name}`, '.', args);
  await writeFile(inRepository(OUTPUT, 'values.yaml'), toYaml(imageValues(images)));
  if (flags.olm) await buildOlmImages();

  const built = flags.olm ? [...PROGRAM_IMAGES, 'bundle' as const, 'catalog' as const] : PROGRAM_IMAGES;
  const list = built.map((name) => `${images(name)}\n`).join('');
  await writeFile(inRepository(OUTPUT, 'images.txt'), list);
  console.log(`\n${list}\nThe files that install these are in ${OUTPUT}: see docs/install.md.`);
} catch (error) {
  console.error(error instanceof Error ? error.message : String(error));
  process.exitCode = 1;
}
