import { Content, MIB, roundUp } from '../block/content';
import { allocatedBytes, EXTENT_BYTES, type ActiveVolumes, type ThinVolume } from '../block/lvm';
import { allowOnly, Exit, notSimulated, parseCommandLine, type Program } from './program';

const USAGE = 3;
const FAILED = 5;
/** `--config` and `--devices` only tune udev and scanning, neither of which is simulated for a change. */
const COMMON_OPTIONS = {
  config: { type: 'string' },
  devices: { type: 'string' },
  yes: { type: 'boolean', short: 'y' },
} as const;
const UNIT_BYTES: Record<string, number> = { b: 1, s: 512, k: 2 ** 10, m: MIB, g: 2 ** 30, t: 2 ** 40 };
const RESERVED_NAME =
  /^(snapshot|pvmove|-)|_(cdata|cmeta|corig|mlog|mimage|pmspare|rimage|rmeta|tdata|tmeta|vorigin|vdata)/;

function parseSize(text: string): number {
  const [, digits, unit = ''] = /^([1-9]\d*)([bskmgt]?)$/i.exec(text) ?? [];
  const bytes = Number(digits) * (UNIT_BYTES[unit.toLowerCase()] ?? MIB);
  if (bytes % 512 !== 0) throw new Exit(USAGE, `  Invalid argument for size: ${text}`);
  return roundUp(bytes, EXTENT_BYTES);
}

