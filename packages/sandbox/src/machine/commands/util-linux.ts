import { LoopDevice } from '../block/loop';
import type { FileSystem } from '../file-system';
import { SystemError } from '../system-error';
import { allowOnly, Exit, notSimulated, parseCommandLine, type Program } from './program';

function orExit<T>(prefix: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof SystemError ? new Exit(1, `${prefix}: ${error.reason}`) : error;
  }
}

export const blockdev: Program = ({ files }, args, output) => {
  const questions = { getsize64: { type: 'boolean' }, getss: { type: 'boolean' } } as const;
  const { values, positionals } = parseCommandLine(args, questions, 1);
  if (values.getsize64 === values.getss || positionals.length === 0)
    throw notSimulated(1, `blockdev ${args.join(' ')}`);
  for (const path of positionals) {
    const opened = orExit(`blockdev: cannot open ${path}`, () => files.device(path).open('blockdev'));
    output.print(String(values.getss ? opened.device.sectorBytes : opened.device.sizeBytes));
    opened.close();
  }
};

const LOSETUP_OPTIONS = {
  find: { type: 'boolean', short: 'f' },
  show: { type: 'boolean' },
  'direct-io': { type: 'string' },
  'sector-size': { type: 'string' },
  detach: { type: 'string', short: 'd' },
  'set-capacity': { type: 'string', short: 'c' },
  associated: { type: 'string', short: 'j' },
  noheadings: { type: 'boolean', short: 'n' },
  output: { type: 'string', short: 'O' },
} as const;

function loopAt(files: FileSystem, path: string, action: string): LoopDevice {
  const node = files.find(path);
  if (node?.type === 'device' && node.device instanceof LoopDevice) return node.device;
  throw new Exit(1, `losetup: ${path}: ${action} failed: No such device or address`);
}

export const losetup: Program = ({ files, loops }, args, output) => {
  const { values, positionals } = parseCommandLine(args, LOSETUP_OPTIONS, 1);
  const { detach, associated, 'set-capacity': resized } = values;
  const [path] = positionals;

  if (values.find && path !== undefined) {
    allowOnly(values, ['find', 'show', 'direct-io', 'sector-size'], 1);
    const sectorBytes = Number(values['sector-size']) || undefined;
    const loop = orExit(`losetup: ${path}: failed to set up loop device`, () =>
      loops.attach(path, sectorBytes),
    );
    if (values.show) output.print(`/dev/${loop.kernelName}`);
  } else if (detach !== undefined) {
    allowOnly(values, ['detach'], 1);
    loops.detach(loopAt(files, detach, 'detach'));
  } else if (resized !== undefined) {
    allowOnly(values, ['set-capacity'], 1);
    loopAt(files, resized, 'set capacity').setCapacity();
  } else if (associated !== undefined && values.output === 'NAME') {
    allowOnly(values, ['associated', 'noheadings', 'output'], 1);
    const names = loops.over(associated).map(({ kernelName }) => `/dev/${kernelName}`);
    if (names.length > 0 && !values.noheadings) output.print('NAME');
    for (const name of names) output.print(name);
  } else {
    throw notSimulated(1, `losetup ${args.join(' ')}`);
  }
};

export const fallocate: Program = ({ files }, args) => {
  const [, mode, offset, length, path = ''] =
    /^--(posix|punch-hole|zero-range) --offset (\d+) --length ([1-9]\d*) (\S+)$/.exec(args.join(' ')) ?? [];
  const node = files.find(path);
  const end = Number(offset) + Number(length);
  if (mode === 'posix' && node?.type === 'image') {
    if (end > node.store.roomBytes) throw new Exit(1, 'fallocate: fallocate failed: No space left on device');
    node.store.sizeBytes = Math.max(node.store.sizeBytes, end);
    return;
  }
  if (mode === 'posix' || node?.type !== 'device') throw notSimulated(1, `fallocate ${args.join(' ')}`);

  // Like the storage that needs zeroing most, it cannot unmap.
  if (mode === 'punch-hole') throw new Exit(1, 'fallocate: fallocate failed: keep size mode is unsupported');
  const { sizeBytes, content } = node.device;
  if (end > sizeBytes) throw new Exit(1, 'fallocate: fallocate failed: Invalid argument');
  if (!content) throw new Exit(1, 'fallocate: fallocate failed: Input/output error');
  if (Number(offset) < content.layoutBytes) content.torn = true;
};
