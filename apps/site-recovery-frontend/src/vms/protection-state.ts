import {
  AWAITING_RELEASE,
  AWAITING_RESTART,
  AWAITING_TURN,
  OWNER_DELETED,
  type ProtectionPhase,
  type ProtectionRequest,
  type VmReplication,
} from '@site-recovery/api';
import type { Shown } from '../components/status';
import type { VmRow } from './vm-row';

/** The few kinds of state that VMs are counted and filtered by, most urgent first. */
export const STANDINGS = [
  'Needs attention',
  'In progress',
  'Not protected',
  'Cannot be protected',
  'Protected',
] as const;
export type Standing = (typeof STANDINGS)[number];

export interface ProtectionState extends Shown {
  standing: Standing;
  detail?: string;
  /** How far its sync has come, while one runs. */
  sync?: { percent: number; secondsLeft?: number; bytesPerSecond?: number };
}

type Facts = Pick<VmRow, 'protection' | 'request' | 'replication' | 'refusals'>;

const PHASE_TITLES: Record<Exclude<ProtectionPhase, 'Protected' | 'Failed'>, string> = {
  Pending: 'Waiting to begin',
  Validating: 'Checking',
  CreatingDRBD: 'Preparing disks',
  Syncing: 'First sync',
  ReadyToActivate: 'Confirming the copy',
  Activating: 'Creating the standby',
};
const RESTART_STEPS = ['StoppingVM', 'Attaching', 'StartingVM'];

const busy = (text: string, detail?: string): ProtectionState => ({
  standing: 'In progress',
  tone: 'busy',
  text,
  detail,
});
const trouble = (tone: Shown['tone'], text: string, detail?: string): ProtectionState => ({
  standing: 'Needs attention',
  tone,
  text,
  detail,
});

const waitingTo = (text: string, detail?: string): ProtectionState => ({
  ...busy(text, detail),
  tone: 'waiting',
});

/** Plain "Protected" is kept for a VM that is known to come up whole at the other site. */
function onceProtected(
  { status = {} }: ProtectionRequest,
  replication: VmReplication | undefined,
): ProtectionState {
  const { including, unreplicated, obstacles = [], diskChange, conditions, message } = status;
  if (status.deleted) return trouble('bad', 'Needs repair', status.deleted.join(' '));
  if (including && !including.failure) return busy('Adding disks', diskChange ?? message);
  if (unreplicated) return trouble('bad', 'Disk not replicated', including?.failure ?? diskChange ?? message);
  if (obstacles.length > 0) return trouble('bad', 'Would not recover', obstacles.join(' '));
  if (replication?.health === 'Unknown') return trouble('unknown', 'Unknown', replication.message);
  if (replication?.health === 'Degraded') return trouble('warning', 'Degraded', replication.message);
  if (replication?.health === 'Syncing') return { ...busy('Resyncing', diskChange), sync: replication.sync };
  if (!conditions?.some(({ type, status: holds }) => type === 'Ready' && holds === 'True'))
    return trouble('warning', 'Degraded', message);
  const lostOwner = status.warnings?.find(({ reason }) => reason === OWNER_DELETED);
  return { standing: 'Protected', tone: 'good', text: 'Protected', detail: diskChange ?? lostOwner?.message };
}

export function protectionState({ protection, request, replication, refusals }: Facts): ProtectionState {
  if (!request) {
    // The VM and its request arrive by different subscriptions.
    if (protection) return busy(protection.deleting ? 'Unprotecting' : PHASE_TITLES.Pending);
    return refusals.length > 0
      ? {
          standing: 'Cannot be protected',
          tone: 'barred',
          text: 'Cannot be protected',
          detail: refusals.join(' '),
        }
      : { standing: 'Not protected', tone: 'absent', text: 'Not protected' };
  }
  const { phase = 'Pending', message, step, failure, syncPercent = 0 } = request.status ?? {};
  if (request.metadata.deletionTimestamp)
    return step?.state === AWAITING_RELEASE
      ? waitingTo('Waiting to unprotect', message)
      : busy('Unprotecting', message);
  if (phase === 'Failed' || failure) return trouble('bad', 'Failed', step ? failure : message);
  if (phase === 'Protected') return onceProtected(request, replication);
  if (step?.state === AWAITING_RESTART || step?.state === AWAITING_TURN)
    return waitingTo('Waiting to restart', message);
  if (RESTART_STEPS.includes(step?.state ?? '')) return busy('Switching disks', message);
  if (phase !== 'Syncing') return busy(PHASE_TITLES[phase], message);
  if (replication?.health === 'Degraded' || replication?.health === 'Unknown')
    return trouble('warning', 'First sync held up', replication.message);
  return { ...busy(PHASE_TITLES.Syncing), sync: replication?.sync ?? { percent: syncPercent } };
}

export function whyNotProtect({ protection, refusals, stale }: VmRow): string | undefined {
  if (protection) return 'It is protected already, or on its way.';
  if (refusals.length > 0) return refusals.join(' ');
  return stale ? 'Its site does not answer.' : undefined;
}

const POWER_TONES: Partial<Record<string, Shown['tone']>> = {
  Running: 'good',
  Stopped: 'off',
  Paused: 'waiting',
  Unknown: 'unknown',
  Provisioning: 'busy',
  Starting: 'busy',
  Stopping: 'busy',
  Migrating: 'busy',
  Terminating: 'busy',
  WaitingForVolumeBinding: 'waiting',
};

/** KubeVirt's other statuses are all errors. What a silent site last said is never drawn as good. */
export function powerTone({ status, stale }: VmRow): Shown['tone'] {
  return stale ? 'unknown' : (POWER_TONES[status] ?? 'bad');
}
