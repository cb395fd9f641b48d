import { join } from 'node:path';
import { REPOSITORY } from '../system/paths';
import { NotStartable } from './types';

/** What a program in an image is here. */
export type Program =
  | {
      type: 'process';
      bundle: string;
      env?: Record<string, string>;
      needsHelm?: boolean;
      dialsPods?: boolean;
    }
  | { type: 'shell' }
  | { type: 'exit'; terminationMessage?: string }
  | { type: 'node-agent' | 'virt-launcher' | 'idle' };

/** For hooks. Its shell and tools are this computer's own, and run as the sandbox's user. */
export const SHELL_IMAGE = 'localhost/sandbox/shell';
export const LAUNCHER_IMAGE = 'localhost/kubevirt/virt-launcher';
export const LAUNCHER_COMMAND = '/usr/bin/virt-launcher-monitor';
export const HANDLER_IMAGE = 'localhost/kubevirt/virt-handler';
export const HOTPLUG_COMMAND = '/usr/bin/container-disk';
export const CDI_IMPORTER_IMAGE = 'localhost/cdi/importer';
export const CDI_CLONER_IMAGE = 'localhost/cdi/cloner';

const inRepository = (path: string): string => join(REPOSITORY, path);

/** By image, without its tag, and by command. */
const IMAGES: Record<string, Record<string, Program>> = {
  'localhost/site-recovery/control-plane': {
    '/protection-zone-controller': {
      type: 'process',
      bundle: inRepository('operator/dist/zone-controller.mjs'),
      env: { CHARTS_DIR: inRepository('charts') },
      needsHelm: true,
    },
    '/quorum-manager': { type: 'process', bundle: inRepository('operator/dist/quorum-manager.mjs') },
    '/workload-manager': { type: 'process', bundle: inRepository('operator/dist/workload-manager.mjs') },
    '/isolation-probe': {
      type: 'process',
      bundle: inRepository('operator/dist/isolation-probe.mjs'),
      dialsPods: true,
    },
    '/usr/bin/sleep': { type: 'idle' },
    // The acceptance test installs its guest with this. A simulated guest needs no program on its disk.
    '/usr/bin/dd': { type: 'exit' },
  },
  'localhost/site-recovery/node-agent': {
    '/drbd-node-agent': { type: 'node-agent' },
  },
  'localhost/site-recovery/backend': {
    '/site-recovery-backend': {
      type: 'process',
      bundle: inRepository('apps/site-recovery-backend/dist/backend.mjs'),
    },
  },
  'localhost/site-recovery/frontend': {
    '/site-recovery-frontend': {
      type: 'process',
      bundle: inRepository('apps/site-recovery-frontend/dist/frontend.mjs'),
      env: { STATIC_DIR: inRepository('apps/site-recovery-frontend/out') },
    },
  },
  [SHELL_IMAGE]: { sh: { type: 'shell' }, '/bin/sh': { type: 'shell' } },
  [LAUNCHER_IMAGE]: { [LAUNCHER_COMMAND]: { type: 'virt-launcher' } },
  [HANDLER_IMAGE]: { 'virt-handler': { type: 'idle' } },
  // Its pods name no command. It leaves the disk blank.
  [CDI_IMPORTER_IMAGE]: { '': { type: 'exit', terminationMessage: '{"message":"Import Complete"}' } },
  // CDI runs this only to have a clone's claim mounted, and so expanded.
  [CDI_CLONER_IMAGE]: { '/bin/bash': { type: 'exit' } },
};

export function findProgram(image: string, command: string): Program {
  const name = image.replace(/(:[^/@]+)?(@.*)?$/, '');
  const programs = Object.hasOwn(IMAGES, name) ? IMAGES[name] : undefined;
  if (!programs) {
    const known = Object.keys(IMAGES).join(', ');
    throw new NotStartable('ErrImagePull', `Failed to pull image "${image}": the sandbox has only ${known}`);
  }
  const program = Object.hasOwn(programs, command) ? programs[command] : undefined;
  if (!program) throw new Error(`exec: "${command}": no such file or directory in ${image}`);
  return program;
}
