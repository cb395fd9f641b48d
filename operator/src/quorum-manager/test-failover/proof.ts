// Proves that the site enforces the drill's NetworkPolicy. One pod listens inside the test namespace, and one outside.
// Probers on both sides must reach their own side's listener, which is the control, and fail to reach the other.
import { vmKey, type VmRef } from '@site-recovery/api';
import { keyOf, NetworkPolicy, Pod, ServiceAccount, type Node } from '@site-recovery/kube';
import { ProbeExit } from '../../common/isolation-probe';
import { digestOf } from '../estate/digest';
import type { Site } from '../estate/site';
import { now } from '../estate/text';
import { done, failed, waiting, type StepResult } from '../operations/step';
import { nodeFault } from '../pg-sync/capacity';
import { outsidePolicy, probeMetadata, probePod, type ProbePlace, type Side } from './probe-pods';
import type { DrillRun } from './run';

/** Neither a ServiceAccount nor a node wakes a drill. */
const POLL_MS = 200;

export interface Probes {
  listeners: Pod[];
  probers: { side: Side; pod: Pod }[];
}

export async function proveIsolation(run: DrillRun): Promise<StepResult> {
  const { site, status } = run;
  if (status.isolationProvedAt) return done;
  const nodes = nodesOfCopies(run.entries, run.snapshot?.spec.replicas ?? [], site.nodes.list());
  const [first, last] = [nodes[0], nodes.at(-1)];
  if (!first || !last) return waiting('Waiting for a node that can run VMs.', POLL_MS);
  const find = (place: ProbePlace): Pod | undefined =>
    site.probes.get({ metadata: probeMetadata(run, place) });
  const start = async (place: ProbePlace, targets?: Parameters<typeof probePod>[2]): Promise<Pod> => {
    const wanted = probePod(run, place, targets);
    if (!find(place)) await run.ensure(Pod, wanted);
    return find(place) ?? wanted;
  };
  const listenerAt = (side: Side): ProbePlace => ({ side, role: 'listener', nodeName: first });

  if (!find(listenerAt('inside'))) {
    if (!(await site.client.get(ServiceAccount, { namespace: run.namespace, name: 'default' })))
      return waiting(`Waiting for Kubernetes to set up ${run.namespace}.`, POLL_MS);
    await run.ensure(NetworkPolicy, outsidePolicy(run));
  }
  const listeners = await Promise.all([start(listenerAt('inside')), start(listenerAt('outside'))]);
  const [inside, outside] = listeners.map((pod) => (isListening(pod) ? pod.status?.podIP : undefined));

  let probers: Probes['probers'] = [];
  if (inside && outside) {
    const targets = {
      inside: { allowed: inside, forbidden: outside },
      outside: { allowed: outside, forbidden: inside },
    };
    // A listener that was replaced has another address, and so needs new probers.
    const round = digestOf(listeners.map(({ metadata }) => metadata.uid)).slice(0, 5);
    const places = nodes
      .map((nodeName): ProbePlace => ({
        side: 'inside',
        role: `${round}-${digestOf(nodeName).slice(0, 8)}`,
        nodeName,
      }))
      .concat({ side: 'outside', role: round, nodeName: last });
    probers = await Promise.all(
      places.map(async (place) => ({ side: place.side, pod: await start(place, targets[place.side]) })),
    );
  }
  const result = judgeProbes({ listeners, probers }, run.estate.nameOf(site.id));
  if (result.type === 'done') status.isolationProvedAt = now();
  return result;
}

/** Each node enforces for its own pods. A copy runs on its replica's node, and one with no disks on any. */
export function nodesOfCopies(
  vms: VmRef[],
  replicas: (VmRef & { nodeName: string })[],
  nodes: Node[],
): string[] {
  const usable = nodes.filter((node) => !nodeFault(node)).map(({ metadata }) => metadata.name);
  const names = vms.flatMap((vm) => replicas.find((it) => vmKey(it) === vmKey(vm))?.nodeName ?? usable);
  return [...new Set(names)].sort();
}

export function judgeProbes({ listeners, probers }: Probes, siteName: string): StepResult {
  const leak = probers.find(({ pod }) => exitCodeOf(pod) === ProbeExit.NotBlocked);
  if (leak) {
    const way = leak.side === 'inside' ? 'out of' : 'into';
    return failed(
      'NotIsolated',
      `${siteName} does not enforce the drill’s NetworkPolicy: a pod on ${nodeOf(leak.pod)} connected ${way} the test namespace. No copy was started. Use a network plugin that enforces NetworkPolicy, check that it runs on that node, and keep other policies, such as an AdminNetworkPolicy, from opening the namespace.`,
    );
  }
  const unproven = (cause: string): StepResult =>
    failed(
      'IsolationUnproven',
      `The isolation at ${siteName} could not be proved, so no copy was started: ${cause}, then run the drill again.`,
    );
  const pods = probers.map(({ pod }) => pod);
  const cutOff = pods.find((pod) => exitCodeOf(pod) === ProbeExit.NoControl);
  const broken = [...listeners, ...pods.filter((pod) => pod !== cutOff && !hasPassed(pod))].find(hasEnded);
  if (broken) return unproven(`the pod ${keyOf(broken)} ended (${stateOf(broken)}). Fix what ended it`);
  if (cutOff) {
    return unproven(
      `the pod ${keyOf(cutOff)} on ${nodeOf(cutOff)} could not reach a pod of its own namespace. Fix the pod network or the policy that blocks it`,
    );
  }
  const awaited = listeners.find((pod) => !isListening(pod)) ?? pods.find((pod) => !hasPassed(pod));
  if (!awaited && pods.length > 0) return done;
  const detail = awaited ? `: the pod ${keyOf(awaited)} is ${stateOf(awaited)}` : '';
  return waiting(`Proving the isolation${detail}.`);
}

/** Call it only once the verdict is stored: a proof that lost its pods would fail. */
export async function removeProbes(site: Site, drillUid: string): Promise<void> {
  const left = site.probes.byIndex('drill', drillUid).filter(({ metadata }) => !metadata.deletionTimestamp);
  await Promise.all(left.map((pod) => site.client.delete(Pod, pod)));
}

const nodeOf = ({ spec }: Pod): string => spec?.nodeName ?? 'a node';
/** A port that is not open yet would pass for one that is blocked. */
const isListening = ({ status }: Pod): boolean => status?.containerStatuses?.[0]?.ready === true;
const hasEnded = ({ metadata, status }: Pod): boolean =>
  metadata.deletionTimestamp !== undefined || status?.phase === 'Succeeded' || status?.phase === 'Failed';
const exitCodeOf = ({ status }: Pod): number | undefined =>
  status?.containerStatuses?.[0]?.state?.terminated?.exitCode;
const hasPassed = (pod: Pod): boolean => exitCodeOf(pod) === ProbeExit.Blocked;

function stateOf({ metadata, status }: Pod): string {
  const { waiting: wait, terminated } = status?.containerStatuses?.[0]?.state ?? {};
  if (metadata.deletionTimestamp) return 'deleted';
  if (terminated)
    return `${status?.reason ?? terminated.reason ?? 'Error'}, exit code ${terminated.exitCode}`;
  return status?.reason ?? wait?.reason ?? status?.phase ?? 'Pending';
}
