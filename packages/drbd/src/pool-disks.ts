import type { Host } from './host';
import { STATE_ROOT } from './layout';
import { createRunner, type Run } from './runner';

/** The uuids of the volume groups that have had an active thin pool, so that an inactive one is found again. */
const KNOWN_GROUPS = `${STATE_ROOT}/volume-groups`;
const SCAN_AGAIN_MS = 10 * 60_000;
/** `LVM-`, the volume group's uuid, the LV's, and the layer. */
const LVM_UUID = /^LVM-(\w{32})\w{32}(-\w+)?$/;

interface MappedDevice {
  name: string;
  kernelName: string;
  uses: string[];
  group?: string;
  isPoolData: boolean;
}

const plain = (uuid: string): string => uuid.replaceAll('-', '');

function parseMapped(output: string): MappedDevice[] {
  return output.split('\n').map((line) => {
    const [name = '', kernelName = '', uses = '', uuid = ''] = line.trim().split('|');
    const [, group, layer] = LVM_UUID.exec(uuid) ?? [];
    return { name, kernelName, uses: uses.split(',').filter(Boolean), group, isPoolData: layer === '-tdata' };
  });
}

/**
 * Finds the disks of the host's thin pools, which are all that LVM may read. The node's other disks are mostly
 * guests': one that hangs would time LVM out, and a volume group on one could have the name of ours.
 */
export class PoolDisks {
  private readonly run: Run;
  private known?: string[];
  private scanned: string[] = [];
  private lastScan?: { missing: string; at: number };

  constructor(
    private readonly host: Host,
    private readonly lvmConfig: string,
  ) {
    this.run = createRunner(host, { concurrency: 1, timeoutMs: 20_000, turnMs: 20_000 });
  }

  /** Asks device-mapper, and so reads no disk. */
  async find(): Promise<string[]> {
    const columns = ['--separator', '|', '--options', 'name,blkdevname,blkdevs_used,uuid'];
    const mapped = parseMapped(await this.run('dmsetup', ['info', '--columns', '--noheadings', ...columns]));
    // A host whose own LVM activates guests' volume groups has some on top of our devices.
    const gates = mapped.filter(({ name }) => /^sr-.*-gate-/.test(name)).map(({ kernelName }) => kernelName);
    const isOurs = (disk: string): boolean => /^(drbd|loop)/.test(disk) || gates.includes(disk);

    const groups = new Set(mapped.flatMap(({ group, isPoolData }) => (isPoolData && group) || []));
    const active = [...groups].flatMap((group) => {
      const members = mapped.filter((device) => device.group === group);
      const layers = new Set(members.map(({ kernelName }) => kernelName));
      const disks = members.flatMap(({ uses }) => uses).filter((disk) => !layers.has(disk));
      return disks.some(isOurs) ? [] : { group, paths: disks.map((disk) => `/dev/${disk}`) };
    });
    await this.remember([...(await this.knownGroups()), ...active.map(({ group }) => group)]);
    return [...new Set([...active.flatMap(({ paths }) => paths), ...this.scanned])];
  }

  /**
   * Device-mapper does not show a disk with no active LV on it. So if a known volume group is not among the
   * complete ones, this scans the node once for its uuid. Returns whether it did.
   */
  async scanForMissing(complete: string[]): Promise<boolean> {
    const [known, whole] = [await this.knownGroups(), complete.map(plain)];
    const missing = known.filter((group) => !whole.includes(group)).join();
    if (!missing) this.lastScan = undefined;
    const { lastScan } = this;
    if (!missing || (lastScan?.missing === missing && performance.now() - lastScan.at < SCAN_AGAIN_MS))
      return false;

    this.lastScan = { missing, at: performance.now() };
    const columns = ['--noheadings', '--options', 'pv_name,vg_uuid'];
    // If a guest's disk hangs, the pools that are active must still be served.
    const output = await this.run('pvs', ['--config', this.lvmConfig, '--nolocking', ...columns]).catch(
      () => undefined,
    );
    if (output === undefined) return false;
    const found = [...output.matchAll(/^\s*(\/dev\/\S+) +(\S+)/gm)]
      .map(([, path = '', uuid = '']) => ({ path, group: plain(uuid) }))
      .filter(({ group }) => known.includes(group));
    this.scanned = found.map(({ path }) => path);
    await this.remember(found.map(({ group }) => group));
    return true;
  }

  private async knownGroups(): Promise<string[]> {
    this.known ??= (await this.host.readFile(KNOWN_GROUPS))?.split('\n').filter(Boolean) ?? [];
    return this.known;
  }

  private async remember(groups: string[]): Promise<void> {
    const next = [...new Set(groups)].sort();
    if (next.join() !== this.known?.join()) await this.host.writeFile(KNOWN_GROUPS, next.join('\n'));
    this.known = next;
  }
}
