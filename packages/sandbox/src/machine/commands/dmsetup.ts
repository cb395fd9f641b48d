import { SECTOR_BYTES, type BlockDevice } from '../block/block-device';
import { LinearDevice, type Table } from '../block/device-mapper';
import { POOL_DISK } from '../block/lvm';
import type { Kernel } from '../kernel';
import { SystemError } from '../system-error';
import { allowOnly, Exit, notSimulated, parseCommandLine, type Output, type Program } from './program';

const TABLE = /^0 ([1-9]\d*) (?:linear (\S+) 0|snapshot(-merge)? (\S+) (\S+) P 128)$/;
const OPTIONS = {
  noudevsync: { type: 'boolean' },
  nolockfs: { type: 'boolean' },
  retry: { type: 'boolean' },
  table: { type: 'string' },
  columns: { type: 'boolean' },
  noheadings: { type: 'boolean' },
  options: { type: 'string' },
  separator: { type: 'string' },
} as const;
const SUBCOMMAND_OPTIONS: Record<string, string[] | undefined> = {
  table: [],
  status: [],
  info: ['columns', 'noheadings', 'options', 'separator'],
  mknodes: [],
  create: ['noudevsync', 'table'],
  reload: ['table'],
  clear: [],
  remove: ['noudevsync', 'retry'],
  suspend: ['noudevsync', 'nolockfs'],
  resume: ['noudevsync', 'nolockfs'],
};

function failed(ioctl: string, name: string, reason: string): Exit {
  return new Exit(1, `device-mapper: ${ioctl} ioctl on ${name}  failed: ${reason}\nCommand failed.`);
}

export const dmsetup: Program = (kernel, args, output) => {
  const { values, positionals } = parseCommandLine(args, OPTIONS, 1);
  const [subcommand = '', name, extra] = positionals;
  const allowed = SUBCOMMAND_OPTIONS[subcommand];
  const { mapper } = kernel;
  const takesSeveral = subcommand === 'suspend' || subcommand === 'resume';
  if (!allowed || (extra !== undefined && !takesSeveral)) throw notSimulated(1, `dmsetup ${args.join(' ')}`);
  allowOnly(values, allowed, 1);

  if (takesSeveral && name !== undefined) {
    for (const each of positionals.slice(1)) setSuspended(kernel, each, subcommand);
    return;
  }
  if (
    args.join(' ') === 'info --columns --noheadings --separator | --options name,blkdevname,blkdevs_used,uuid'
  ) {
    printDependencies(kernel, output);
    return;
  }
  if (subcommand === 'info') {
    if (name !== undefined || !values.columns || !values.noheadings || values.options !== 'name,suspended')
      throw notSimulated(1, `dmsetup ${args.join(' ')}`);
    for (const device of mapper.linear.values())
      output.print(`${device.name}:${device.suspended ? 'Suspended' : 'Active'}`);
    return;
  }
  if (subcommand === 'table' && name === undefined) {
    printTables(kernel, output);
    return;
  }
  if (subcommand === 'mknodes') {
    for (const device of mapper.linear.values()) {
      if (name === undefined || name === device.name) mapper.makeNode(device.name, device);
    }
    return;
  }
  if (name === undefined || subcommand === 'table') throw notSimulated(1, `dmsetup ${args.join(' ')}`);
  if (subcommand === 'create') {
    const created = create(kernel, name, values.table ?? '');
    if (!values.noudevsync) mapper.makeNode(name, created);
    return;
  }

  const device = mapper.linear.get(name);
  if (!device) throw failed(subcommand, name, 'No such device or address');
  if (subcommand === 'reload') {
    const { backing, ...table } = parseTable(kernel, name, values.table ?? '');
    if (backing !== device.target.device) throw notSimulated(1, 'a reload with another backing');
    if (table.overlay && table.overlay.store === device.loaded?.overlay?.store)
      throw failed('reload', name, 'Invalid argument');
    device.loaded = table;
    return;
  }
  if (subcommand === 'clear') {
    device.loaded = undefined;
    return;
  }
  if (subcommand === 'status') {
    printStatus(device, output);
    return;
  }
  if (device.openers.size > 0) throw failed('remove', name, 'Device or resource busy');
  mapper.linear.delete(name);
  mapper.remove(name, device);
  device.close();
};

