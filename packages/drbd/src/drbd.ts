import { parseEvent, reportsGap, type DrbdEvent } from './events';
import type { Host } from './host';
import {
  parseLines,
  splitDump,
  type KernelState,
  type ResourceStatus,
  type VolumeStatus,
} from './kernel-state';
import { BITMAP_SLOTS, resourceFilePath } from './layout';
import type { Dialect } from './resource-file';
import { CommandError, createRunner, type Run } from './runner';
import { sharedRead } from './shared-read';

export interface ModuleVersion {
  version: string;
  /** Undefined for a module older than 8.4. */
  dialect?: Dialect;
}

const SECTOR_BYTES = 512;

/** The commands of drbd-utils. */
export class Drbd {
  private readonly change: Run;
  private readonly read: Run;

  constructor(private readonly host: Host) {
    this.change = createRunner(host, { concurrency: 8, timeoutMs: 60_000, turnMs: 3_000 });
    this.read = createRunner(host, { concurrency: 1, timeoutMs: 20_000, turnMs: 20_000 });
  }

  /** Undefined when the module is not loaded. */
  async moduleVersion(): Promise<ModuleVersion | undefined> {
    const version = /^version: (\S+)/m.exec((await this.host.readFile('/proc/drbd')) ?? '')?.[1];
    if (version === undefined) return undefined;
    if (Number.parseInt(version) >= 9) return { version, dialect: '9' };
    return version.startsWith('8.4.') ? { version, dialect: '8.4' } : { version };
  }

  private readonly freshDump = sharedRead(
    async () => splitDump(await this.read('drbdsetup', ['events2', '--now', '--statistics', 'all'])),
    (dump) => [...dump.values()].reduce((sum, lines) => sum + lines.length, 0),
  );

  /** The kernel's state, from a read that begins after this call. */
  readonly freshState = async (): Promise<KernelState> =>
    parseLines([...(await this.freshDump()).values()].flat());

  /** The same for one resource. The lines of the others, which may be thousands, are not parsed. */
  async freshStateOf(resource: string): Promise<ResourceStatus | undefined> {
    return parseLines((await this.freshDump()).get(resource) ?? []).get(resource);
  }

  /** Every object that exists, then every change, until the stream dies or `signal` aborts. `gap`: some were missed. */
  async *events(signal: AbortSignal): AsyncIterable<DrbdEvent | 'gap'> {
    for await (const line of this.host.follow('drbdsetup', ['events2', 'all'], signal)) {
      const event = parseEvent(line);
      if (event) yield event;
      else if (reportsGap(line)) yield 'gap';
    }
  }

  /** Overwrites one volume's metadata, or all. The data is untouched, and counts as Inconsistent. */
  async resetMetadata(resource: string, volume?: number): Promise<void> {
    await this.admin(resource, [...(await this.createCommand()), '--force'], volume);
  }

  async createMetadataIfAbsent(resource: string, volume: number): Promise<void> {
    try {
      await this.admin(resource, await this.createCommand(), volume);
    } catch (error) {
      const present =
        error instanceof CommandError && error.stderr.includes('Valid meta data seems to be in place');
      if (!present) throw error;
    }
  }

  /** The steps of `drbdadm up` but for the last: the resource stands alone until it is told to connect. */
  async up(resource: string): Promise<void> {
    const has84 = (await this.moduleVersion())?.dialect === '8.4';
    const peer = has84 ? [] : ['new-peer', 'new-path', 'peer-device-options'];
    for (const step of ['new-resource', 'new-minor', ...peer, 'attach']) await this.admin(resource, [step]);
  }

  /** Also connects a resource that stands alone. */
  async adjust(resource: string): Promise<void> {
    await this.admin(resource, ['adjust']);
  }

  async down(resource: string): Promise<void> {
    await this.change('drbdsetup', ['down', resource]);
  }

  async attach(resource: string, volume: number): Promise<void> {
    await this.admin(resource, ['attach'], volume);
  }

  /**
   * Grows a device to what both sites' backings allow, and exits 0 if that is no more than before. The new part
   * is not synced, so that the peer stays UpToDate. It must read as zeros at both sites.
   */
  async grow(minor: number): Promise<void> {
    await this.change('drbdsetup', ['resize', String(minor), '--assume-clean']);
  }

