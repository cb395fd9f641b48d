export type Role = 'Primary' | 'Secondary';

/** In the kernel's order, which its rules compare by. */
const DISK_STATES = [
  'Diskless',
  'Attaching',
  'Detaching',
  'Failed',
  'Inconsistent',
  'Outdated',
  'DUnknown',
  'Consistent',
  'UpToDate',
] as const;
export type DiskState = (typeof DISK_STATES)[number];

export function isBetter(state: DiskState, than: DiskState): boolean {
  return DISK_STATES.indexOf(state) > DISK_STATES.indexOf(than);
}

export function atMost(state: DiskState, limit: DiskState): DiskState {
  return isBetter(state, limit) ? limit : state;
}

/** Why a connection ended, as the state that it passes through. */
export type Breakage = 'Disconnecting' | 'TearDown' | 'BrokenPipe' | 'NetworkFailure' | 'Timeout';
export type ConnectionState = 'StandAlone' | 'Unconnected' | 'Connecting' | 'Connected' | Breakage;
export type Replication =
  'Off' | 'Established' | 'WFBitMapS' | 'WFBitMapT' | 'SyncSource' | 'SyncTarget' | 'VerifyS' | 'VerifyT';

/** The kernel said no. `drbdsetup` prints the message after the object's name, and exits with the code. */
export class Refusal extends Error {
  constructor(
    readonly exitCode: number,
    message: string,
  ) {
    super(message);
  }
}

const STATE_ERRORS = {
  twoPrimaries: [11, '(-1) Multiple primaries not allowed by config'],
  noUpToDateDisk: [17, '(-2) Need access to UpToDate data'],
  noLocalDisk: [16, '(-4) Can not resync without local disk'],
  connectedOutdates: [11, '(-6) Refusing to be Outdated while Connected'],
  peerNotOutdated: [11, '(-7) Refusing to be Primary while peer is not outdated'],
  resyncRunning: [11, '(-8) Can not start OV/resync since it is already active'],
  refusedByPeer: [11, '(-10) State change was refused by peer node'],
  inUse: [11, '(-12) Device is held open by someone'],
  noVerifyAlgorithm: [11, '(-14) Need a verify algorithm to start online verify'],
  needsConnection: [11, '(-15) State change requires a connection'],
  lowerThanOutdated: [5, '(-16) Disk state is lower than outdated'],
} as const;

export function stateRefusal(reason: keyof typeof STATE_ERRORS, details: string[] = []): Refusal {
  const [exitCode, text] = STATE_ERRORS[reason];
  const info = details.length > 0 ? ['additional info from kernel:', ...details] : [];
  return new Refusal(exitCode, [`State change failed: ${text}`, ...info].join('\n'));
}

const REQUEST_ERRORS = {
  localAddress: '(102) Local address(port) already in use.',
  openBacking: '(104) Can not open backing device.',
  openMetadata: '(105) Can not open meta device.',
  backingTooSmall: '(111) Low.dev. smaller than requested DRBD-dev. size.',
  metadataTooSmall: '(112) Meta device too small.',
  noMetadata:
    "(119) No valid meta-data signature found.\n\n\t==> Use 'drbdadm create-md res' to initialize meta-data area. <==\n",
  discardWhilePrimary: '(123) --discard-my-data not allowed when primary.',
  attached: '(124) Device is attached to a disk (use detach first)',
  hasNetConfig: '(125) Device has a net-config (use disconnect first)',
  resizeInResync: '(130) Resize not allowed during resync.',
  resizeWithoutPrimary: '(131) Need one Primary node to resize.',
  noDisk: '(138) Device does not have a disk-config',
  verifyRunning: '(149) Can not change verify-alg while online verify runs',
  noPath: '(162) Invalid configuration request',
  connected: '(151) Need to be StandAlone',
  unknownResource: '(158) Unknown resource',
  minorExists: '(161) Minor or volume exists already (delete it first)',
} as const;

export function requestRefusal(reason: keyof typeof REQUEST_ERRORS): Refusal {
  return new Refusal(10, `Failure: ${REQUEST_ERRORS[reason]}`);
}
