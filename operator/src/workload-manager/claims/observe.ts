import type { DRBDResource } from '@site-recovery/api';
import { type Informer, keyOf, type KubeObject, type ObjectRef } from '@site-recovery/kube';
import type { Caches } from '../caches';
import { backingClaimsOf } from '../volumes';
import { plainVolumeName, volumesToHandOver } from './hand-over';
import { frontendVolumeName, holderName } from './objects';
import type { Holding, Observed, StateObjects, UsedClaim } from './observed';
import { statePodName } from './state';

/** Reads an object from its cache, or from the server. */
export type Read = <T extends KubeObject>(
  cache: Informer<T>,
  ref: ObjectRef,
) => T | undefined | Promise<T | undefined>;

export async function observe(resource: DRBDResource, caches: Caches, read: Read): Promise<Observed> {
  const { nodes, pods, claims, volumes, budgets } = caches;
  const { namespace } = resource.metadata;
  const { spec } = resource;
  const { nodeName = '', minors = [] } = resource.status?.placement ?? {};

  async function usedClaim(name: string): Promise<UsedClaim> {
    const ref = { name, namespace };
    const retained = volumes
      .byIndex('retainedFor', spec.resourceName)
      .find((volume) => volume.spec?.claimRef?.name === name)?.metadata.name;
    return { name, claim: await read(claims, ref), users: pods.byIndex('claim', keyOf(ref)), retained };
  }

  async function pair(volumeName: string, claimName?: string): Promise<Observed['dropped'][number]> {
    const pv = await read(volumes, { name: volumeName });
    const name = claimName ?? pv?.spec?.claimRef?.name;
    // A volume of the spec may have taken a dropped one's claim name since.
    const isTaken = !claimName && spec.volumes.some((volume) => volume.claimName === name);
    return { pv, pvc: name && !isTaken ? await read(claims, { name, namespace }) : undefined };
  }

  async function holding(added?: number): Promise<Holding> {
    const ref = { name: holderName(resource, added), namespace };
    const held = minors.filter((it) => (added === undefined ? !it.added : it.number === added));
    const backings = backingClaimsOf(
      spec.volumes.filter(({ number }) => held.some((it) => it.number === number)),
    );
    return {
      added,
      backings: await Promise.all(backings.map(usedClaim)),
      holder: await read(pods, ref),
      budget: await read(budgets, ref),
    };
  }

  async function state(): Promise<StateObjects> {
    const [noted] = volumes.byIndex('setAsideFor', spec.resourceName);
    const setAside = noted && (await read(volumes, noted.metadata));
    const name =
      setAside?.spec?.claimRef?.name ?? spec.volumes.find((it) => it.sourceClaimName)?.sourceClaimName;
    const source = name === undefined ? undefined : await usedClaim(name);
    const volumeName = source?.claim?.spec?.volumeName;
    return {
      source,
      setAside,
      sourceVolume: volumeName ? await read(volumes, { name: volumeName }) : undefined,
      pod: await read(pods, { name: statePodName(resource), namespace }),
      labelled: claims.byIndex('stateOf', keyOf({ name: spec.virtualMachineName, namespace })),
    };
  }

  const dropped = minors.filter((it) => !spec.volumes.some(({ number }) => number === it.number));
  return {
    resource,
    node: nodes.get(nodeName),
    frontends: await Promise.all(
      spec.volumes.map(async (volume) => ({
        volume,
        ...(await pair(frontendVolumeName(resource, volume), volume.claimName)),
      })),
    ),
    dropped: await Promise.all(dropped.map((it) => pair(frontendVolumeName(resource, it)))),
    plain: await Promise.all(
      volumesToHandOver(resource).map(async (volume) => ({
        volume,
        ...(await pair(plainVolumeName(resource, volume), volume.claimName)),
      })),
    ),
    holdings: await Promise.all([
      holding(),
      ...minors.filter(({ added }) => added).map(({ number }) => holding(number)),
    ]),
    state: await state(),
  };
}
