import { MAX_KUBECONFIG_BYTES, parseUserYaml } from '@site-recovery/kube/user-yaml';

export interface KubeconfigChoice {
  kubeconfig: string;
  /** Set only when the file has several. */
  context?: string;
}

function fieldOf(value: unknown, key: string): unknown {
  return typeof value === 'object' && value !== null ? Reflect.get(value, key) : undefined;
}

// YAML reads a name such as 2024 as a number.
function namesIn(...values: unknown[]): string[] {
  return values.filter((value) => typeof value === 'string' || typeof value === 'number').map(String);
}

/** The contexts to choose from, the current one first. Whether the file is any good is for the backend to say. */
export function contextsOf(kubeconfig: string): string[] {
  if (kubeconfig.length > MAX_KUBECONFIG_BYTES) return [];
  let config: unknown;
  try {
    config = parseUserYaml(kubeconfig);
  } catch {
    return [];
  }
  const entries = fieldOf(config, 'contexts');
  const names = Array.isArray(entries) ? entries.flatMap((entry) => namesIn(fieldOf(entry, 'name'))) : [];
  const current = namesIn(fieldOf(config, 'current-context')).filter((name) => names.includes(name));
  return [...new Set([...current, ...names])];
}

export function choiceOf(kubeconfig: string): KubeconfigChoice {
  const contexts = contextsOf(kubeconfig);
  return { kubeconfig, context: contexts.length > 1 ? contexts[0] : undefined };
}