function setSuspended(kernel: Kernel, name: string, subcommand: 'suspend' | 'resume'): void {
  const device = kernel.mapper.linear.get(name);
  if (!device) throw failed(subcommand, name, 'No such device or address');
  device.suspended = subcommand === 'suspend';
  if (!device.suspended && device.loaded) device.swapIn(device.loaded);
  kernel.drbd.networkChanged();
}

function parseTable({ files }: Kernel, name: string, text: string): Table & { backing: BlockDevice } {
  const [, sectors, linear, merge, origin, store] = TABLE.exec(text) ?? [];
  if (sectors === undefined) throw notSimulated(1, `the table "${text}"`);
  const deviceAt = (target = ''): BlockDevice => {
    const node = files.find(target);
    const device =
      node?.type === 'device' ? node.device : files.allDevices().find(({ number }) => number === target);
    if (!device) throw failed('reload', name, 'No such device');
    return device;
  };
  const backing = deviceAt(linear ?? origin);
  const sizeBytes = Number(sectors) * SECTOR_BYTES;
  if (sizeBytes > backing.sizeBytes) throw failed('reload', name, 'Invalid argument');
  return {
    backing,
    sizeBytes,
    overlay: store ? { store: deviceAt(store), merging: merge !== undefined } : undefined,
  };
}

function create(kernel: Kernel, name: string, text: string): LinearDevice {
  const { mapper } = kernel;
  if (mapper.linear.has(name)) throw failed('create', name, 'Device or resource busy');
  const { backing, ...table } = parseTable(kernel, name, text);
  try {
    const opened = backing.open('device-mapper', { exclusive: true });
    const device = mapper.add((minor) => new LinearDevice(minor, name, opened, table));
    mapper.linear.set(name, device);
    return device;
  } catch (error) {
    throw error instanceof SystemError ? failed('reload', name, error.reason) : error;
  }
}

function headOf({ sizeBytes, table: { overlay } }: LinearDevice): string {
  return `0 ${sizeBytes / SECTOR_BYTES} ${overlay ? `snapshot${overlay.merging ? '-merge' : ''}` : 'linear'}`;
}

function printStatus(device: LinearDevice, output: Output): void {
  const store = device.table.overlay?.store;
  const usage = `${store?.content?.overlay === 'Holding' ? 384 : 256}/${(store?.sizeBytes ?? 0) / SECTOR_BYTES} 256`;
  output.print(`${headOf(device)} ${store ? (store.content ? usage : 'Invalid') : ''}`);
  device.finishMerge();
}

/** The pool's layers count as one device, and its LVs are left out. */
function printDependencies({ mapper, lvm }: Kernel, output: Output): void {
  for (const { name, kernelName, target } of mapper.linear.values())
    output.print(`${name}|${kernelName}|${target.device.kernelName}|`);
  const { poolName, uuid, isActive } = lvm.group;
  const name = lvm.mapperNameOf({ name: `${poolName}_tdata` });
  if (isActive)
    output.print(`${name}|${lvm.pool.kernelName}|${POOL_DISK}|LVM-${uuid}${'0'.repeat(32)}-tdata`);
}

function printTables({ mapper, lvm }: Kernel, output: Output): void {
  const lines = [...mapper.linear.values()].map((device) => {
    const store = device.table.overlay?.store;
    return `${device.name}: ${headOf(device)} ${device.target.device.number} ${store ? `${store.number} P 128` : '0'}`;
  });
  for (const [index, volume] of [...lvm.group.volumes.values()].entries()) {
    if (!lvm.deviceOf(volume)) continue;
    lines.push(
      `${lvm.mapperNameOf(volume)}: 0 ${volume.sizeBytes / SECTOR_BYTES} thin ${lvm.pool.number} ${index + 1}`,
    );
  }
  lines.push(
    `${lvm.mapperNameOf({ name: lvm.group.poolName })}-tpool: 0 ${lvm.pool.sizeBytes / SECTOR_BYTES} thin-pool`,
  );
  for (const line of lines.sort()) output.print(line);
}
