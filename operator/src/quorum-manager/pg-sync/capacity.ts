import {
  findCondition,
  KUBEVIRT_SCHEDULABLE_LABEL,
  vmKey,
  type ClusterId,
  type VirtualMachine,
} from '@site-recovery/api';
import {
  matchesLabelSelector,
  matchesNodeSelectorTerms,
  parseQuantity,
  type Node,
} from '@site-recovery/kube';
import type { SiteView, VmView } from '../estate/estate';
import type { Site } from '../estate/site';
import { listed } from '../estate/text';
import { intendedRunState } from '../vm/mutex';
import { traitsOf } from '../vm/traits';
import { needsRestart } from '../vm/volumes';
import { resourceAt } from '../witness/store';
import { unsupportedPlatform } from './platform-labels';

const MIB = 2 ** 20;

/** Why the nodes that hold these VMs' replicas could not start them all. */
export function capacityProblems(members: VmView[], target: ClusterId): string[] {
  const byNode = new Map<string, VmView[]>();
  for (const view of members) {
    const nodeName = resourceAt(view, target)?.status?.placement?.nodeName;
    if (nodeName) byNode.set(nodeName, [...(byNode.get(nodeName) ?? []), view]);
  }
  return [...byNode].flatMap(([nodeName, views]) => {
    const sites = views.map((view) => view.at[target]);
    const wantedBytes = sites.reduce((sum, at) => sum + memoryToStart(at), 0);
    const problem = sites[0] && nodeProblem(sites[0].site, nodeName, wantedBytes);
    if (problem) return [`${nodeName} ${problem}, for ${listed(views.map(({ ref }) => vmKey(ref)))}`];
    return views.flatMap((view) => {
      const unfit = misfit(view.at[target], nodeName);
      return unfit ? [`${nodeName} ${unfit}, for ${vmKey(view.ref)}`] : [];
    });
  });
}

/** Why a node can start no VM at all. */
export function nodeFault(node: Node | undefined): string | undefined {
  if (!node) return 'no longer exists';
  if (!node.status?.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True'))
    return 'is not Ready';
  if (node.spec?.unschedulable) return 'is cordoned';
  return node.metadata.labels?.[KUBEVIRT_SCHEDULABLE_LABEL] === 'true'
    ? undefined
    : 'is not schedulable for KubeVirt';
}

function nodeProblem(site: Site, name: string, wantedBytes: number): string | undefined {
  const node = site.nodes.get(name);
  const fault = nodeFault(node);
  if (!node || fault) return fault;
  const agent = findCondition(site.drbdNodes.get(name), 'Ready');
  if (agent?.status !== 'True') return `cannot serve DRBD (${agent?.reason ?? 'its agent has not reported'})`;

  const requested = site.pods.byIndex('node', name).reduce((sum, pod) => sum + pod.memoryBytes, 0);
  const shortfall = wantedBytes - (parseQuantity(node.status?.allocatable?.memory ?? 0) - requested);
  return wantedBytes > 0 && shortfall > 0 ? `lacks ${Math.ceil(shortfall / MIB)} MiB of memory` : undefined;
}

function memoryToStart(at: SiteView): number {
  const { site, vm, instance } = at;
  return !vm || instance || !intendedRunState(at)?.on ? 0 : traitsOf(site, vm).memoryBytes;
}

/** The first of these host devices or huge pages that the node has too few of. */
export function lacksDevices(node: Node, devices: string[]): string | undefined {
  return devices.find(
    (device) =>
      parseQuantity(node.status?.allocatable?.[device] ?? 0) <
      devices.filter((other) => other === device).length,
  );
}

/** Without it, the VM's pod is refused. */
export function missingPriorityClass(site: Site, vm: VirtualMachine): string | undefined {
  const name = vm.spec.template.spec.priorityClassName;
  return name && !site.priorityClasses.get(name) ? name : undefined;
}

/** Why a VM cannot run on the node that holds its replica, however empty that is. */
function misfit({ site, vm, resource }: SiteView, nodeName: string): string | undefined {
  const replicaNode = site.nodes.get(nodeName);
  if (!vm || !resource || !replicaNode) return undefined;
  const priorityClass = missingPriorityClass(site, vm);
  if (priorityClass) return `is in a cluster without the PriorityClass ${priorityClass}`;
  const { nodeSelector, devices } = traitsOf(site, vm);
  const required =
    vm.spec.template.spec.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
  const objection = (node: Node): string | undefined => {
    const selected =
      matchesLabelSelector({ matchLabels: nodeSelector }, node.metadata.labels) &&
      (!required || matchesNodeSelectorTerms(required.nodeSelectorTerms, node));
    const unsupported = unsupportedPlatform(vm, node);
    if (unsupported) return `does not support the ${unsupported}`;
    const device = lacksDevices(node, devices);
    return selected ? device && `lacks the device ${device}` : 'lacks the labels that the VM selects';
  };
  // A VM with no disks is tied to no node.
  const runsElsewhere =
    !needsRestart(resource.spec.volumes) && site.nodes.list().some((node) => !objection(node));
  return runsElsewhere ? undefined : objection(replicaNode);
}
