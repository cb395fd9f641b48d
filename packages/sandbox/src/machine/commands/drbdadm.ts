import { isDeepStrictEqual } from 'node:util';
import type { ResourceConfig, VolumeConfig } from '../drbd/config';
import { HASHES } from '../drbd/config-options';
import { ConfigError } from '../drbd/config-syntax';
import { connect, disconnect } from '../drbd/connection';
import { attach, detach, invalidate, skipFirstSync } from '../drbd/disks';
import { resumeIo } from '../drbd/fencing';
import type { Resource } from '../drbd/resource';
import { readResource } from '../drbd/resource-file';
import { demote, promote } from '../drbd/roles';
import { requestRefusal } from '../drbd/states';
import { resyncMarked, setVerifyAlgorithm, startVerify } from '../drbd/verify';
import type { Volume } from '../drbd/volume';
import type { Kernel } from '../kernel';
import { applyActivityLog, createMetadata, drbdmetaFailure } from './drbdmeta';
import { askKernel, volumeAt } from './drbdsetup';
import { allowOnly, Exit, notSimulated, parseCommandLine, type Output, type Program } from './program';

const OPTIONS = {
  'config-file': { type: 'string', short: 'c' },
  'max-peers': { type: 'string' },
  force: { type: 'boolean' },
  'discard-my-data': { type: 'boolean' },
  'clear-bitmap': { type: 'boolean' },
  'verify-alg': { type: 'string' },
  'reset-bitmap': { type: 'string' },
  start: { type: 'string' },
  stop: { type: 'string' },
} as const;

const SECTOR_BYTES = 512;

/** An option with a value, which is passed on to `drbdsetup`. */
type Setting = 'verify-alg' | 'reset-bitmap' | 'start' | 'stop';

interface Call {
  kernel: Kernel;
  config: ResourceConfig;
  /** All of the resource's, or the one that was named. */
  volumes: VolumeConfig[];
  /** The subcommand's one option, as it is passed on to `drbdsetup`, or empty. */
  flag: string;
  maxPeers: number;
  settings: Partial<Record<Setting, string>>;
  output: Output;
}

interface Subcommand {
  option?: Exclude<keyof typeof OPTIONS, 'config-file'>;
  settings?: Setting[];
  run(call: Call): void | Promise<void>;
}

