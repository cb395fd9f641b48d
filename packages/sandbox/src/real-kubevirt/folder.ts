import { join, resolve } from 'node:path';
import { isProgram } from '../system/paths';

const REQUIRED = ['virt-api', 'virt-controller', 'virt-operator'];

/** The folder that KUBEVIRT_BIN_DIR names. It throws unless that holds KubeVirt's programs. */
export function kubeVirtBinDir(env: NodeJS.ProcessEnv = process.env): string {
  const advice = `Set it to a folder that holds ${REQUIRED.join(', ')}. See docs/kubevirt-tier.md.`;
  if (!env.KUBEVIRT_BIN_DIR) throw new Error(`KUBEVIRT_BIN_DIR is not set. ${advice}`);
  const folder = resolve(env.KUBEVIRT_BIN_DIR);
  const missing = REQUIRED.filter((name) => !isProgram(join(folder, name)));
  if (missing.length > 0)
    throw new Error(`KUBEVIRT_BIN_DIR names ${folder}, which lacks ${missing.join(', ')}. ${advice}`);
  return folder;
}
