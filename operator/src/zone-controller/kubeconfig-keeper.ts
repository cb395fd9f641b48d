import { ProtectionZone } from '@site-recovery/api';
import { errorMessage, isAlreadyExists, Secret } from '@site-recovery/kube';
import type { Scope } from './scope';

/** Said beside a missing Secret that could not be put back. */
export const WITHOUT_KUBECONFIG =
  'Do that now: once the quorum manager restarts without it, VMs freeze at the next loss of the link, and cannot fail over.';

/** Puts back a kubeconfig Secret that was deleted past its guard, from the last version that this process saw. */
export class KubeconfigKeeper {
  private readonly lastSeen = new Map<string, Secret>();

  constructor(
    private readonly quorum: Scope,
    private readonly isInUse: () => Promise<boolean>,
  ) {}

  async keep(name: string, found: Secret | undefined): Promise<Secret | undefined> {
    if (found) this.lastSeen.set(name, found);
    const last = this.lastSeen.get(name);
    if (found || !last) return found;
    if (!(await this.isInUse())) {
      this.lastSeen.delete(name);
      return undefined;
    }
    const { client, signal, log } = this.quorum;
    const { namespace, labels, annotations } = last.metadata;
    // Any other owner may be why it went.
    const ownerReferences = last.metadata.ownerReferences?.filter(({ kind }) => kind === ProtectionZone.kind);
    const metadata = { name, namespace, labels, annotations, ownerReferences };
    try {
      const secret = await client.create(Secret, { metadata, type: last.type, data: last.data }, { signal });
      log.warn(
        { key: namespace },
        `Secret ${name} was deleted while the zone protects VMs, and has been put back`,
      );
      return secret;
    } catch (error) {
      // The cache has yet to show it.
      if (isAlreadyExists(error)) return last;
      log.error({ key: namespace, problem: errorMessage(error) }, `Cannot put Secret ${name} back`);
      return undefined;
    }
  }
}
