import { configuredHelper, HELPER_PATH, mayReplaceHelper, type Dialect } from '@site-recovery/drbd';
import type { Machine } from '../replica/context';

export interface NodeProblem {
  reason: string;
  message: string;
}

export interface ModuleState {
  loaded: boolean;
  version?: string;
  dialect?: Dialect;
  /** Why DRBD cannot be trusted to fence on this node. */
  problem?: NodeProblem;
}

export const HELPER_NOT_INSTALLED = 'HelperNotInstalled';

export function tooOld(version: string): NodeProblem {
  return {
    reason: 'ModuleTooOld',
    message: `The node has loaded DRBD ${version}. Load DRBD 9.1.7 or later in its place.`,
  };
}

export async function readModule({ drbd, host }: Machine, allowDrbd8: boolean): Promise<ModuleState> {
  const module = await drbd.moduleVersion();
  if (!module) {
    const message = 'The DRBD kernel module is not loaded. Load DRBD 9.1.7 or later on this node.';
    return { loaded: false, problem: { reason: 'ModuleNotLoaded', message } };
  }
  const unfit = (reason: string, message: string): ModuleState => ({
    loaded: true,
    ...module,
    problem: { reason, message },
  });
  if (!module.dialect || (module.dialect === '8.4' && !allowDrbd8))
    return { loaded: true, ...module, problem: tooOld(module.version) };
  const helper = (await configuredHelper(host)) ?? '';
  if (helper === HELPER_PATH) return { loaded: true, ...module };
  return mayReplaceHelper(helper)
    ? unfit(
        HELPER_NOT_INSTALLED,
        'The agent has not made its helper DRBD’s usermode_helper. See the DRBDNode.',
      )
    : unfit(
        'ForeignHelper',
        `DRBD’s usermode_helper is ${JSON.stringify(helper)}, so other software manages DRBD here. Remove it, and set the parameter to "disabled".`,
      );
}
