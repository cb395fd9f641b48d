import { isIP } from 'node:net';
import { posix } from 'node:path';
import type { Endpoint } from '@site-recovery/drbd';
import { KIB, MIB } from '../block/content';
import type { FileSystem } from '../file-system';
import type { ResourceConfig, VolumeConfig } from './config';
import { OPTION_SECTIONS, Options } from './config-options';
import { childrenOf, ConfigError, named, parseStatements, unexpected, type Statement } from './config-syntax';

const GLOBAL_KEYWORDS = [
  'usage-count',
  'udev-always-use-vnr',
  'cmd-timeout-short',
  'cmd-timeout-medium',
  'cmd-timeout-long',
];
const VOLUME_KEYWORDS = ['device', 'disk', 'meta-disk'];
const MAX_MINOR = 2 ** 20 - 1;

/** Reads one resource from a configuration file, as `hostname` sees it. Undefined if it is not there. */
export function readResource(
  files: FileSystem,
  path: string,
  hostname: string,
  name: string,
): ResourceConfig | undefined {
  const top = childrenOf({ words: [], where: path, children: load(files, path) }, [
    'global',
    'common',
    'resource',
  ]);
  for (const section of named(top, 'global')) childrenOf(section, GLOBAL_KEYWORDS);
  const section = named(top, 'resource').find(({ words }) => words[1] === name);
  if (!section) return undefined;

  const body = childrenOf(section, [...OPTION_SECTIONS, 'volume', 'on']);
  const shared = [...named(top, 'common').flatMap((common) => childrenOf(common, OPTION_SECTIONS)), ...body];
  const hosts = named(body, 'on').map(readHost);
  const self = hosts.find((host) => host.name === hostname);
  const peer = hosts.find((host) => host !== self);
  if (!self) throw new ConfigError(`'${name}' not defined in your config (for this host).`);
  if (!peer || hosts.length > 2 || peer.name === self.name || peer.nodeId === self.nodeId) {
    throw new ConfigError(
      `${section.where}: in resource ${name}: expected two hosts with different names and node-ids`,
    );
  }

  const volumes = readVolumes(shared, self.body);
  const peerVolumes = readVolumes(shared, peer.body);
  if (volumes.map(({ number }) => number).join() !== peerVolumes.map(({ number }) => number).join()) {
    throw new ConfigError(`${section.where}: in resource ${name}: the hosts define different volumes`);
  }
  return {
    name,
    nodeId: self.nodeId,
    local: self.endpoint,
    peer: { ...peer.endpoint, name: peer.name, nodeId: peer.nodeId },
    volumes,
    ...readBehaviour(new Options(shared)),
  };
}

function load(files: FileSystem, path: string): Statement[] {
  const text = files.read(path);
  if (text === undefined) throw new ConfigError(`Can not open '${path}'.\n: No such file or directory`);
  return parseStatements(path, text).flatMap((statement) => {
    const [keyword, pattern = ''] = statement.words;
    if (keyword !== 'include') return [statement];
    const included = posix.resolve(posix.dirname(path), pattern);
    const [folder, file] = [posix.dirname(included), posix.basename(included)];
    const names = file.startsWith('*')
      ? files.list(folder).filter((each) => each.endsWith(file.slice(1)))
      : [file];
    return names.flatMap((each) => load(files, posix.join(folder, each)));
  });
}

function readBehaviour(
  options: Options,
): Omit<ResourceConfig, 'name' | 'nodeId' | 'local' | 'peer' | 'volumes'> {
  const timeoutMs = options.number('timeout', 60) * 100;
  const pingTimeoutMs = options.number('ping-timeout', 5) * 100;
  const algorithm = options.word('cram-hmac-alg', '');
  return {
    autoPromote: options.word('auto-promote', 'yes') === 'yes',
    promoteWaitMs: options.number('auto-promote-timeout', 20) * 100 + pingTimeoutMs,
    suspendWithoutData: options.word('on-no-data-accessible', '') === 'suspend-io',
    demoteWhenOutdated: options.word('on-suspended-primary-outdated', '') === 'force-secondary',
    fencing: options.word('fencing', 'dont-care') as ResourceConfig['fencing'],
    authentication: algorithm && `${algorithm}:${options.word('shared-secret', '')}`,
    verifyAlgorithm: options.word('verify-alg', ''),
    pingIntervalMs: options.number('ping-int', 10) * 1000,
    pingTimeoutMs,
    writeTimeoutMs: options.number('ko-count', 7) * timeoutMs,
  };
}

function readHost(
  section: Statement,
  position: number,
): { name: string; nodeId: number; endpoint: Endpoint; body: Statement[] } {
  const body = childrenOf(section, ['address', 'node-id', 'volume']);
  const words = required(section, body, 'address');
  const [, v6, v4, port] = /^(?:ipv6 \[(.+)\]|(?:ipv4 )?([\d.]+)):(\d+)$/.exec(words) ?? [];
  const address = v6 ?? v4 ?? '';
  if (!isIP(address) || Number(port) < 1 || Number(port) > 65_535) {
    throw unexpected(section.where, ['an IP address and port'], words);
  }
  const nodeId = Number(named(body, 'node-id')[0]?.words[1] ?? position);
  return { name: section.words[1] ?? '', nodeId, endpoint: { address, port: Number(port) }, body };
}

/** A host's volume section completes the resource's section of the same number. */
function readVolumes(shared: Statement[], host: Statement[]): VolumeConfig[] {
  const sections = [...named(shared, 'volume'), ...named(host, 'volume')];
  const unique = new Map(sections.map((section) => [Number(section.words[1]), section]));
  return [...unique]
    .sort(([a], [b]) => a - b)
    .map(([number, section]) => {
      const body = sections
        .filter(({ words }) => Number(words[1]) === number)
        .flatMap((each) => childrenOf(each, VOLUME_KEYWORDS));
      const device = required(section, body, 'device');
      const [, inName, inWords] = /^(?:\/dev\/drbd(\d+))? ?(?:minor (\d+))?$/.exec(device) ?? [];
      const minor = Number(inWords ?? inName);
      if (!(minor <= MAX_MINOR)) throw unexpected(section.where, ['minor', '/dev/drbd'], device);

      const options = new Options([...shared, ...body]);
      const controlled = options.number('c-plan-ahead', 20) > 0;
      return {
        number,
        minor,
        backingPath: required(section, body, 'disk'),
        metadataPath: required(section, body, 'meta-disk'),
        sizeBytes: options.number('size', 0),
        resyncBytesPerSecond: controlled
          ? options.number('c-max-rate', 100 * MIB) || Infinity
          : options.number('resync-rate', 250 * KIB),
        thinResync: options.number('rs-discard-granularity', 0) > 0,
      };
    });
}

function required(section: Statement, body: Statement[], keyword: string): string {
  const statement = named(body, keyword).findLast(({ children }) => !children);
  if (!statement)
    throw new ConfigError(`${section.where}: in ${section.words.join(' ')}: ${keyword} keyword missing.`);
  return statement.words.slice(1).join(' ');
}
