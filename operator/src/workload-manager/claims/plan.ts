import { REPLACED_ANNOTATION, type DRBDResourceStatus } from '@site-recovery/api';
import {
  type KubeObject,
  PersistentVolume,
  PersistentVolumeClaim,
  Pod,
  PodDisruptionBudget,
  type ResourceType,
} from '@site-recovery/kube';
import { backingClaimsOf } from '../volumes';
import { frontendStep } from './frontend';
import { handOverStep } from './hand-over';
import { holderStep } from './holder';
import { isOurs } from './objects';
import { deletion, type Frontend, type Holding, type Observed, type Step, type Write } from './observed';
import { bringBackStep, leaveAsideStep } from './set-aside';
import { planState } from './state';

export interface Plan {
  writes: Write[];
  status: Pick<
    DRBDResourceStatus,
    'holderPodUid' | 'addedHolders' | 'vmState' | 'handedOver' | 'claimsReady' | 'claimsProblem'
  >;
}

function planOf(steps: Step[], status: Plan['status']): Plan {
  const problems = new Set(steps.flatMap(({ problem }) => problem ?? []));
  return {
    writes: steps.flatMap(({ write }) => write ?? []),
    status: { ...status, claimsProblem: [...problems].join(' ') || undefined },
  };
}

/** The next writes for a resource that is Prepared or Up, and how things stand. */
export function planClaims(observed: Observed, holderImage: string): Plan {
  const { resource, holdings, plain, dropped } = observed;
  const served = observed.frontends.filter(
    ({ volume }) => !plain.some((it) => it.volume.number === volume.number),
  );
  const holders = holdings.map((holding) => ({
    ...holderStep(resource, holding, holderImage),
    added: holding.added,
  }));
  const disks = served.filter(({ volume }) => !volume.holdsState).map((it) => frontendStep(observed, it));
  const state = planState(
    observed,
    served.find(({ volume }) => volume.holdsState),
    holderImage,
  );
  const handOvers = plain.map((it) => handOverStep(observed, it));

  // Only once the agent has left a volume out of its report has it let go of that volume's claim.
  const { replica } = resource.status ?? {};
  const isCurrent = replica?.observedGeneration === resource.metadata.generation;
  const hasLetGo =
    isCurrent &&
    replica?.volumes?.every((it) => resource.spec.volumes.some(({ number }) => number === it.number));
  const spare = holdings.filter(({ backings }) => backings.length === 0);
  const tidying = hasLetGo ? removalSteps(observed, dropped, spare, []) : [];

  const addedHolders = holders.flatMap(({ added, uid }) =>
    added !== undefined && uid ? { number: added, podUid: uid } : [],
  );
  return planOf([...holders, ...disks, ...state.steps, ...handOvers, ...tidying], {
    holderPodUid: holders.find(({ added }) => added === undefined)?.uid,
    addedHolders: addedHolders.length > 0 ? addedHolders : undefined,
    vmState: state.vmState,
    handedOver: plain.length > 0 ? handOvers.every(({ problem }) => !problem) : undefined,
    claimsReady: [...disks, ...state.steps, ...handOvers].every(({ problem }) => !problem),
  });
}

/** Deletes one kind at a time. None once nothing of ours is left. */
function removalSteps(
  { resource }: Observed,
  frontends: Omit<Frontend, 'volume'>[],
  holdings: Holding[],
  pods: (Pod | undefined)[],
): Step[] {
  const backing = backingClaimsOf(resource.spec.volumes);
  const stages: [ResourceType<KubeObject>, (KubeObject | undefined)[]][] = [
    [
      PersistentVolumeClaim,
      frontends.map(({ pvc }) => pvc).filter((pvc) => !backing.includes(pvc?.metadata.name ?? '')),
    ],
    [PersistentVolume, frontends.map(({ pv }) => pv)],
    [PodDisruptionBudget, holdings.map(({ budget }) => budget)],
    [Pod, [...holdings.map(({ holder }) => holder), ...pods]],
  ];
  for (const [type, objects] of stages) {
    const left = objects
      .filter((object) => object !== undefined)
      .filter((object) => isOurs(object, resource));
    if (left.length === 0) continue;
    const names = left.map(({ metadata }) => metadata.name).join(', ');
    const hint = type === PersistentVolumeClaim ? ' It stays while any pod uses it.' : '';
    return left.map((object) =>
      deletion(type, object, `Waiting for ${type.kind} ${names} to be deleted.${hint}`),
    );
  }
  return [];
}

/** The next writes for a resource whose agent has let go. Undefined once nothing of ours is left. */
export function planRemoval(observed: Observed): Plan | undefined {
  const { resource, frontends, dropped, holdings, state } = observed;
  const steps = removalSteps(observed, [...frontends, ...dropped], holdings, [state.pod]);
  if (steps.length === 0 && state.setAside) {
    const isReplaced = resource.metadata.annotations?.[REPLACED_ANNOTATION] !== undefined;
    steps.push(
      isReplaced
        ? leaveAsideStep(state.setAside)
        : bringBackStep(resource, state.setAside, state.source?.claim),
    );
  }
  return steps.length > 0 ? planOf(steps, { claimsReady: false }) : undefined;
}