function nameInGroup({ group }: ActiveVolumes, qualified: string): string {
  const [groupName = '', name = ''] = qualified.replace(/^\/dev\//, '').split('/');
  if (groupName === group.name) return name;
  throw new Exit(
    FAILED,
    `  Volume group "${groupName}" not found\n  Cannot process volume group ${groupName}`,
  );
}

function find(lvm: ActiveVolumes, qualified: string): ThinVolume {
  const volume = lvm.group.volumes.get(nameInGroup(lvm, qualified));
  if (!volume) throw new Exit(FAILED, `  Failed to find logical volume "${qualified}"`);
  return volume;
}

/** LVM goes on to the other volumes when one fails. */
function forEach(lvm: ActiveVolumes, names: string[], action: (volume: ThinVolume) => void): void {
  if (names.length === 0) throw new Exit(USAGE, '  No command with matching syntax recognised.');
  const failures: string[] = [];
  for (const name of names) {
    try {
      action(find(lvm, name));
    } catch (error) {
      if (!(error instanceof Exit)) throw error;
      failures.push(error.message);
    }
  }
  if (failures.length > 0) throw new Exit(FAILED, failures.join('\n'));
}

function deactivate(lvm: ActiveVolumes, volume: ThinVolume): void {
  const openers = [...(lvm.deviceOf(volume)?.openers ?? [])];
  if (openers.length > 0) {
    const how = openers.some(({ holder }) => holder === 'device-mapper')
      ? 'is used by another device'
      : 'in use';
    throw new Exit(FAILED, `  Logical volume ${lvm.group.name}/${volume.name} ${how}.`);
  }
  lvm.deactivate(volume);
}

const LVCREATE_OPTIONS = {
  ...COMMON_OPTIONS,
  name: { type: 'string', short: 'n' },
  addtag: { type: 'string', multiple: true },
  virtualsize: { type: 'string', short: 'V' },
  thin: { type: 'boolean', short: 'T' },
  snapshot: { type: 'boolean', short: 's' },
  setactivationskip: { type: 'string', short: 'k' },
} as const;

export const lvcreate: Program = ({ lvm }, args, output) => {
  const { values, positionals } = parseCommandLine(args, LVCREATE_OPTIONS, USAGE);
  const { name, addtag = [], virtualsize, thin = false, snapshot = false } = values;
  const [source, extra] = positionals;
  const { group } = lvm;
  if (
    name === undefined ||
    source === undefined ||
    extra !== undefined ||
    thin === snapshot ||
    thin !== Boolean(virtualsize)
  ) {
    throw notSimulated(USAGE, `lvcreate ${args.join(' ')}`);
  }
  if (!/^[\w+.-]{1,127}$/.test(name) || RESERVED_NAME.test(name)) {
    throw new Exit(USAGE, `  Logical volume name "${name}" is invalid.`);
  }
  const badTag = addtag.find((tag) => !/^[\w+.\-/=!:&#]+$/.test(tag));
  if (badTag !== undefined) throw new Exit(USAGE, `  Invalid argument for --addtag: ${badTag}`);
  if (thin && nameInGroup(lvm, source) !== group.poolName) {
    throw new Exit(FAILED, `  Pool ${nameInGroup(lvm, source)} not found in Volume group ${group.name}.`);
  }
  const origin = snapshot ? find(lvm, source) : undefined;
  if (group.volumes.has(name) || name === group.poolName) {
    throw new Exit(FAILED, `  Logical Volume "${name}" already exists in volume group "${group.name}"`);
  }

  const volume: ThinVolume = {
    name,
    sizeBytes: origin?.sizeBytes ?? parseSize(virtualsize ?? ''),
    sectorBytes: group.sectorBytes,
    content: origin?.content.copy() ?? new Content(),
    tags: new Set(addtag),
    origin,
    sharedBytes: origin ? allocatedBytes(origin) : 0,
    skipActivation: values.setactivationskip === undefined ? snapshot : values.setactivationskip === 'y',
  };
  group.volumes.set(name, volume);
  if (!volume.skipActivation) lvm.activate(volume);
  output.print(`  Logical volume "${name}" created.`);
};

export const lvextend: Program = ({ lvm }, args, output) => {
  const { values, positionals } = parseCommandLine(
    args,
    { ...COMMON_OPTIONS, size: { type: 'string', short: 'L' } },
    USAGE,
  );
  const sizeBytes = parseSize(values.size ?? '');
  const { group } = lvm;
  if (positionals.join() === `${group.name}/${group.poolName}`) {
    const gain = sizeBytes - group.poolBytes;
    if (gain <= 0 || gain > group.freeBytes) throw new Exit(FAILED, '  Insufficient free space.');
    group.freeBytes -= gain;
    group.poolBytes = sizeBytes;
    return;
  }
  forEach(lvm, positionals, (volume) => {
    const [wanted, existing] = [sizeBytes / EXTENT_BYTES, volume.sizeBytes / EXTENT_BYTES];
    if (wanted === existing) {
      throw new Exit(FAILED, `  New size (${wanted} extents) matches existing size (${existing} extents).`);
    }
    if (wanted < existing) {
      throw new Exit(
        FAILED,
        `  New size given (${wanted} extents) not larger than existing size (${existing} extents)`,
      );
    }
    volume.sizeBytes = sizeBytes;
    output.print(`  Logical volume ${lvm.group.name}/${volume.name} successfully resized.`);
  });
};

const LVCHANGE_OPTIONS = {
  ...COMMON_OPTIONS,
  activate: { type: 'string', short: 'a' },
  refresh: { type: 'boolean' },
  addtag: { type: 'string' },
  deltag: { type: 'string' },
  ignoreactivationskip: { type: 'boolean', short: 'K' },
} as const;

export const lvchange: Program = ({ lvm }, args) => {
  const { values, positionals } = parseCommandLine(args, LVCHANGE_OPTIONS, USAGE);
  const { addtag, deltag } = values;
  if (addtag !== undefined) {
    allowOnly(values, ['config', 'devices', 'addtag', 'deltag'], USAGE);
    forEach(lvm, positionals, ({ tags }) => tags.add(addtag).delete(deltag ?? ''));
    return;
  }
  allowOnly(values, ['config', 'devices', 'yes', 'activate', 'refresh', 'ignoreactivationskip'], USAGE);
  if (values.refresh && values.activate === undefined) {
    forEach(lvm, positionals, (volume) => lvm.makeNodes(volume));
    return;
  }
  if (values.activate !== 'y' && values.activate !== 'n')
    throw notSimulated(USAGE, `lvchange ${args.join(' ')}`);
  forEach(lvm, positionals, (volume) => {
    if (values.activate === 'n') deactivate(lvm, volume);
    // A volume that is marked to be skipped is skipped without a word.
    else if (!volume.skipActivation || values.ignoreactivationskip) lvm.activate(volume);
  });
};

export const vgmknodes: Program = ({ lvm }, args) => {
  const { positionals } = parseCommandLine(args, COMMON_OPTIONS, USAGE);
  // The real one trips over the thin pool.
  if (positionals.includes(lvm.group.name)) throw new Exit(FAILED, '  Command failed with status code 5.');
  forEach(lvm, positionals, (volume) => lvm.makeNodes(volume));
};

export const lvremove: Program = ({ lvm }, args, output) => {
  const { values, positionals } = parseCommandLine(args, COMMON_OPTIONS, USAGE);
  forEach(lvm, positionals, (volume) => {
    if (!values.yes && lvm.deviceOf(volume))
      throw new Exit(FAILED, `  Logical volume ${volume.name} not removed.`);
    deactivate(lvm, volume);
    lvm.group.remove(volume);
    output.print(`  Logical volume "${volume.name}" successfully removed.`);
  });
};
