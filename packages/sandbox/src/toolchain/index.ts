import { existsSync } from 'node:fs';
import { chmod, copyFile, mkdir, mkdtemp, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { messageOf } from '../system/errors';
import { cacheDir, findOnPath, isProgram } from '../system/paths';
import { showProgress, type Progress } from '../system/progress';
import { run, tryRun } from '../system/run';
import { downloadRelease } from './download';
import {
  OFFICIAL_SITES,
  supportedArch,
  TOOL_NAMES,
  TOOLS,
  type ReleaseSites,
  type Toolchain,
  type ToolName,
} from './tools';

export interface ToolchainOptions {
  env?: NodeJS.ProcessEnv;
  sites?: ReleaseSites;
  machine?: { platform: string; arch: string };
  progress?: Progress;
}

const DRAFT_PREFIX = 'draft-';
const DRAFT_LIFETIME_MS = 6 * 3600_000;

export function ensureToolchain(options: ToolchainOptions = {}): Promise<Toolchain> {
  return ensureTools(TOOL_NAMES, options);
}

export async function ensureKubelet(): Promise<string> {
  return (await ensureTools(['kubelet'], {})).kubelet;
}

export async function ensureHelm(): Promise<string> {
  return (await ensureTools(['helm'], {})).helm;
}

export async function ensureKubeScheduler(): Promise<string> {
  return (await ensureTools(['kube-scheduler'], {}))['kube-scheduler'];
}

export async function ensurePromtool(options: ToolchainOptions = {}): Promise<string> {
  return (await ensureTools(['promtool'], options)).promtool;
}

/**
 * Finds each program in SITE_RECOVERY_BIN_DIR or the cache, and installs the rest into the cache from
 * conda-forge or, failing that, from the projects' own releases or the distribution's packages.
 */
async function ensureTools<Name extends ToolName>(
  wanted: readonly Name[],
  options: ToolchainOptions,
): Promise<Record<Name, string>> {
  const { env = process.env, sites = OFFICIAL_SITES, machine = process, progress = showProgress } = options;
  const arch = supportedArch(machine);
  const cache = join(cacheDir(env), 'tools', arch);
  const folder = env.SITE_RECOVERY_BIN_DIR ? resolve(env.SITE_RECOVERY_BIN_DIR) : undefined;
  if (folder && !existsSync(folder)) {
    throw new Error(`SITE_RECOVERY_BIN_DIR names ${folder}, which does not exist. Correct it or unset it.`);
  }

  const locate = (name: ToolName): string =>
    folder && isProgram(join(folder, name))
      ? join(folder, name)
      : join(cache, `${name}-${TOOLS[name].version}`, name);
  const toolchain = Object.fromEntries(wanted.map((name) => [name, locate(name)])) as Record<Name, string>;
  const missing = (): Name[] => wanted.filter((name) => !isProgram(toolchain[name]));
  const inConda = (): boolean => missing().every((name) => TOOLS[name].condaPackage);
  if (missing().length === 0) return toolchain;

  const draft = await newDraft(cache);
  const failures: string[] = [];
  const attempt = (install: () => Promise<void>): Promise<void> =>
    install().catch((error: unknown) => {
      failures.push(messageOf(error));
      progress(`  ${messageOf(error)}`);
    });
  try {
    const conda = findOnPath(['micromamba', 'mamba', 'conda'], env);
    if (conda && inConda()) {
      await attempt(async () => {
        const names = missing();
        progress(`Installing ${withVersions(names)} from conda-forge with ${basename(conda)} (once)`);
        const bin = await installFromConda(conda, names, join(draft, 'conda'), env);
        for (const name of names) await publish(join(bin, name), toolchain[name], draft);
      });
    }
    await attempt(async () => {
      for (const name of missing()) {
        progress(`Downloading ${withVersions([name])} (once)`);
        const program = await downloadRelease(TOOLS[name].release(sites, arch), draft, progress);
        await publish(program, toolchain[name], draft);
      }
    });
    const aptGet = findOnPath(['apt-get'], env);
    for (const name of missing()) {
      const { aptPackages } = TOOLS[name];
      if (!aptGet || !aptPackages) continue;
      await attempt(async () => {
        progress(`Unpacking ${name} from the distribution’s package (once)`);
        const bin = await unpackFromApt(aptGet, aptPackages, join(draft, name), env);
        await publish(join(bin, name), toolchain[name], draft);
      });
    }
  } finally {
    await rm(draft, { recursive: true, force: true });
  }

  if (missing().length === 0) return toolchain;
  throw new Error(
    [
      `Could not install ${withVersions(missing())}:`,
      ...failures.map((failure) => `  - ${failure}`),
      `Put these programs (linux-${arch}) in one folder and name it in SITE_RECOVERY_BIN_DIR.`,
      ...(inConda() ? ['Or install micromamba, so that they can come from conda-forge.'] : []),
    ].join('\n'),
  );
}

function withVersions(names: ToolName[]): string {
  return names.map((name) => `${name} ${TOOLS[name].version}`).join(', ');
}

/** Each install works in a folder of its own, so several can run at once. Abandoned ones are swept. */
async function newDraft(cache: string): Promise<string> {
  await mkdir(cache, { recursive: true });
  for (const name of await readdir(cache)) {
    const path = join(cache, name);
    const changed = (await stat(path).catch(() => undefined))?.mtimeMs ?? Date.now();
    if (name.startsWith(DRAFT_PREFIX) && Date.now() - changed > DRAFT_LIFETIME_MS) {
      await rm(path, { recursive: true, force: true });
    }
  }
  return mkdtemp(join(cache, DRAFT_PREFIX));
}

async function installFromConda(
  conda: string,
  names: ToolName[],
  prefix: string,
  env: NodeJS.ProcessEnv,
): Promise<string> {
  const packages = new Set(
    names.map((name) => `${TOOLS[name].condaPackage ?? name}==${TOOLS[name].version}`),
  );
  const flags = ['--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge'];
  await run(conda, ['create', ...flags, ...packages], { env });
  return join(prefix, 'bin');
}

/** With package lists of its own, so that it needs no root and changes nothing outside `dir`. */
async function unpackFromApt(
  aptGet: string,
  names: string[],
  dir: string,
  env: NodeJS.ProcessEnv,
): Promise<string> {
  await mkdir(join(dir, 'lists', 'partial'), { recursive: true });
  const settings = ['-qq', '-o', `Dir::State::Lists=${join(dir, 'lists')}`, '-o', `Dir::Cache=${dir}`];
  await run(aptGet, [...settings, 'update'], { env });
  for (const name of names) {
    const download = name === names.at(-1) ? run : tryRun;
    await download(aptGet, [...settings, 'download', name], { env, cwd: dir });
    const archive = (await readdir(dir)).find((file) => file.endsWith('.deb'));
    if (!archive) continue;
    await run('dpkg', ['-x', archive, 'root'], { env, cwd: dir });
    break;
  }
  return join(dir, 'root', 'usr', 'bin');
}

/** A program appears in the cache whole or not at all. */
async function publish(program: string, destination: string, draft: string): Promise<void> {
  const copy = join(draft, `${basename(destination)}.ready`);
  await copyFile(program, copy);
  await chmod(copy, 0o755);
  const file = await open(copy);
  await file.sync().finally(() => file.close());
  await mkdir(dirname(destination), { recursive: true });
  await rename(copy, destination);
}
