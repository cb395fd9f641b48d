import { isDeepStrictEqual } from 'node:util';
import { Client, errorMessage, Namespace, sleep, type Credentials, type Logger } from '@site-recovery/kube';
import type { ZoneKubeconfig } from '../../common/zone-kubeconfig';

const TRIAL_TIMEOUT_MS = 5000;
const RETRY_MS = 1000;

/** A kubeconfig from the zone's Secret, and the cluster that the zone knows the site to be. */
export interface Offer {
  kubeconfig: ZoneKubeconfig;
  clusterUid: string | undefined;
}

/**
 * Passes on a site's credentials once they have been seen to work, and to lead to that site. The other site's
 * kubeconfig would get production halted as a standby, and a broken one would put recovery out of reach.
 */
export class CredentialGate {
  /** Why the newest offer has not been taken. */
  problem: string | undefined;
  private offer: Offer | undefined;
  private taken: { credentials: Credentials; clusterUid: string | undefined } | undefined;
  private trial = new AbortController();

  constructor(
    private readonly take: (credentials: Credentials, isOnlyNewToken: boolean) => void,
    private readonly log: Logger,
  ) {}

  /** Those in use, or else those that are being tried. */
  get current(): Credentials | undefined {
    return this.taken?.credentials ?? this.offer?.kubeconfig.credentials;
  }

  consider(offer: Offer): void {
    if (isDeepStrictEqual(offer, this.offer)) return;
    this.offer = offer;
    this.close();
    this.trial = new AbortController();
    const { kubeconfig, clusterUid } = offer;
    this.problem = kubeconfig.problem;
    if (
      kubeconfig.problem !== undefined ||
      isDeepStrictEqual(kubeconfig.credentials, this.taken?.credentials)
    )
      return;
    void this.tryUntilTaken(kubeconfig.credentials, clusterUid, this.trial.signal);
  }

  close(): void {
    this.trial.abort();
  }

  private async tryUntilTaken(
    credentials: Credentials,
    clusterUid: string | undefined,
    signal: AbortSignal,
  ): Promise<void> {
    for (;;) {
      const { problem, uid } = await tryOut(credentials, clusterUid, signal);
      if (signal.aborted) return;
      if (problem !== undefined && problem !== this.problem)
        this.log.warn({ problem }, 'Cannot use the kubeconfig yet');
      this.problem = problem;
      if (problem === undefined) {
        const before = this.taken && {
          ...this.taken,
          credentials: { ...this.taken.credentials, token: credentials.token },
        };
        this.taken = { credentials, clusterUid: uid };
        this.take(credentials, credentials.token !== undefined && isDeepStrictEqual(before, this.taken));
        return;
      }
      await sleep(RETRY_MS, signal);
    }
  }
}

async function tryOut(
  credentials: Credentials,
  clusterUid: string | undefined,
  signal: AbortSignal,
): Promise<{ problem?: string; uid?: string }> {
  let client: Client | undefined;
  try {
    client = new Client(credentials, { timeoutMs: TRIAL_TIMEOUT_MS });
    const found = await client.get(Namespace, { name: 'kube-system' }, { signal });
    const isThatSite = clusterUid === undefined || found?.metadata.uid === clusterUid;
    return isThatSite
      ? { uid: found?.metadata.uid }
      : {
          problem:
            'Its kubeconfig leads to another cluster. Put the right one in the Secret, or confirm the new cluster with a SiteRebuild',
        };
  } catch (error) {
    return { problem: errorMessage(error) };
  } finally {
    await client?.close();
  }
}
