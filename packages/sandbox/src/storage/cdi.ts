import { isDeepStrictEqual } from 'node:util';
import { DataVolume } from '@site-recovery/api';
import {
  Outcome,
  parseQuantity,
  PersistentVolumeClaim,
  type AdmissionRequest,
  type Client,
  type Informer,
  type Verdict,
} from '@site-recovery/kube';
import { z } from 'zod';
import type { Loops } from '../cluster/loops';
import { condition, controlledBy, controllerOf } from '../cluster/objects';
import { annotationProblems, IMPORT_SECONDS } from '../kubevirt/behaviour';

const DEFAULT_IMPORT_SECONDS = 0.3;
const CLONE_POLL_MS = 500;
export const ALLOW_ADOPTION = 'cdi.kubevirt.io/allowClaimAdoption';
const CREATED_FOR = 'cdi.kubevirt.io/createdForDataVolume';

const claimRequest = z.object({
  accessModes: z.array(z.string()).optional(),
  volumeMode: z.enum(['Block', 'Filesystem']).optional(),
  storageClassName: z.string().optional(),
  // KubeVirt writes `resources: {}` where a template has none.
  resources: z
    .object({ requests: z.object({ storage: z.coerce.string() }) })
    .optional()
    .catch(undefined),
});

const clone = z.object({ pvc: z.object({ name: z.string(), namespace: z.string() }) });

/** `storage` leaves what it omits to the class's storage profile, and `pvc` to Kubernetes. */
function claimSpecOf({ spec }: DataVolume): z.infer<typeof claimRequest> | undefined {
  const request = claimRequest.safeParse(spec.pvc ?? spec.storage).data;
  return spec.pvc ? request : request && { accessModes: ['ReadWriteMany'], volumeMode: 'Block', ...request };
}

/** CDI compares specs as Go values. Its controller writes them back with `resources: {}` and sizes respelled. */
function meaningOf(dataVolume: DataVolume): object {
  const { spec } = dataVolume;
  const size = claimSpecOf(dataVolume)?.resources?.requests.storage;
  const field = spec.pvc ? 'pvc' : 'storage';
  return { ...spec, [field]: Object.assign({}, spec[field], { resources: size && parseQuantity(size) }) };
}

function mayAdopt({ metadata }: DataVolume, claim: PersistentVolumeClaim): boolean {
  const { annotations = {} } = claim.metadata;
  if (annotations['cdi.kubevirt.io/storage.populatedFor'] === metadata.name) return true;
  // KubeVirt allows it for every template, whose new claim must still be filled.
  const isAllowed = metadata.annotations?.[ALLOW_ADOPTION] === 'true';
  return isAllowed && annotations[CREATED_FOR] !== (metadata.uid ?? '');
}

/** Why CDI's webhook would refuse this DataVolume. `claim` is the PVC of its name. */
function dataVolumeProblems(
  dataVolume: DataVolume,
  old: DataVolume | undefined,
  claim: PersistentVolumeClaim | undefined,
): string[] {
  const { metadata, spec } = dataVolume;
  if (old)
    return isDeepStrictEqual(meaningOf(old), meaningOf(dataVolume)) ? [] : ['Cannot update DataVolume Spec'];
  if (spec.pvc && spec.storage)
    return ['Duplicate storage definition, both target storage and target pvc defined'];
  // A clone takes its source's size.
  const isSized =
    claimSpecOf(dataVolume)?.resources ?? (spec.storage && clone.safeParse(spec.source).success);
  if (!isSized) return ['Missing storage size in spec.storage or spec.pvc'];
  if (!spec.source && !spec.sourceRef) return ['Data volume should have either Source or SourceRef'];
  if (claim && !mayAdopt(dataVolume, claim) && controllerOf(claim)?.kind !== DataVolume.kind) {
    return [`Destination PVC ${metadata.namespace ?? ''}/${metadata.name} already exists`];
  }
  return annotationProblems(metadata.annotations);
}

export async function admitDataVolume(
  client: Client,
  { object, oldObject }: AdmissionRequest<DataVolume>,
): Promise<Verdict | undefined> {
  if (!object) return undefined;
  const claim = oldObject ? undefined : await client.get(PersistentVolumeClaim, object);
  const problems = dataVolumeProblems(object, oldObject, claim);
  return problems.length > 0 ? { deny: problems.join(', ') } : {};
}

/** Gives each DataVolume a PVC that it owns. An import takes a moment, and leaves the disk blank. */
export function addCdi(loops: Loops, dataVolumes: Informer<DataVolume>): void {
  const { client, claims } = loops;
  /** By claim uid. */
  const importEnds = new Map<string | undefined, number>();

  async function reconcile(key: string): Promise<Outcome> {
    const dataVolume = dataVolumes.get(key);
    if (!dataVolume || dataVolume.metadata.deletionTimestamp) return Outcome.done;
    const { name, namespace, uid, labels, annotations = {} } = dataVolume.metadata;
    const owner = controlledBy(DataVolume, dataVolume);
    const report = async (phase: string, outcome = Outcome.done): Promise<Outcome> => {
      const isDone = phase === 'Succeeded';
      const conditions = [condition('Ready', isDone, phase)];
      const status = { phase, progress: isDone ? '100.0%' : 'N/A', claimName: name, conditions };
      await client.patchStatus(DataVolume, dataVolume, status);
      return outcome;
    };

    const claim = claims.get(key);
    if (!claim) {
      if (!annotations['cdi.kubevirt.io/storage.prePopulated']) {
        const metadata = {
          name,
          namespace,
          labels,
          annotations: { [CREATED_FOR]: owner.uid },
          ownerReferences: [owner],
        };
        const origin = clone.safeParse(dataVolume.spec.source).data?.pvc;
        const source = origin && claims.get(origin);
        if (origin && !source) return report('Pending', Outcome.later(CLONE_POLL_MS));
        const request = claimSpecOf(dataVolume);
        const spec = { ...request, resources: request?.resources ?? source?.spec?.resources };
        await client.create(PersistentVolumeClaim, { metadata, spec });
      }
      return report('Pending');
    }
    if (mayAdopt(dataVolume, claim)) {
      const { ownerReferences = [], resourceVersion } = claim.metadata;
      if (!controllerOf(claim)) {
        const metadata = { ownerReferences: [...ownerReferences, owner] };
        await client.patch(PersistentVolumeClaim, claim, { metadata }, { resourceVersion });
      }
      return report('Succeeded');
    }
    if (dataVolume.status?.phase === 'Succeeded' || controllerOf(claim)?.uid !== uid) return Outcome.done;
    if (claim.status?.phase !== 'Bound') return report('Pending');

    const seconds = Number(annotations[IMPORT_SECONDS] ?? DEFAULT_IMPORT_SECONDS);
    const endsAt = importEnds.get(claim.metadata.uid) ?? performance.now() + seconds * 1000;
    importEnds.set(claim.metadata.uid, endsAt);
    const remainingMs = endsAt - performance.now();
    return remainingMs > 0 ? report('ImportInProgress', Outcome.later(remainingMs)) : report('Succeeded');
  }

  claims.onChange((previous, current) => current ?? importEnds.delete(previous?.metadata.uid));
  loops.controller({ name: 'cdi', kind: DataVolume.kind, reconcile }).watch(dataVolumes).watch(claims);
}