const SUBCOMMANDS: Record<string, Subcommand | undefined> = {
  'create-md': {
    option: 'force',
    run({ kernel, volumes, flag, maxPeers, output }) {
      for (const volume of volumes) createMetadata(kernel, volume, { force: flag !== '', maxPeers }, output);
    },
  },
  up: { run: (call) => asPlan(bringUp(call, { adjusting: false })) },
  'new-resource': {
    run({ kernel: { drbd }, config }) {
      if (!drbd.resources.has(config.name)) drbd.addResource(config);
    },
  },
  'new-minor': {
    run: (call) =>
      onResource(call, 'new-minor', (resource) => addVolumes(call, resource, { adjusting: false })),
  },
  'new-peer': { run: (call) => onResource(call, 'new-peer', () => undefined) },
  'new-path': { run: (call) => onResource(call, 'new-path', (resource) => (resource.hasPath = true)) },
  'del-path': {
    run: (call) =>
      onResource(call, 'del-path', (resource) => {
        if (resource.connection !== 'StandAlone') throw requestRefusal('noPath');
        resource.hasPath = false;
      }),
  },
  'peer-device-options': { run: (call) => onResource(call, 'peer-device-options', () => undefined) },
  adjust: { run: (call) => asPlan(bringUp(call, { adjusting: true })) },
  down: {
    run({ kernel: { drbd }, config: { name } }) {
      const resource = drbd.resources.get(name);
      return setup(name, `down ${name}`, () => resource && drbd.takeDown(resource));
    },
  },
  primary: {
    option: 'force',
    run: (call) => onResource(call, 'primary', (resource, force) => promote(resource, { force })),
  },
  secondary: {
    option: 'force',
    run: (call) => onResource(call, 'secondary', (resource, force) => demote(resource, { force })),
  },
  connect: {
    option: 'discard-my-data',
    run: (call) =>
      onResource(call, 'connect', (resource, discardMyData) => connect(resource, { discardMyData })),
  },
  disconnect: {
    option: 'force',
    run: (call) => onResource(call, 'disconnect', (resource, force) => disconnect(resource, { force })),
  },
  attach: {
    async run({ kernel, volumes }) {
      for (const volume of volumes) await attachVolume(kernel, volume);
    },
  },
  detach: {
    option: 'force',
    run: (call) => onVolumes(call, 'detach', (volume, force) => detach(volume, { force })),
  },
  'resume-io': { run: (call) => onVolumes(call, 'resume-io', ({ resource }) => resumeIo(resource)) },
  invalidate: { run: (call) => onVolumes(call, 'invalidate', invalidate) },
  'invalidate-remote': {
    settings: ['reset-bitmap'],
    run(call) {
      if (call.settings['reset-bitmap'] !== 'no')
        throw notSimulated(1, 'invalidate-remote without --reset-bitmap=no');
      return onVolumes(call, 'invalidate-remote', resyncMarked);
    },
  },
  'net-options': {
    settings: ['verify-alg'],
    run(call) {
      const algorithm = call.settings['verify-alg'];
      if (algorithm === undefined || !['', ...HASHES].includes(algorithm))
        throw notSimulated(1, 'net-options without a known --verify-alg');
      return onResource(call, 'net-options', (resource) => setVerifyAlgorithm(resource, algorithm));
    },
  },
  verify: {
    settings: ['start', 'stop'],
    run(call) {
      // Without --start, DRBD goes on from wherever its last verify stopped.
      const { start = '', stop = '' } = call.settings;
      if (![start, stop].every((sector) => /^\d+s$/.test(sector)))
        throw notSimulated(1, 'verify without --start and --stop in sectors');
      const bytes = (sector: string): number => Number.parseInt(sector) * SECTOR_BYTES;
      return onVolumes(call, 'verify', (volume) => startVerify(volume, bytes(start), bytes(stop)));
    },
  },
  'new-current-uuid': {
    option: 'clear-bitmap',
    run(call) {
      if (!call.flag) throw notSimulated(1, 'new-current-uuid without --clear-bitmap');
      return onVolumes(call, 'new-current-uuid', skipFirstSync);
    },
  },
  // With drbd-utils 9.22 and DRBD 9.3, this goes to drbdmeta even while the resource is up.
  outdate: {
    run({ kernel, volumes }) {
      const attached = volumes.find(({ minor }) => kernel.drbd.volumeAt(minor)?.attachment);
      if (!attached) throw notSimulated(1, 'outdate of a detached volume');
      throw drbdmetaFailure(attached, 'outdate', 20, `Device '${attached.minor}' is configured!`);
    },
  },
};

export const drbdadm: Program = (kernel, args, output) => {
  const { values, positionals } = parseCommandLine(args, OPTIONS, 1);
  const { 'config-file': path = '/etc/drbd.conf', 'max-peers': maxPeers, ...flags } = values;
  const [name = '', object, extra] = positionals;
  const subcommand = Object.hasOwn(SUBCOMMANDS, name) ? SUBCOMMANDS[name] : undefined;
  if (!subcommand || object === undefined || extra !== undefined)
    throw notSimulated(1, `drbdadm ${args.join(' ')}`);
  if (maxPeers !== undefined && (name !== 'create-md' || !/^[1-9]$/.test(maxPeers)))
    throw notSimulated(1, `--max-peers=${maxPeers}`);
  allowOnly(flags, [subcommand.option ?? [], subcommand.settings ?? []].flat(), 1);

  const [resourceName = '', number] = object.split('/');
  const config = loadConfig(kernel, path, resourceName);
  const volumes = config?.volumes.filter(
    (volume) => number === undefined || String(volume.number) === number,
  );
  if (!config || !volumes?.length)
    throw new Exit(1, `'${object}' not defined in your config (for this host).`);
  const flag = Object.keys(flags)
    .map((option) => ` --${option}`)
    .join('');
  return subcommand.run({
    kernel,
    config,
    volumes,
    flag,
    maxPeers: Number(maxPeers ?? 1),
    settings: flags,
    output,
  });
};

function loadConfig({ files, chassis }: Kernel, path: string, name: string): ResourceConfig | undefined {
  try {
    return readResource(files, path, chassis.name, name);
  } catch (error) {
    throw error instanceof ConfigError ? new Exit(10, error.message) : error;
  }
}

