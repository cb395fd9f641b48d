// What a site with real kubelets needs beside them.
import { mergePatchBetween, Node, Outcome, type Client, type ResourceType } from '@site-recovery/kube';
import type { Machine } from '../hardware';
import { VM_NODE } from '../kubevirt/launcher-pod';
import { CSI_DRIVER } from '../storage/csi';
import type { Loops } from './loops';

const CsiDriver: ResourceType<{ metadata: { name: string }; spec: object }> = {
  apiVersion: 'storage.k8s.io/v1',
  kind: 'CSIDriver',
  plural: 'csidrivers',
  namespaced: false,
};

/** The node plugin attaches its volumes itself. */
export async function registerCsiDriver(client: Client): Promise<void> {
  await client.create(CsiDriver, {
    metadata: { name: CSI_DRIVER },
    spec: { attachRequired: false, fsGroupPolicy: 'File' },
  });
}

/** Adds to real Nodes what virt-handler would. A kubelet takes the devices away again whenever it starts. */
export function markAsVmNodes(loops: Loops, machines: Machine[]): void {
  const { client, nodes } = loops;
  async function reconcile(name: string): Promise<Outcome> {
    const node = nodes.get(name);
    if (!node || !machines.some((machine) => machine.name === name)) return Outcome.done;
    const labels = mergePatchBetween(node.metadata.labels, { ...node.metadata.labels, ...VM_NODE.labels });
    if (labels) await client.patch(Node, node, { metadata: { labels } });
    await client.patchStatus(Node, node, {
      ...node.status,
      capacity: { ...node.status?.capacity, ...VM_NODE.devices },
    });
    return Outcome.done;
  }
  loops.controller({ name: 'vm-nodes', kind: Node.kind, reconcile }).watch(nodes);
}
