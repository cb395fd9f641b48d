import type { VmInstanceSpec } from '@site-recovery/api';

const BINDINGS = ['bridge', 'masquerade', 'sriov', 'passtBinding', 'binding'];

/** KubeVirt 1.9 refuses an interface that does not say how it is connected. */
export function bindingProblems({ domain: { devices } }: VmInstanceSpec): string[] {
  return (devices.interfaces ?? [])
    .filter((nic) => BINDINGS.filter((binding) => nic[binding]).length !== 1)
    .map(({ name }) => `logical ${name} interface must have exactly one binding method or binding plugin`);
}
