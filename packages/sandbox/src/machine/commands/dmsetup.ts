import { SECTOR_BYTES, type BlockDevice } from '../block/block-device';
import { LinearDevice } from '../block/device-mapper';
import { POOL_DISK } from '../block/lvm';
import type { Kernel } from '../kernel';
import { SystemError } from '../system-error';
import { allowOnly, Exit, notSimulated, parseCommandLine, type Output, type Program } from './program';

const LINEAR_TABLE = /^0 ([1-9]\d*) linear (\S+) 0$/;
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
  info: ['columns', 'noheadings', 'options', 'separator'],
  mknodes: [],
  create: ['noudevsync', 'table'],
  reload: ['table'],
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
    reload(device, values.table ?? '');
    return;
  }
  if (device.openers.size > 0) throw failed('remove', name, 'Device or resource busy');
  mapper.linear.delete(name);
  mapper.remove(name, device);
  device.target.close();
};

function setSuspended(kernel: Kernel, name: string, subcommand: 'suspend' | 'resume'): void {
  const device = kernel.mapper.linear.get(name);
  if (!device) throw failed(subcommand, name, 'No such device or address');
  device.suspended = subcommand === 'suspend';
  if (!device.suspended) device.sizeBytes = device.loadedBytes;
  kernel.drbd.networkChanged();
}

function reload(device: LinearDevice, table: string): void {
  const [, sectors, target] = LINEAR_TABLE.exec(table) ?? [];
  if (target !== device.target.device.number) throw notSimulated(1, `reloading the table "${table}"`);
  const lengthBytes = Number(sectors) * SECTOR_BYTES;
  if (lengthBytes > device.target.device.sizeBytes) throw failed('reload', device.name, 'Invalid argument');
  device.loadedBytes = lengthBytes;
}

function create({ mapper, files }: Kernel, name: string, table: string): LinearDevice {
  const [, sectors, target = ''] = LINEAR_TABLE.exec(table) ?? [];
  if (sectors === undefined) throw notSimulated(1, `the table "${table}"`);
  if (mapper.linear.has(name)) throw failed('create', name, 'Device or resource busy');

  const backing = files.allDevices().find(({ number }) => number === target) ?? deviceAt(target);
  const lengthBytes = Number(sectors) * SECTOR_BYTES;
  if (lengthBytes > backing.sizeBytes) throw failed('reload', name, 'Invalid argument');
  try {
    const opened = backing.open('device-mapper', { exclusive: true });
    const device = mapper.add((minor) => new LinearDevice(minor, name, opened, lengthBytes));
    mapper.linear.set(name, device);
    return device;
  } catch (error) {
    throw error instanceof SystemError ? failed('reload', name, error.reason) : error;
  }

  function deviceAt(path: string): BlockDevice {
    const node = files.find(path);
    if (node?.type !== 'device') throw failed('reload', name, 'No such device');
    return node.device;
  }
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
  const lines = [...mapper.linear.values()].map(
    ({ name, sizeBytes, target }) =>
      `${name}: 0 ${sizeBytes / SECTOR_BYTES} linear ${target.device.number} 0`,
  );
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
