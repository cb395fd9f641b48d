import { join, resolve } from 'node:path';
import { isProgram } from '../system/paths';

const REQUIRED = ['virt-api', 'virt-controller', 'virt-operator'];
export const CDI_CONTROLLER = 'cdi-controller';
export const CDI_GENERATOR = 'cdi-manifest-generator';

export function holdsCdi(folder: string): boolean {
  return isProgram(join(folder, CDI_CONTROLLER));
}

/** The folder that KUBEVIRT_BIN_DIR names. It throws unless that holds KubeVirt's programs. */
export function kubeVirtBinDir(env: NodeJS.ProcessEnv = process.env): string {
  const advice = `Set it to a folder that holds ${REQUIRED.join(', ')}. See docs/kubevirt-tier.md.`;
  if (!env.KUBEVIRT_BIN_DIR) throw new Error(`KUBEVIRT_BIN_DIR is not set. ${advice}`);
  const folder = resolve(env.KUBEVIRT_BIN_DIR);
  const missing = REQUIRED.filter((name) => !isProgram(join(folder, name)));
  if (missing.length > 0)
    throw new Error(`KUBEVIRT_BIN_DIR names ${folder}, which lacks ${missing.join(', ')}. ${advice}`);
  if (holdsCdi(folder) && !isProgram(join(folder, CDI_GENERATOR))) {
    throw new Error(
      `KUBEVIRT_BIN_DIR names ${folder}, which holds ${CDI_CONTROLLER} but lacks ${CDI_GENERATOR}. ` +
        'Add the one or remove the other. See docs/kubevirt-tier.md.',
    );
  }
  return folder;
}
