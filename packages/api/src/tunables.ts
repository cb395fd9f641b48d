import { parseDuration } from './duration';

/** The keys of the ConfigMap `site-recovery-zone-config`. */
export const TUNABLES = {
  protectPrepareTimeout: {
    default: '10m',
    description: 'How long both sites get to place, probe and prepare a VM’s volumes, with the VM untouched.',
  },
  protectRestartTimeout: {
    default: '10m',
    description: 'How long each half of the one restart may take, on top of the VM’s own grace period.',
  },
  drainTimeout: {
    default: '5m',
    description: 'How long the source’s VMs get to stop, when a failover sets no `drainTimeoutSeconds`.',
  },
  batchBootTimeout: {
    default: '5m',
    description: 'How long a boot batch gets, when a failover sets no `batchBootTimeoutSeconds`.',
  },
  checkTimeout: {
    default: '30s',
    description:
      'How long a failover waits for a failing check to pass, or for a fresh disk read. No deadline passes sooner than this after a quorum manager takes the lead.',
  },
  roleChangeTimeout: {
    default: '2m',
    description: 'How long a site gets to demote or promote a group’s disks.',
  },
  rollbackTimeout: {
    default: '10m',
    description: 'How long an undone failover waits for the VMs to run again where they were.',
  },
  takeoverDelay: {
    default: '10s',
    description:
      'How long a planned failover may stay in one step before an unplanned one to the same site takes over.',
  },
  drillHoldLimit: {
    default: '5s',
    longest: '8s',
    description:
      'How long a drill may pause a group’s writes for its snapshots. At most `8s`: at 10.5 s DRBD would drop the link.',
  },
  encryptionKeyLifetime: {
    default: '720h',
    longest: '8760h',
    description: 'The age at which a node replaces its WireGuard key: 30 days. At most `8760h`, a year.',
  },
  agentSilenceTimeout: {
    default: '20s',
    description:
      'How long an agent may miss its heartbeat, due every 5 s, before its VMs’ health is Unknown.',
  },
  syncStallTimeout: {
    default: '2m',
    description: 'How long a sync may copy nothing before it counts as stalled.',
  },
  healthUpdateInterval: {
    default: '3s',
    description: 'How often the RPO and sync progress are rewritten. A change of health is written at once.',
  },
  rpoEventMergeWindow: {
    default: '1m',
    description: 'A group that falls behind again this soon reopens its last RPOEvent.',
  },
  rpoEventRetention: {
    default: '2160h',
    longest: '87600h',
    description: 'How long a resolved RPOEvent is kept: 90 days. At most `87600h`, ten years.',
  },
} as const;

export type TunableName = keyof typeof TUNABLES;
/** Each tunable, in milliseconds. */
export type Tunables = Record<TunableName, number>;

// Timers overflow a little past 24 days.
const LONGEST = '576h';

/** Reads the ConfigMap's data. A bad value gives its default and a line in `problems`. */
export function readTunables(data: Record<string, string> = {}): { tunables: Tunables; problems: string[] } {
  const problems: string[] = [];
  const entries = Object.entries(TUNABLES).map(([name, tunable]) => {
    const text = data[name]?.trim() ?? tunable.default;
    const value = parseDuration(text);
    const longest = 'longest' in tunable ? tunable.longest : LONGEST;
    if (value !== undefined && value > 0 && value <= (parseDuration(longest) ?? 0)) return [name, value];
    problems.push(
      `${name}: ${JSON.stringify(text)} is not a duration above 0 and up to ${longest}, such as 90s or 1h30m; using ${tunable.default}`,
    );
    return [name, parseDuration(tunable.default)];
  });
  return { tunables: Object.fromEntries(entries) as Tunables, problems };
}
