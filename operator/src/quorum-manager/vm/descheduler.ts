// A protected VM cannot migrate, so the descheduler would shut it down. A guard refuses one that tries regardless.
import { PREFER_NO_EVICTION, type VirtualMachine } from '@site-recovery/api';

/** The descheduler reads only the key. The value tells ours from one that the VM's owner set. */
const OURS = 'site-recovery';

/** The patch of a VM's template metadata that asks the descheduler to leave it alone, unless it does already. */
export function deschedulerOptOut({ spec }: VirtualMachine): object | undefined {
  return spec.template.metadata?.annotations?.[PREFER_NO_EVICTION] === undefined
    ? { annotations: { [PREFER_NO_EVICTION]: OURS } }
    : undefined;
}

/** The patch that takes ours back. */
export function withoutDeschedulerOptOut({ spec }: VirtualMachine): object | undefined {
  const { [PREFER_NO_EVICTION]: value, ...others } = spec.template.metadata?.annotations ?? {};
  if (value !== OURS) return undefined;
  return { annotations: Object.keys(others).length > 0 ? { [PREFER_NO_EVICTION]: null } : null };
}
