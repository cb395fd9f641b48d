import {
  cannotEncrypt,
  conditionOf,
  ENCRYPTED,
  findCondition,
  isExposure,
  OPT_OUT_HINT,
  OPTED_OUT,
  ROTATION_STALLED,
  TUNNELS_READY,
  tunnelsOf,
  type ConditionUpdate,
  type DRBDNode,
  type EncryptionMode,
  type PeerProblem,
  type ProtectionZone,
} from '@site-recovery/api';
import { canHoldReplicas, type SeenSite } from './policy';

const NAMED = 3;
const LONGEST_ROTATION_MS = 3_600_000;

const portTaken = (port: number): string => `If port ${port} is in use there, raise the range’s end.`;

const PROBLEMS: Record<PeerProblem['reason'], (peer: string, port: number) => string> = {
  NoKey: (peer) => `has no key of ${peer}. See that the agent there runs, and is of this version.`,
  NoAnswer: (peer, port) =>
    `gets no answer from ${peer} through the tunnel. If that node is up, open UDP port ${port} both ways between the sites, and TCP port ${port} in the nodes’ own firewalls.`,
  LargePacketsLost: (peer) =>
    `loses large packets to ${peer}. Set the zone’s \`spec.encryption.pathMTU\` to the MTU between the sites.`,
  PortRangeClosed: (peer, port) =>
    `reaches ${peer} through the tunnel, but not on TCP port ${port}. Open the zone’s portRange on sr-wg0 and sr-wg1 in the nodes’ own firewalls. ${portTaken(port)}`,
  Bypassed: (peer) =>
    `has a routing rule that takes replication to ${peer} past the tunnel. Give that rule (\`ip rule\`) a priority above 22.`,
  ClearPathClosed: (peer, port) =>
    `still encrypts for ${peer}, which does not answer on TCP port ${port}. Open the zone’s portRange between the sites. ${portTaken(port)}`,
};

interface Problem {
  reason: string;
  message: string;
}

interface SeenNode {
  node: DRBDNode;
  label: string;
}

function problemsOf(namespace: string, mode: EncryptionMode, { node, label }: SeenNode): Problem[] {
  const failure = node.status?.encryption?.failure;
  const problems = (tunnelsOf(node, namespace)?.problems ?? []).map(
    ({ reason, node: name, address, port = 0 }) => ({
      reason,
      message: `${label} ${PROBLEMS[reason](name ? `${name} (${address})` : address, port)}`,
    }),
  );
  if (!failure || mode === 'Disabled' || !canHoldReplicas(node)) return problems;
  // The failure explains every problem but a bypass.
  return [
    { reason: 'CannotEncrypt', message: `${label}: ${cannotEncrypt(failure)}` },
    ...problems.filter(({ reason }) => reason === 'Bypassed'),
  ];
}

function stalledRotation(nodes: SeenNode[], now: Date): Problem[] {
  const stalled = nodes.filter(({ node }) => {
    const next = node.status?.encryption?.keys[1];
    return next && now.getTime() - Date.parse(next.createdAt) > LONGEST_ROTATION_MS;
  });
  if (stalled.length === 0) return [];
  const message = `${names(stalled)} could not give up the old key, since a peer has not moved to the new one. The old tunnel stays in use.`;
  return [{ reason: ROTATION_STALLED, message }];
}

function names(nodes: SeenNode[]): string {
  const more = nodes.length > NAMED ? ` and ${nodes.length - NAMED} more` : '';
  return (
    nodes
      .slice(0, NAMED)
      .map(({ label }) => label)
      .join(', ') + more
  );
}

const explain = (problems: Problem[]): string =>
  problems
    .slice(0, NAMED)
    .map(({ message }) => message)
    .join(' ');

function encrypted(
  namespace: string,
  mode: EncryptionMode,
  { nodes, problems, unread }: { nodes: SeenNode[]; problems: Problem[]; unread: string[] },
  last: ConditionUpdate | undefined,
): ConditionUpdate {
  if (mode === 'Disabled')
    return conditionOf(
      ENCRYPTED,
      false,
      OPTED_OUT,
      'The zone has opted out, so Site Recovery does not encrypt its replication.',
    );
  const silent = nodes.filter(({ node }) => canHoldReplicas(node) && !tunnelsOf(node, namespace));
  const waiting = silent.length > 0 ? `No agent of this version has reported from ${names(silent)}.` : '';
  if (mode === 'Preferred') {
    const away = unread.length > 0 ? `The nodes of ${unread.join(' and ')} cannot be read.` : '';
    const hint = problems.length > 0 && !explain(problems).includes(OPT_OUT_HINT) ? OPT_OUT_HINT : '';
    const parts = [
      'Replication is not encrypted until its tunnels are proved.',
      away,
      waiting,
      explain(problems),
      hint,
    ];
    return conditionOf(ENCRYPTED, false, 'TunnelsNotProved', parts.filter(Boolean).join(' '));
  }
  const bypassed = problems.filter(({ reason }) => reason === 'Bypassed');
  if (bypassed.length > 0) return conditionOf(ENCRYPTED, false, 'Bypassed', explain(bypassed));
  const clear = nodes.filter(({ node }) => tunnelsOf(node, namespace)?.clearPeers);
  if (clear.length > 0) {
    const message = `Not all replicas on ${names(clear)} are routed through a tunnel. ${explain(problems)}`;
    return conditionOf(ENCRYPTED, false, 'TunnelsNotProved', message.trim());
  }
  // The node that was in the clear may be at the site that cannot be read.
  if (unread.length > 0 && last && isExposure(last)) return last;
  if (waiting) return { type: ENCRYPTED, status: 'Unknown', reason: 'AgentsNotReporting', message: waiting };
  return conditionOf(
    ENCRYPTED,
    true,
    'WireGuard',
    'Replication goes through WireGuard, and never in the clear.',
  );
}

export function encryptionConditions(
  namespace: string,
  mode: EncryptionMode,
  sites: SeenSite[],
  now: Date,
  /** The zone's Encrypted condition so far. */
  last?: ConditionUpdate,
): ConditionUpdate[] {
  const nodes = sites
    .flatMap(({ cluster, nodes: own = [] }) =>
      own.map((node) => ({ node, label: `${node.metadata.name} at ${cluster.name}` })),
    )
    .sort((a, b) => a.label.localeCompare(b.label));
  const unread = sites.filter((site) => !site.nodes).map(({ cluster }) => cluster.name);
  const problems = nodes.flatMap((node) => problemsOf(namespace, mode, node));
  const all = [...(mode === 'Disabled' ? [] : stalledRotation(nodes, now)), ...problems];
  return [
    encrypted(namespace, mode, { nodes, problems, unread }, last),
    ...(all[0] ? [conditionOf(TUNNELS_READY, false, all[0].reason, explain(all))] : []),
  ];
}

/** For a pass that did not look. */
export function lastEncryptionConditions(zone: ProtectionZone): ConditionUpdate[] {
  return [ENCRYPTED, TUNNELS_READY].flatMap((type) => findCondition(zone, type) ?? []);
}
