// Keeps a protected VM and its claims from going with their owners, says when they would have, and gives them back.
import {
  CLUSTER_IDS,
  DataVolume,
  OWNER_DELETED,
  VirtualMachine,
  type ClusterId,
  type Finding,
} from '@site-recovery/api';
import { PersistentVolumeClaim, type KubeObject } from '@site-recovery/kube';
import type { SiteView } from '../estate/estate';
import { waiting, type StepResult } from '../operations/step';
import { disksOf, isSwitched } from '../vm/disks';
import {
  awaitsCollector,
  hasNotedOwners,
  keepFromCollection,
  lostOwners,
  noteOwners,
  readDisks,
  restoreOwners,
  type Dependent,
} from '../vm/ownership';
import type { ProtectionRun } from './run';

/** A zone's account need not be allowed to watch DataVolumes. */
const COLLECTOR_POLL_MS = 500;

const backingClaims = ({ resource }: SiteView): string[] =>
  resource?.spec.volumes.flatMap(({ backingClaimName }) => backingClaimName ?? []) ?? [];
const stateClaims = ({ resource }: SiteView): string[] =>
  resource?.spec.volumes.flatMap(({ sourceClaimName }) => sourceClaimName ?? []) ?? [];

/** Not a namesake at the other site. */
function theVm({ vm, resource }: SiteView): Dependent[] {
  const isOurs = vm && (isSwitched(vm, resource?.spec.resourceName) || hasNotedOwners(vm));
  return isOurs && !vm.metadata.deletionTimestamp ? [{ type: VirtualMachine, object: vm }] : [];
}

function cachedDisks({ site, resource }: SiteView, names: string[]): Dependent[] {
  return names.flatMap((name) => {
    const ref = { name, namespace: resource?.metadata.namespace };
    const found = [
      { type: DataVolume, object: site.dataVolumes.live ? site.dataVolumes.get(ref) : undefined },
      { type: PersistentVolumeClaim, object: site.claims.get(ref) },
    ];
    return found.flatMap(({ type, object }) => (object ? [{ type, object }] : []));
  });
}

async function keepAll(at: SiteView, disks: Dependent[], guardedToo: KubeObject[] = []): Promise<void> {
  const guarded = [...disks.map(({ object }) => object), ...(at.vm ? [at.vm] : []), ...guardedToo];
  for (const dependent of [...theVm(at), ...disks]) await keepFromCollection(at.site, dependent, guarded);
}

/** Without the right to watch DataVolumes, a claim's own is taken to be there. */
function unseenDataVolumes({ site }: SiteView, disks: Dependent[]): KubeObject[] {
  if (site.dataVolumes.live) return [];
  return disks.flatMap(({ object: { metadata } }) =>
    (metadata.ownerReferences ?? [])
      .filter(({ kind, name }) => kind === DataVolume.kind && name === metadata.name)
      .map(({ name, uid }) => ({ metadata: { name, uid } })),
  );
}

/** It reads only caches, and writes only where there is an outside owner. */
export async function keepOwned(run: ProtectionRun): Promise<void> {
  for (const at of CLUSTER_IDS.map((id) => run.at(id))) {
    if (!at.site.live || !at.resource || at.resource.spec.state === 'Reserved') continue;
    const disks = cachedDisks(at, backingClaims(at));
    await keepAll(at, disks, unseenDataVolumes(at, disks));
    for (const claim of cachedDisks(at, stateClaims(at))) await noteOwners(at.site, claim);
  }
}

/** Before the guards end: a wait until no deletion can be pending behind them. */
export async function awaitNoPendingDeletion(run: ProtectionRun): Promise<StepResult | undefined> {
  const read = (): Promise<Dependent[]> => {
    const at = run.at(run.home);
    return readDisks(at.site, run.ref.namespace, backingClaims(at));
  };
  if (run.at(run.home).resource?.spec.state !== 'Up') return undefined;
  await keepAll(run.at(run.home), await read());
  const unchecked = [...theVm(run.at(run.home)), ...(await read())].find(awaitsCollector);
  return (
    unchecked &&
    waiting(
      `Waiting for the garbage collector at ${run.estate.nameOf(run.home)} to check the owners of ${unchecked.type.kind} ${unchecked.object.metadata.name}.`,
      COLLECTOR_POLL_MS,
    )
  );
}

function describeLoss(
  run: ProtectionRun,
  site: ClusterId,
  { type, object }: Dependent,
  owners: { kind: string; name: string }[],
): string {
  const names = owners.map(({ kind, name }) => `${kind} ${name}`).join(', ');
  return `${type.kind} ${object.metadata.name} at ${run.estate.nameOf(site)} has lost its owner ${names}, so Kubernetes would have deleted it. That deletion is called off: it is kept, also after unprotecting, until you delete it yourself.`;
}

export function ownerWarnings(run: ProtectionRun): Finding[] {
  return CLUSTER_IDS.flatMap((id) => {
    const at = run.at(id);
    return [...theVm(at), ...cachedDisks(at, backingClaims(at))].flatMap((dependent) => {
      const lost = lostOwners(dependent, at.vm);
      return lost.length > 0
        ? [{ reason: OWNER_DELETED, message: describeLoss(run, id, dependent, lost) }]
        : [];
    });
  });
}

/** Only at the VM's own site do its claims get it back as their owner: elsewhere they must outlive it. */
export async function giveOwnersBack(run: ProtectionRun, id: ClusterId): Promise<void> {
  const at = run.at(id);
  const vm = id === run.home ? at.vm : undefined;
  const remade = stateClaims(at);
  // A disk that could not be brought in is no longer in the DRBDResource.
  const named = vm ? disksOf(vm).map(({ claimName }) => claimName) : [];
  const disks = await readDisks(at.site, run.ref.namespace, [
    ...new Set([...backingClaims(at), ...remade, ...named]),
  ]);
  for (const dependent of [...theVm(run.at(id)), ...disks]) {
    if (!vm && !hasNotedOwners(dependent.object)) continue;
    const wasRemade = remade.includes(dependent.object.metadata.name);
    const lost = await restoreOwners(at.site, dependent, { vm, wasRemade });
    if (lost.length > 0)
      run.estate.events.warning(run.request, OWNER_DELETED, describeLoss(run, id, dependent, lost));
  }
}
