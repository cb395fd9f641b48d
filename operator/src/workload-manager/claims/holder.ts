import type { DRBDResource } from '@site-recovery/api';
import { type Metadata, type PersistentVolumeClaim, Pod, PodDisruptionBudget } from '@site-recovery/kube';
import { needsSoleUse } from '../../common/claims';
import { claimsOf, isFinished } from '../volumes';
import { migrateBudget } from './budget';
import { holderBudget, holderMetadata, holderName, holderPod, isOurs } from './objects';
import { deletion, nameTaken, type Holding, type Step, type UsedClaim } from './observed';

/** The next step towards a running holder pod that cannot be evicted, and its uid while it runs. */
export function holderStep(resource: DRBDResource, holding: Holding, image: string): Step & { uid?: string } {
  const { added, backings, holder, budget } = holding;
  if (backings.length === 0) return {};
  if (holder && !isOurs(holder, resource)) return nameTaken('Pod', holder);
  // Its budget stays shut. Deleting it here, and only now, is what keeps a drain from coming first.
  if (resource.status?.drain?.state === 'LetGo') return holder ? deletion(Pod, holder) : {};

  const uid = runningUid(holder);
  if (budget && !isOurs(budget, resource)) return { ...nameTaken('PodDisruptionBudget', budget), uid };

  const problem = `The holder pod ${holderName(resource, added)} has not started yet.`;
  if (!budget) {
    const write = {
      verb: 'create',
      type: PodDisruptionBudget,
      object: holderBudget(resource, added),
    } as const;
    return { uid, write, problem: uid ? undefined : problem };
  }
  const write = migrateBudget(budget);
  if (holder) return { write, ...tendHolder(holder, backings), uid };
  return { problem, write, ...startHolder(resource, backings, holderMetadata(resource, added), image) };
}

export function runningUid(pod: Pod | undefined): string | undefined {
  return pod?.status?.phase === 'Running' && !pod.metadata.deletionTimestamp ? pod.metadata.uid : undefined;
}

export function startHolder(
  resource: DRBDResource,
  backings: UsedClaim[],
  metadata: Metadata,
  image: string,
): Step {
  const claims: PersistentVolumeClaim[] = [];
  for (const { name, claim, users, retained } of backings) {
    if (!claim) return { problem: `The backing PVC ${name} does not exist.` };
    // CDI makes a deleted claim again, and DRBD's metadata would call that fresh image UpToDate.
    if (retained !== undefined && claim.spec?.volumeName !== retained) {
      return {
        problem: `PVC ${name} was deleted and made again, and this copy’s data is in PV ${retained}. Re-seed this copy, after a failover if it is the active one.`,
      };
    }
    const user = needsSoleUse(claim) ? users.find((pod) => !isFinished(pod)) : undefined;
    if (user) {
      return {
        problem: `PVC ${name} cannot be shared, so its holder starts once pod ${user.metadata.name} has gone.`,
      };
    }
    claims.push(claim);
  }
  const nodeName = resource.status?.placement?.nodeName;
  if (!nodeName) return {};
  return {
    write: { verb: 'create', type: Pod, object: holderPod(resource, claims, nodeName, image, metadata) },
  };
}

// A running holder is never replaced, not even for a newer image: DRBD may have its claims open.
export function tendHolder(holder: Pod, backings: UsedClaim[]): Step {
  const subject = `The holder pod ${holder.metadata.name}`;
  const why = holder.status?.reason ? ` (${holder.status.reason})` : '';
  if (holder.metadata.deletionTimestamp)
    return { problem: `${subject} is being deleted, and will be made again.` };
  if (isFinished(holder)) {
    const write = { verb: 'delete', type: Pod, object: holder } as const;
    return { write, problem: `${subject} has ended${why}, and will be made again.` };
  }
  const missing = backings.find(({ name }) => !claimsOf(holder).includes(name));
  if (missing)
    return { problem: `${subject} lacks PVC ${missing.name}. Unprotect the VM and protect it again.` };
  return holder.status?.phase === 'Running' ? {} : { problem: `${subject} has not started yet${why}.` };
}
