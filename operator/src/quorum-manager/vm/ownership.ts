// The owner references of a protected VM and of its claims. The garbage collector deletes an object whose owners have
// all gone. The guards only put that off until the VM is unprotected, which is just when its other copy goes too.
// So whatever has an outside owner also gets its Namespace as one. The collector then drops the reference to an owner
// that has gone and keeps the object, and that shows us the loss with no right to read the owner.
import { randomUUID } from 'node:crypto';
import { Annotations, DataVolume, ownerReference, type VirtualMachine } from '@site-recovery/api';
import {
  isForbidden,
  isNotFound,
  isSameJson,
  Namespace,
  PersistentVolumeClaim,
  type KubeObject,
  type ResourceType,
} from '@site-recovery/kube';
import { z } from 'zod';
import type { Site } from '../estate/site';
import { readAnnotation } from '../../common/annotations';

type Owner = z.infer<typeof ownerReference>;

/** The VM, or one of its own claims or DataVolumes. */
export interface Dependent {
  type: ResourceType<KubeObject>;
  object: KubeObject;
}

/**
 * No Namespace can have this name. A reference to it makes the collector look at the object at once, where it would
 * retry a refused deletion only after many minutes, and its removal proves that the collector has.
 */
const PROBE = 'site-recovery.probe';

const discovery = z.object({
  resources: z.array(z.object({ name: z.string(), kind: z.string(), namespaced: z.boolean() })),
});

const has = (owners: Owner[], { uid }: { uid?: string }): boolean =>
  owners.some((owner) => owner.uid === uid);
const isNamespace = ({ kind }: Owner): boolean => kind === Namespace.kind;

/** `own` are the present references that are not ours, and `noted` those that it had when we last changed them. */
function ownersOf(object: KubeObject): { own: Owner[]; ours: Owner[]; noted: Owner[] } {
  const noted = readAnnotation(object, Annotations.owners, z.array(ownerReference));
  const all = object.metadata.ownerReferences ?? [];
  const ours = noted ? all.filter((owner) => isNamespace(owner) && !has(noted, owner)) : [];
  return { own: all.filter((owner) => !ours.includes(owner)), ours, noted: noted ?? [] };
}

async function patchMetadata({ client }: Site, { type, object }: Dependent, metadata: object): Promise<void> {
  await client.patch(type, object, { metadata }, { resourceVersion: object.metadata.resourceVersion });
}

async function setOwners(
  site: Site,
  dependent: Dependent,
  ownerReferences: Owner[],
  noted: Owner[] | undefined,
): Promise<void> {
  const { ownerReferences: before = [], annotations } = dependent.object.metadata;
  const note = noted && JSON.stringify(noted);
  if (isSameJson(before, ownerReferences) && annotations?.[Annotations.owners] === note) return;
  await patchMetadata(site, dependent, {
    ownerReferences,
    annotations: { [Annotations.owners]: note ?? null },
  });
}

/** The claims and DataVolumes of these names, as they are now. */
export async function readDisks(
  { client }: Site,
  namespace: string | undefined,
  names: string[],
): Promise<Dependent[]> {
  const found: Dependent[] = [];
  for (const name of names) {
    for (const type of [DataVolume, PersistentVolumeClaim] as ResourceType<KubeObject>[]) {
      const object = await client.get(type, { name, namespace });
      if (object) found.push({ type, object });
    }
  }
  return found;
}

/** Deleting the VM must not make garbage collection take the claims that hold its data. It is noted, unless `forGood`. */
export async function disownDisks(
  site: Site,
  vm: VirtualMachine,
  claimNames: string[],
  { forGood = false } = {},
): Promise<void> {
  for (const disk of await readDisks(site, vm.metadata.namespace, claimNames)) {
    const { own, ours, noted } = ownersOf(disk.object);
    if (!has(own, vm.metadata)) continue;
    const others = own.filter(({ uid }) => uid !== vm.metadata.uid);
    const ownerReferences = [...others, ...ours];
    if (forGood) await patchMetadata(site, disk, { ownerReferences });
    else await setOwners(site, disk, ownerReferences, [...noted.filter((it) => !has(own, it)), ...own]);
  }
}

/** Notes the owners of a claim that is about to be deleted and made again, with its annotations. */
export async function noteOwners(site: Site, claim: Dependent): Promise<void> {
  const { own, ours } = ownersOf(claim.object);
  if (own.length > 0) await setOwners(site, claim, [...own, ...ours], own);
}

