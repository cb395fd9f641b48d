import { allocatedBytes, POOL_DISK, type ActiveVolumes, type ThinVolume } from '../block/lvm';
import { Exit, notSimulated, parseCommandLine, type Program } from './program';

const OPTIONS = {
  config: { type: 'string' },
  devices: { type: 'string' },
  reportformat: { type: 'string' },
  units: { type: 'string' },
  nosuffix: { type: 'boolean' },
  options: { type: 'string', short: 'o' },
} as const;

type Row = Record<string, string>;

const percent = (used: number, size: number): string => ((100 * used) / size).toFixed(2);

const minorOf = (device?: { number: string }): string => device?.number.split(':')[1] ?? '-1';

function groupColumns({ group }: ActiveVolumes): Row {
  return {
    vg_name: group.name,
    vg_uuid: group.uuid,
    vg_missing_pv_count: '0',
    vg_free: String(group.freeBytes),
  };
}

function poolRow(lvm: ActiveVolumes): Row {
  const { group } = lvm;
  return {
    ...groupColumns(lvm),
    lv_kernel_minor: minorOf(lvm.pool),
    chunk_size: String(group.chunkBytes),
    lv_name: group.poolName,
    lv_size: String(group.poolBytes),
    lv_metadata_size: String(2 ** 30),
    lv_attr: `twi-a${group.volumes.size > 0 ? 'o' : '-'}tz--`,
    lv_tags: '',
    data_percent: percent(group.poolUsedBytes, group.poolBytes),
    // LVM sizes the metadata so that it fills more slowly than the data, unless there are many snapshots.
    metadata_percent: percent(group.poolUsedBytes / 2, group.poolBytes),
    origin: '',
    pool_lv: '',
  };
}

function volumeRow(lvm: ActiveVolumes, volume: ThinVolume): Row {
  const device = lvm.deviceOf(volume);
  return {
    ...groupColumns(lvm),
    lv_kernel_minor: minorOf(device),
    chunk_size: '0',
    lv_name: volume.name,
    lv_size: String(volume.sizeBytes),
    lv_metadata_size: '',
    lv_attr: `Vwi-${device ? 'a' : '-'}${device?.openers.size ? 'o' : '-'}tz-${volume.skipActivation ? 'k' : '-'}`,
    lv_tags: [...volume.tags].sort().join(','),
    data_percent: device ? percent(allocatedBytes(volume), volume.sizeBytes) : '',
    metadata_percent: '',
    origin: volume.origin?.name ?? '',
    pool_lv: lvm.group.poolName,
  };
}

/** Only the form that a program can parse: JSON, in plain bytes. */
export const lvs: Program = ({ lvm }, args, output) => {
  const { values, positionals } = parseCommandLine(args, OPTIONS, 3);
  const { reportformat, units, nosuffix, options } = values;
  if (reportformat !== 'json' || units !== 'b' || !nosuffix || !options || positionals.length > 0) {
    throw notSimulated(3, `lvs ${args.join(' ')}`);
  }
  const pool = poolRow(lvm);
  const columns = options.split(',');
  const unknown = columns.find((column) => !Object.hasOwn(pool, column));
  if (unknown !== undefined) throw new Exit(5, `  Unrecognised field: ${unknown}`);

  const rows = [...lvm.group.volumes.values()].map((volume) => volumeRow(lvm, volume));
  const lv = [...rows, pool].map((row) => Object.fromEntries(columns.map((column) => [column, row[column]])));
  const seesPool = values.devices?.split(',').includes(`/dev/${POOL_DISK}`) ?? true;
  output.print(JSON.stringify({ report: [{ lv: seesPool ? lv : [] }] }));
};

export const pvs: Program = ({ lvm }, args, output) => {
  if (args.slice(2).join(' ') !== '--nolocking --noheadings --options pv_name,vg_uuid')
    throw notSimulated(3, `pvs ${args.join(' ')}`);
  output.print(`  /dev/${POOL_DISK} ${lvm.group.uuid}`);
};
