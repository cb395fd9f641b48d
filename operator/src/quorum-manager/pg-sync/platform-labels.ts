// KubeVirt adds a VM's architecture, machine type and CPU to its pod's node selector.
import type { VirtualMachine } from '@site-recovery/api';
import type { Node } from '@site-recovery/kube';
import { z } from 'zod';

const MACHINE_TYPE = 'machine-type.node.kubevirt.io/';
const CPU_MODEL = 'cpu-model.node.kubevirt.io/';
const CPU_FEATURE = 'cpu-feature.node.kubevirt.io/';
const ANY_CPU = ['', 'host-model', 'host-passthrough'];

const platform = z.object({
  architecture: z.string().optional(),
  domain: z.object({
    machine: z.object({ type: z.string().optional() }).optional(),
    cpu: z
      .object({
        model: z.string().optional(),
        features: z.array(z.object({ name: z.string(), policy: z.string().optional() })).optional(),
      })
      .optional(),
  }),
});

/** The first thing in a VM's own spec that the node cannot give its guest, such as `machine type q35`. */
export function unsupportedPlatform(vm: VirtualMachine, node: Node): string | undefined {
  const { architecture, domain } = platform.safeParse(vm.spec.template.spec).data ?? {};
  const { labels = {} } = node.metadata;
  if (architecture && labels['kubernetes.io/arch'] !== architecture.toLowerCase())
    return `architecture ${architecture}`;

  // A KubeVirt that labels no node with machine types does not select by them either.
  const labelsTypes = Object.keys(labels).some((key) => key.startsWith(MACHINE_TYPE));
  const type = domain?.machine?.type;
  if (type && labelsTypes && labels[MACHINE_TYPE + type] !== 'true') return `machine type ${type}`;

  const { model = '', features = [] } = domain?.cpu ?? {};
  if (!ANY_CPU.includes(model) && labels[CPU_MODEL + model] !== 'true') return `CPU model ${model}`;
  const feature = features.find(
    ({ name, policy }) => (!policy || policy === 'require') && labels[CPU_FEATURE + name] !== 'true',
  );
  return feature && `CPU feature ${feature.name}`;
}
