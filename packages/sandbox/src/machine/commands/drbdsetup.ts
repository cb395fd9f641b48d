import { once } from 'node:events';
import { isBareStep } from '../drbd/bare-resources';
import { detach, grow, outdate } from '../drbd/disks';
import { describe, formatEvent, type DrbdEvent } from '../drbd/events';
import type { DrbdModule } from '../drbd/module';
import { Refusal, requestRefusal } from '../drbd/states';
import type { Volume } from '../drbd/volume';
import { allowOnly, Exit, notSimulated, parseCommandLine, type Output, type Program } from './program';

const USAGE = 20;
const OPTIONS = {
  now: { type: 'boolean', short: 'n' },
  statistics: { type: 'boolean', short: 's' },
  force: { type: 'boolean', short: 'f' },
  'assume-clean': { type: 'boolean' },
  'on-no-data-accessible': { type: 'string' },
  'on-no-quorum': { type: 'string' },
} as const;
const SUBCOMMAND_OPTIONS: Record<string, string[] | undefined> = {
  detach: ['force'],
  resize: ['assume-clean'],
  'resource-options': ['on-no-data-accessible', 'on-no-quorum'],
};

/** Runs a request to the kernel, and reports a refusal as `drbdsetup` does. */
export async function askKernel(object: string, request: () => unknown): Promise<void> {
  try {
    await request();
  } catch (error) {
    throw error instanceof Refusal ? new Exit(error.exitCode, `${object}: ${error.message}`) : error;
  }
}

export const drbdsetup: Program = async ({ drbd }, args, output) => {
  if (isBareStep(args)) return askKernel(args[1] ?? '', () => drbd.bareResources.build(args));
  const { values, positionals } = parseCommandLine(args, OPTIONS, USAGE);
  const [subcommand, object, extra] = positionals;
  if (subcommand === 'events2' && extra === undefined) {
    allowOnly(values, ['now', 'statistics'], USAGE);
    return printEvents(drbd, object ?? 'all', values, output);
  }
  if (object === undefined || extra !== undefined) throw notSimulated(USAGE, `drbdsetup ${args.join(' ')}`);
  allowOnly(values, SUBCOMMAND_OPTIONS[subcommand ?? ''] ?? [], USAGE);

  switch (subcommand) {
    case 'down': {
      const resource = drbd.resources.get(object);
      return askKernel(object, () =>
        resource ? drbd.takeDown(resource) : drbd.bareResources.takeDown(object),
      );
    }
    case 'detach':
      return askKernel(object, () => detach(volumeAt(drbd, object), { force: values.force ?? false }));
    case 'resource-options':
      return askKernel(object, () => {
        const resource = drbd.resources.get(object);
        if (!resource) throw requestRefusal('unknownResource');
        resource.config = {
          ...resource.config,
          suspendWithoutData: values['on-no-data-accessible'] === 'suspend-io',
        };
        // The kernel heeds the first option from its next state change on, and the second option causes one.
        if (values['on-no-quorum'] && !resource.config.suspendWithoutData)
          for (const volume of resource.allVolumes) volume.failFrozenWrite();
        resource.commit();
      });
    case 'outdate':
      return askKernel(object, () => outdate(volumeAt(drbd, object)));
    case 'resize':
      if (!values['assume-clean']) throw notSimulated(USAGE, 'resize without --assume-clean');
      return askKernel(object, () => grow(volumeAt(drbd, object)));
    default:
      throw notSimulated(USAGE, `drbdsetup ${args.join(' ')}`);
  }
};

export function volumeAt(drbd: DrbdModule, device: string): Volume {
  const volume = drbd.volumeAt(Number(device.replace(/^\/dev\/drbd/, '')));
  if (!volume) throw new Refusal(10, 'Failure: (127) Device minor not allocated');
  return volume;
}

async function printEvents(
  drbd: DrbdModule,
  name: string,
  { now = false, statistics = false },
  output: Output,
): Promise<void> {
  const print = (event: DrbdEvent): void => {
    if (name === 'all' || event.identity.split(' ')[1] === `name:${name}`) {
      output.print(formatEvent(event, { statistics }));
    }
  };
  for (const resource of drbd.resources.values()) {
    for (const object of describe(resource)) print({ ...object, action: 'exists' });
  }
  output.print('exists -');
  if (now || output.signal.aborted) return;

  drbd.listeners.add(print);
  await once(output.signal, 'abort');
  drbd.listeners.delete(print);
}