  async connect(resource: string, { discardMyData }: { discardMyData: boolean }): Promise<void> {
    await this.admin(resource, discardMyData ? ['connect', '--discard-my-data'] : ['connect']);
  }

  /** Drops the link as a failure would. A graceful disconnect would outdate the Secondary. */
  async cutLink(resource: string): Promise<void> {
    await this.admin(resource, ['disconnect', '--force']);
  }

  /** Sets or lifts verify-alg. A connected peer follows in setting it, but not in lifting it. */
  async useChecksums(resource: string, wanted: boolean): Promise<void> {
    await this.admin(resource, ['net-options', `--verify-alg=${wanted ? 'sha256' : ''}`]);
  }

  /** Begins to compare these bytes with the peer's. Differences count as out of sync, and both disks stay UpToDate. */
  async verify(
    resource: string,
    { number, minor }: Pick<VolumeStatus, 'number' | 'minor'>,
    { from, to }: { from: number; to: number },
  ): Promise<void> {
    const sectors = (bytes: number): string => `${Math.ceil(bytes / SECTOR_BYTES)}s`;
    const range = [`--start=${sectors(from)}`, `--stop=${sectors(to)}`];
    // For 8.4, drbdadm does not know these options.
    if ((await this.moduleVersion())?.dialect === '8.4')
      await this.change('drbdsetup', ['verify', String(minor), ...range]);
    else await this.admin(resource, ['verify', ...range], number);
  }

  /** Closes the link by agreement: the Secondary becomes Outdated, and the Primary does not freeze. */
  async disconnect(resource: string): Promise<void> {
    await this.admin(resource, ['disconnect']);
  }

  /** Copies to the peer the blocks that a verify has marked, while connected. Only DRBD 9 can. */
  async resyncMarked(resource: string, volume: number): Promise<void> {
    await this.admin(resource, ['invalidate-remote', '--reset-bitmap=no'], volume);
  }

  async promote(resource: string, { force }: { force: boolean }): Promise<void> {
    await this.admin(resource, force ? ['primary', '--force'] : ['primary']);
  }

  /** Fails while a device is open. */
  async demote(resource: string): Promise<void> {
    await this.admin(resource, ['secondary']);
  }

  /** Lifts a fencing freeze, and so acknowledges the frozen writes. */
  async resumeIo(resource: string): Promise<void> {
    await this.admin(resource, ['resume-io']);
  }

  /**
   * Fails every pending and later write, even while a device is open, and gives up the disks to do so. With a disk
   * attached, a frozen write that carries no flush would be acknowledged. On 8.4 it always is, and this rejects until
   * the device is closed.
   */
  async forceDemote({ name, connection, volumes, frozen }: ResourceStatus, dialect: Dialect): Promise<void> {
    const attached = volumes.filter(({ disk }) => disk !== 'Diskless');
    // Quorum is off. But only a change of its option makes the kernel apply the other before the demotion ends the freeze.
    const withoutData = (policy: string): Promise<string> =>
      this.change('drbdsetup', [
        'resource-options',
        name,
        `--on-no-data-accessible=${policy}`,
        `--on-no-quorum=${policy}`,
      ]);

    if (connection !== 'StandAlone') await this.cutLink(name);
    // Or the detach itself would end the freeze, and acknowledge those writes.
    if (dialect === '9') await withoutData('suspend-io');
    for (const { minor } of attached)
      await this.change('drbdsetup', ['detach', `/dev/drbd${minor}`, '--force']);
    if (dialect === '9') {
      await withoutData('io-error');
      return this.admin(name, ['secondary', '--force']);
    }
    if (frozen || attached.length > 0) await this.resumeIo(name);
    await this.demote(name);
  }

  private async createCommand(): Promise<string[]> {
    const has84 = (await this.moduleVersion())?.dialect === '8.4';
    return has84 ? ['create-md'] : ['create-md', `--max-peers=${BITMAP_SLOTS}`];
  }

  private async admin(resource: string, command: string[], volume?: number): Promise<void> {
    const target = volume === undefined ? resource : `${resource}/${volume}`;
    await this.change('drbdadm', ['-c', resourceFilePath(resource), ...command, target]);
  }
}

export function isHeldOpen(error: unknown): boolean {
  return error instanceof CommandError && error.stderr.includes('held open');
}