/** One run of `drbdsetup`, whose failure `drbdadm` passes on. */
async function setup(object: string, command: string, request: () => unknown): Promise<void> {
  await askKernel(object, request).catch((error: unknown) => {
    if (!(error instanceof Exit)) throw error;
    const { exitCode, message } = error;
    throw new Exit(
      exitCode,
      `${message}\nCommand 'drbdsetup ${command}' terminated with exit code ${exitCode}`,
    );
  });
}

/** A subcommand of several steps exits 1, whichever step failed. */
async function asPlan(steps: Promise<void>): Promise<void> {
  await steps.catch((error: unknown) => {
    throw error instanceof Exit ? new Exit(1, error.message) : error;
  });
}

function onResource(
  { kernel, config, flag }: Call,
  verb: string,
  request: (resource: Resource, flagged: boolean) => unknown,
): Promise<void> {
  const peer = verb.endsWith('connect') ? ` ${config.peer.nodeId}` : '';
  return setup(config.name, `${verb} ${config.name}${peer}${flag}`, () => {
    const resource = kernel.drbd.resources.get(config.name);
    if (!resource) throw requestRefusal('unknownResource');
    return request(resource, flag !== '');
  });
}

async function onVolumes(
  { kernel, volumes, flag }: Call,
  verb: string,
  request: (volume: Volume, flagged: boolean) => unknown,
): Promise<void> {
  for (const minor of volumes.map((volume) => String(volume.minor))) {
    await setup(minor, `${verb} ${minor}${flag}`, () => request(volumeAt(kernel.drbd, minor), flag !== ''));
  }
}

function attachVolume(kernel: Kernel, config: VolumeConfig): Promise<void> {
  const { minor, backingPath, metadataPath } = config;
  applyActivityLog(kernel, config);
  return setup(String(minor), `attach ${minor} ${backingPath} ${metadataPath} flexible`, () => {
    const volume = volumeAt(kernel.drbd, String(minor));
    if (!volume.attachment) volume.config = config;
    attach(volume);
  });
}

/** A step that fails leaves the earlier ones in place, so a resource can be left half up. */
async function bringUp(call: Call, { adjusting }: { adjusting: boolean }): Promise<void> {
  const { kernel, config } = call;
  const resource = kernel.drbd.resources.get(config.name) ?? kernel.drbd.addResource(config);
  if (adjusting) await reconfigure(resource, config);
  await addVolumes(call, resource, { adjusting });
  resource.hasPath = true;
  for (const volume of config.volumes) {
    if (!resource.volumes.get(volume.number)?.attachment) await attachVolume(kernel, volume);
  }
  if (resource.connection === 'StandAlone') connect(resource, { discardMyData: false });
}

async function addVolumes(
  { kernel: { drbd }, config }: Call,
  resource: Resource,
  { adjusting }: { adjusting: boolean },
): Promise<void> {
  const { name } = config;
  for (const volume of config.volumes) {
    if (adjusting && resource.volumes.has(volume.number)) continue;
    const command = `new-minor ${name} ${volume.minor} ${volume.number}`;
    const taken = drbd.volumeAt(volume.minor) !== undefined;
    await setup(name, command, () => drbd.addVolume(resource, volume)).catch((error: unknown) => {
      const warning = `${command}: sysfs node '/sys/devices/virtual/block/drbd${volume.minor}' (already? still?) exists`;
      throw taken && error instanceof Exit ? new Exit(1, `${warning}\n${error.message}`) : error;
    });
  }
}

async function reconfigure(resource: Resource, config: ResourceConfig): Promise<void> {
  const layout = ({ volumes }: ResourceConfig): unknown[] =>
    volumes
      .filter(({ number }) => resource.volumes.has(number))
      .map((each) => [each.minor, each.backingPath, each.metadataPath]);
  if (!isDeepStrictEqual(layout(resource.config), layout(config))) {
    throw notSimulated(1, 'adjust that removes a volume or changes its devices');
  }
  if (!isDeepStrictEqual([resource.config.local, resource.config.peer], [config.local, config.peer])) {
    await setup(config.name, `disconnect ${config.name} ${config.peer.nodeId}`, () =>
      disconnect(resource, { force: false }),
    );
  }
  await setup(config.name, `net-options ${config.name} ${config.peer.nodeId}`, () =>
    setVerifyAlgorithm(resource, config.verifyAlgorithm),
  );
  resource.config = config;
  for (const volume of config.volumes)
    Object.assign(resource.volumes.get(volume.number) ?? {}, { config: volume });
  resource.commit();
}