/** Keeps an object from going with its owners, unless the guards keep all of them: `guarded` are those. */
export async function keepFromCollection(
  site: Site,
  dependent: Dependent,
  guarded: KubeObject[],
): Promise<void> {
  const { own, ours, noted } = ownersOf(dependent.object);
  const isGuarded = ({ uid }: Owner): boolean => guarded.some(({ metadata }) => metadata.uid === uid);
  if (own.every(isGuarded) || own.some(isNamespace) || dependent.object.metadata.deletionTimestamp) return;
  const disowned = noted.filter((owner) => isGuarded(owner) && !has(own, owner));
  const added = ours.length > 0 ? ours : await namespaceAndProbe(site, dependent.object);
  await setOwners(site, dependent, [...own, ...added], [...disowned, ...own]);
}

async function namespaceAndProbe({ client }: Site, { metadata }: KubeObject): Promise<Owner[]> {
  const { apiVersion, kind } = Namespace;
  const name = metadata.namespace ?? '';
  const uid = (await client.get(Namespace, { name }))?.metadata.uid;
  if (uid === undefined) throw new Error(`the namespace ${name} has been deleted`);
  return [
    { apiVersion, kind, name, uid },
    { apiVersion, kind, name: PROBE, uid: randomUUID() },
  ];
}

export function hasNotedOwners({ metadata }: KubeObject): boolean {
  return metadata.annotations?.[Annotations.owners] !== undefined;
}

/** Whether it may still name an owner that has gone. */
export function awaitsCollector({ object }: Dependent): boolean {
  return ownersOf(object).ours.some(({ name }) => name === PROBE);
}

/** The owners that it would have been deleted with. */
export function lostOwners({ object }: Dependent, vm: VirtualMachine | undefined): Owner[] {
  const { own, ours, noted } = ownersOf(object);
  return ours.length > 0 && own.length === 0 && !has(noted, vm?.metadata ?? {}) ? noted : [];
}

/** Whether an owner exists and is not being deleted. Undefined if the zone's account may not read it. */
async function isStaying(
  { client }: Site,
  namespace: string | undefined,
  owner: Owner,
): Promise<boolean | undefined> {
  const { apiVersion, kind, name, uid } = owner;
  try {
    const answer = await client.request({
      path: `${apiVersion.includes('/') ? '/apis' : '/api'}/${apiVersion}`,
    });
    const served = discovery.parse(answer).resources.find((it) => it.kind === kind && !it.name.includes('/'));
    if (!served) return undefined;
    const type = { apiVersion, kind, plural: served.name, namespaced: served.namespaced };
    const found = await client.get<KubeObject>(type, { name, namespace });
    return found?.metadata.uid === uid && !found.metadata.deletionTimestamp;
  } catch (error) {
    if (isForbidden(error) || isNotFound(error)) return undefined;
    throw error;
  }
}

/**
 * Gives an object its own owners back, but for any that has gone or is going. Returns those, if none is left.
 * `vm` is the VM that goes on using it. `wasRemade` says that it has lost its references through us.
 */
export async function restoreOwners(
  site: Site,
  dependent: Dependent,
  { vm, wasRemade = false }: { vm?: VirtualMachine; wasRemade?: boolean },
): Promise<Owner[]> {
  const { own, noted } = ownersOf(dependent.object);
  const { namespace } = dependent.object.metadata;
  const isTheVm = ({ uid }: Owner): boolean => uid === vm?.metadata.uid;
  const kept: Owner[] = [];
  for (const owner of own) {
    if (isTheVm(owner) || (await isStaying(site, namespace, owner)) !== false) kept.push(owner);
  }
  const returning: Owner[] = [];
  for (const owner of noted.filter((it) => !has(own, it))) {
    // An object has one controller at most.
    const controller = kept.some((it) => it.controller) ? undefined : owner.controller;
    if (isTheVm(owner) || (wasRemade && (await isStaying(site, namespace, owner))))
      returning.push({ ...owner, controller });
  }
  await setOwners(site, dependent, [...kept, ...returning], undefined).catch((error: unknown) => {
    if (!isForbidden(error)) throw error;
    // OpenShift lets only someone who may update an owner's finalizers set this.
    const unblocking = returning.map((owner) => ({ ...owner, blockOwnerDeletion: undefined }));
    return setOwners(site, dependent, [...kept, ...unblocking], undefined);
  });
  return kept.length + returning.length > 0 ? [] : [...own, ...lostOwners(dependent, vm)];
}
