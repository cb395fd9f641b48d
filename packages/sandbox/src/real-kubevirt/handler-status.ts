import type { VirtualMachineInstance } from '@site-recovery/api';
import type { Pod } from '@site-recovery/kube';
import { z } from 'zod';
import { condition, now, type Condition } from '../cluster/objects';
import { guestBehaviour } from '../kubevirt/behaviour';
import { COMPUTE_CONTAINER } from '../kubevirt/launcher-pod';
import { interfacesOf, PAUSED } from '../kubevirt/status';

type InstanceStatus = NonNullable<VirtualMachineInstance['status']>;

/** virt-controller owns every other condition. */
const OWN_CONDITIONS = [PAUSED.type, 'LiveMigratable', 'AgentConnected'];

const lists = z.object({
  phaseTransitionTimestamps: z.array(z.unknown()).default([]),
  volumeStatus: z
    .array(z.looseObject({ phase: z.string().optional(), hotplugVolume: z.unknown().optional() }))
    .optional(),
});

/** The status that virt-handler gives an instance that has been handed over to it. */
export function handlerStatus(
  vmi: VirtualMachineInstance,
  pod: Pod,
  { paused, migratable }: { paused: boolean; migratable: boolean },
): InstanceStatus {
  const previous = vmi.status ?? {};
  const compute = pod.status?.containerStatuses?.find(({ name }) => name === COMPUTE_CONTAINER);
  const exitCode = compute?.state?.terminated?.exitCode;
  const phase = exitCode === undefined ? 'Running' : exitCode === 0 ? 'Succeeded' : 'Failed';
  const hasAgent = compute?.ready && !paused && !guestBehaviour(vmi.metadata.annotations).noGuestAgent;
  const wanted: Condition[] = [
    condition('LiveMigratable', migratable, 'DisksNotLiveMigratable'),
    ...(paused && phase === 'Running' ? [PAUSED] : []),
    ...(hasAgent ? [condition('AgentConnected', true)] : []),
  ];
  const same = (a: Condition) => (b: Condition) => a.type === b.type && a.status === b.status;
  const kept = (previous.conditions ?? []).filter(
    (old) => !OWN_CONDITIONS.includes(old.type) || wanted.some(same(old)),
  );
  // virt-controller's patches test the list as it would write it, which is with both times.
  const added = wanted
    .filter((it) => !kept.some(same(it)))
    .map((it) => ({ ...it, lastProbeTime: now(), lastTransitionTime: now() }));

  const { phaseTransitionTimestamps, volumeStatus } = lists.parse(previous);
  const transition = phase === previous.phase ? [] : [{ phase, phaseTransitionTimestamp: now() }];
  return {
    ...previous,
    phase,
    phaseTransitionTimestamps: [...phaseTransitionTimestamps, ...transition],
    conditions: [...kept, ...added],
    interfaces: previous.phase === 'Running' ? previous.interfaces : interfacesOf(vmi, pod),
    volumeStatus: volumeStatus?.map((volume) =>
      volume.hotplugVolume && volume.phase === 'AttachedToNode' ? { ...volume, phase: 'Ready' } : volume,
    ),
  };
}
