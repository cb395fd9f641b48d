// A DRBDResource that is deleted past its guard while in use is made again, with the VM running. Its node has gone on
// as before, and takes the new object for the old.
import {
  Annotations,
  CLUSTER_IDS,
  DRBDResource,
  Finalizers,
  formerStatus,
  isInUse,
  Labels,
  type ClusterId,
  type ProtectionRequestStatus,
} from '@site-recovery/api';
import { errorMessage, isAlreadyExists, isConflict, keyOf } from '@site-recovery/kube';
import { ordersFor } from '../witness/record';
import type { ProtectionRun } from './run';

type Recreation = NonNullable<ProtectionRequestStatus['recreating']>[number];

function manifestOf({ apiVersion, kind, metadata, spec, status }: DRBDResource): string | undefined {
  if (!status?.placement) return undefined;
  const { name, namespace, labels } = metadata;
  const former = JSON.stringify(formerStatus.parse(status));
  const annotations = { ...metadata.annotations, [Annotations.formerStatus]: former };
  const finalizers = [Finalizers.claims, Finalizers.node];
  return JSON.stringify({
    apiVersion,
    kind,
    metadata: { name, namespace, labels, annotations, finalizers },
    spec,
  });
}

/** What a site's DRBDResource should be made again from, if it should. */
function wantedManifest(run: ProtectionRun, id: ClusterId, stored: string | undefined): string | undefined {
  const { site, resource } = run.at(id);
  if (run.view.record?.reseeding?.site === id) return undefined;
  if (resource) {
    const { deletionTimestamp, finalizers = [] } = resource.metadata;
    const isStillServed = isInUse(resource) && finalizers.includes(Finalizers.node);
    return deletionTimestamp && isStillServed ? manifestOf(resource) : undefined;
  }
  const lost = site.lostResources.get(keyOf(run.ref));
  if (lost?.spec.resourceName !== run.resourceName) return stored;
  // A cluster that was replaced, or restored from an older backup, has lost the claims too.
  const hasClaims = lost.spec.volumes.some(
    ({ claimName: name }) =>
      site.claims.get({ name, namespace: run.ref.namespace })?.metadata.labels?.[Labels.resource] ===
      run.resourceName,
  );
  return hasClaims ? manifestOf(lost) : undefined;
}

/** Returns why the site does not take it. */
async function recreate(run: ProtectionRun, { cluster, manifest }: Recreation): Promise<string | undefined> {
  const { site, resource } = run.at(cluster);
  const { record } = run.view;
  const stored = DRBDResource.parse(JSON.parse(manifest));
  const object = { ...stored, spec: { ...stored.spec, ...(record && ordersFor(record, cluster)) } };
  try {
    if (resource) {
      // While its CRD or namespace is being deleted, the old object is all that there can be. The name is checked last.
      await site.client.create(DRBDResource, object, { dryRun: true }).catch((error: unknown) => {
        if (!isAlreadyExists(error)) throw error;
      });
      await site.client.removeFinalizer(DRBDResource, resource, Finalizers.claims, Finalizers.node);
    }
    await site.client.create(DRBDResource, object);
  } catch (error) {
    if (isConflict(error)) throw error;
    return errorMessage(error);
  }
  const message = `The DRBDResource at ${run.estate.nameOf(cluster)} was deleted while in use, and has been made again.`;
  run.estate.events.warning(run.request, 'ResourceRecreated', message);
  return undefined;
}

/** The next `status.recreating`. A manifest is acted on only once it is stored there, so that no crash loses it. */
export async function recreateResources(run: ProtectionRun): Promise<Recreation[] | undefined> {
  const next: Recreation[] = [];
  for (const cluster of CLUSTER_IDS) {
    const stored = run.request.status?.recreating?.find((it) => it.cluster === cluster);
    if (!run.estate.sites[cluster].live) {
      if (stored) next.push(stored);
      continue;
    }
    const manifest = wantedManifest(run, cluster, stored?.manifest);
    if (manifest === undefined) continue;
    if (manifest !== stored?.manifest) {
      next.push({ ...stored, cluster, manifest });
      continue;
    }
    const problem = await recreate(run, stored);
    if (problem !== undefined) next.push({ ...stored, problem });
  }
  return next.length > 0 ? next : undefined;
}
