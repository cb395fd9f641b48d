import { isIP } from 'node:net';
import type { Endpoint } from './host';
import { isOwnResource } from './layout';

export type Dialect = '8.4' | '9';

export interface VolumeConfig {
  number: number;
  minor: number;
  disk: string;
  metaDisk: string;
  /** The disk is a thin LV, so a discarded block is known to read as zeros. */
  thin: boolean;
}

export interface ResourceConfig {
  name: string;
  hostname: string;
  /** The peer has the other one. */
  nodeId: 0 | 1;
  local: Endpoint;
  peer: Endpoint;
  sharedSecret: string;
  maxResyncBytesPerSecond?: number;
  /** Never change this while DRBD is up: under writes, that is refused or stalls the link until it drops. */
  largeActivityLog: boolean;
  volumes: VolumeConfig[];
}

/** drbdadm needs a name for the other end, and never compares it with the real one. */
const PEER_NAME = 'site-recovery-peer';
const DEFAULT_RESYNC_KIB = 100 * 1024;
/** DRBD's default of 250 KiB/s would keep a busy VM unprotected for days. */
const RESYNC_KIB_UNDER_LOAD = 20 * 1024;
const RESYNC_KIB_RANGE = { least: 250, most: 4 * 1024 * 1024 };
/**
 * The most that the metadata's activity log holds: 25 GiB, against 4.8 GiB by default. A write outside it
 * first waits for a metadata write. The price is a longer resync after a Primary has crashed.
 */
const ACTIVITY_LOG_EXTENTS = 6433;
const MAX_MINOR = 2 ** 20 - 1;

function word(what: string, value: string, pattern: RegExp): string {
  if (!pattern.test(value))
    throw new Error(`${what} ${JSON.stringify(value)} cannot go in a DRBD resource file`);
  return value;
}

function integer(what: string, value: number, most: number): number {
  if (!Number.isInteger(value) || value < 0 || value > most) {
    throw new Error(`${what} ${value} is not a whole number from 0 to ${most}`);
  }
  return value;
}

function devicePath(path: string): string {
  return word('The device', path, /^\/dev(\/[\w+][\w+.-]*)+$/);
}

function address({ address: ip, port }: Endpoint): string {
  const family = isIP(word('The address', ip, /^[0-9a-fA-F:.]+$/));
  if (family === 0) throw new Error(`${JSON.stringify(ip)} is not an IP address`);
  return `${family === 6 ? `ipv6 [${ip}]` : `ipv4 ${ip}`}:${integer('The port', port, 65535)}`;
}

function section(title: string, lines: string[]): string[] {
  return [`${title} {`, ...lines.map((line) => `  ${line}`), '}'];
}

function volumeSection(volume: VolumeConfig): string[] {
  return section(`volume ${integer('The volume number', volume.number, 65534)}`, [
    `device minor ${integer('The minor', volume.minor, MAX_MINOR)};`,
    `disk ${devicePath(volume.disk)};`,
    `meta-disk ${devicePath(volume.metaDisk)};`,
    ...section('disk', [volume.thin ? 'rs-discard-granularity 65536;' : 'discard-zeroes-if-aligned no;']),
  ]);
}

function resyncOptions(bytesPerSecond: number | undefined): string[] {
  const wanted = bytesPerSecond === undefined ? DEFAULT_RESYNC_KIB : Math.floor(bytesPerSecond / 1024);
  const most = Math.min(Math.max(wanted, RESYNC_KIB_RANGE.least), RESYNC_KIB_RANGE.most);
  const least = Math.min(most, RESYNC_KIB_UNDER_LOAD);
  return [
    'c-plan-ahead 20;',
    'c-fill-target 2M;',
    `c-max-rate ${integer('The resync rate', most, RESYNC_KIB_RANGE.most)}K;`,
    `c-min-rate ${least}K;`,
    `resync-rate ${least}K;`,
  ];
}

/** A whole drbdadm configuration for one resource. Throws on any value that could change its meaning. */
export function renderResourceFile(config: ResourceConfig, dialect: Dialect): string {
  if (!isOwnResource(config.name))
    throw new Error(`${JSON.stringify(config.name)} is not a resource of ours`);
  if (!/^[\w+/=-]{16,63}$/.test(config.sharedSecret)) {
    throw new Error('The shared secret must be 16 to 63 characters of base64');
  }
  const on9 = (...lines: string[]): string[] => (dialect === '9' ? lines : []);
  const on8 = (...lines: string[]): string[] => (dialect === '8.4' ? lines : []);
  const fencing = 'fencing resource-and-stonith;';
  const hostname = word('The host name', config.hostname, /^\w[\w.-]{0,252}$/);

  const resource = section(`resource ${config.name}`, [
    ...on9(...section('options', ['auto-promote no;', 'auto-promote-timeout 0;'])),
    ...section('net', [
      'protocol C;',
      ...on9(fencing),
      'cram-hmac-alg sha256;',
      `shared-secret "${config.sharedSecret}";`,
      // Together these notice a dead link in about 3 s.
      'ping-int 2;',
      'ping-timeout 10;',
      'timeout 15;',
      'connect-int 2;',
      'max-buffers 8000;',
    ]),
    ...section('disk', [
      ...on8(fencing),
      'on-io-error detach;',
      ...(config.largeActivityLog ? [`al-extents ${ACTIVITY_LOG_EXTENTS};`] : []),
      ...resyncOptions(config.maxResyncBytesPerSecond),
    ]),
    ...config.volumes.flatMap(volumeSection),
    ...section(`on "${hostname}"`, [
      `address ${address(config.local)};`,
      ...on9(`node-id ${config.nodeId};`),
    ]),
    ...section(`on ${PEER_NAME}`, [
      `address ${address(config.peer)};`,
      ...on9(`node-id ${1 - config.nodeId};`),
    ]),
  ]);
  // By default drbdadm kills a drbdsetup after 5 s, which a busy node can need.
  return [...section('global', ['usage-count no;', 'cmd-timeout-short 50;']), ...resource, ''].join('\n');
}
