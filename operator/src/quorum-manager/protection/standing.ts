import { AWAITING_RELEASE, type ProtectionRequest } from '@site-recovery/api';

/** The last step of bringing in added disks, by which they are whole at both sites. */
export const PUBLISHING_DISKS = 'PublishingDisks';

/** Whether the VM can be failed over: Protected, and not yet being taken apart. */
export function isProtected(request: ProtectionRequest | undefined): boolean {
  const { phase, step, including } = request?.status ?? {};
  return (
    phase === 'Protected' &&
    (step === undefined || step.state === AWAITING_RELEASE || including !== undefined)
  );
}

export function wantsStandby(request: ProtectionRequest | undefined): boolean {
  return isProtected(request) || request?.status?.step?.state === 'Activating';
}

/** Whether the VM may already use a replicated disk that the other site does not have whole. */
export function isAddingDisks(request: ProtectionRequest | undefined): boolean {
  const { step, including } = request?.status ?? {};
  return including !== undefined && step !== undefined && step.state !== PUBLISHING_DISKS;
}
