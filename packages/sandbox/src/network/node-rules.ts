// Enforces NetworkPolicy in a real node's kernel, with routing rules. The node's start.sh shuts its pods off from
// one another, and these rules open the pairs that may connect. They keep no state, so a pair is open both ways.
import { Node, Outcome } from '@site-recovery/kube';
import type { Loops } from '../cluster/loops';
import type { Machine } from '../hardware';
import type { PodNetwork } from './policies';

const HTTPS_PORT = 443;
/** start.sh makes it. */
const BLACKHOLE_TABLE = 99;

function rulesFor(network: PodNetwork, nodeName: string): Set<string> {
  const pods = network.pods().filter(({ spec }) => spec?.nodeName === nodeName);
  const listeners = network.listeners().filter(({ pod }) => pods.includes(pod));
  return new Set(
    pods.flatMap((from) => {
      const own = from.status?.podIP ?? '';
      const open = listeners
        .filter(({ pod, port }) => pod !== from && network.allows(from, pod, port))
        .map(({ pod }) => pod.status?.podIP ?? '')
        .flatMap((peer) => [`from ${own} to ${peer}`, `from ${peer} to ${own}`])
        .map((pair) => `priority 100 ${pair} table main`);
      return network.allows(from, undefined, HTTPS_PORT)
        ? open
        : [...open, `priority 200 from ${own} table ${BLACKHOLE_TABLE}`];
    }),
  );
}

export function addNodeRules(loops: Loops, network: PodNetwork, machines: Machine[]): void {
  /** By boot, since a kernel forgets them. */
  const applied = new Map<string, Set<string>>();

  async function reconcile(name: string): Promise<Outcome> {
    const kubelet = machines.find((machine) => machine.name === name)?.kubelet;
    const boot = loops.nodes.get(name)?.status?.nodeInfo?.bootID;
    if (!kubelet || !boot) return Outcome.done;
    const [present, wanted] = [applied.get(boot) ?? new Set<string>(), rulesFor(network, name)];
    const changes = [
      ...[...present].filter((rule) => !wanted.has(rule)).map((rule) => `del ${rule} || true`),
      ...[...wanted].filter((rule) => !present.has(rule)).map((rule) => `add ${rule}`),
    ];
    if (changes.length > 0) await kubelet.runOnNode(changes.map((it) => `busybox ip rule ${it}`).join('\n'));
    applied.set(boot, wanted);
    return Outcome.done;
  }
  const everyNode = { keys: () => machines.map(({ name }) => name) };
  loops
    .controller({ name: 'network-policy', kind: Node.kind, reconcile })
    .watch(loops.nodes)
    .watch(loops.pods, everyNode)
    .watch(network.policies, everyNode)
    .watch(network.namespaces, everyNode);
}
