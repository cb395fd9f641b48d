// Who may read /metrics. As in controller-runtime, the API server authenticates the bearer token, and must allow it
// to get that path. The reviews are made with the caller's own token, so a process needs no right of its own for them.
import { createHash } from 'node:crypto';
import { SelfSubjectAccessReview, SelfSubjectReview } from '../builtins';
import type { Client } from '../client/client';
import { isForbidden, isUnauthorized } from '../client/errors';

/** This ServiceAccount may read the metrics of its own namespace. It has no rights, so its token opens nothing else. */
export const METRICS_READER = 'site-recovery-metrics-reader';

const VERDICT_LIFETIME_MS = 60_000;
const REVIEW = { timeoutMs: 2000 };
/** Strangers must not use up the connections that the process works with. */
const MOST_REVIEWS_AT_ONCE = 4;
const MOST_READERS = 100;

type HttpStatus = 200 | 401 | 403 | 429 | 503;

export class MetricsAccess {
  /** When each reader was last reviewed, by a hash of its token. */
  private readonly readers = new Map<string, number>();
  private reviews = 0;

  constructor(
    private readonly client: Pick<Client, 'withToken'>,
    private readonly namespace: string | undefined,
  ) {}

  async check(authorization: string | undefined): Promise<HttpStatus> {
    const token = /^Bearer +(\S+)$/i.exec(authorization ?? '')?.[1];
    if (!token) return 401;
    const key = createHash('sha256').update(token).digest('hex');
    const reviewedAt = this.readers.get(key);
    const isReader = reviewedAt !== undefined;
    if (isReader && performance.now() - reviewedAt < VERDICT_LIFETIME_MS) return 200;
    if (!isReader && this.reviews >= MOST_REVIEWS_AT_ONCE) return 429;
    if (isReader) this.readers.set(key, performance.now());

    this.reviews++;
    const status = await this.review(token).finally(() => this.reviews--);
    // The alerts of a site matter most while its API server is away, so a reader stays one meanwhile.
    if (status === 503) return isReader ? 200 : 503;
    this.readers.delete(key);
    if (status === 200) this.readers.set(key, performance.now());
    for (const oldest of [...this.readers.keys()].slice(0, -MOST_READERS)) this.readers.delete(oldest);
    return status;
  }

  private async review(token: string): Promise<HttpStatus> {
    try {
      const caller = this.client.withToken(token);
      const user = (await caller.create(SelfSubjectReview, {}, REVIEW)).status?.userInfo?.username;
      if (this.namespace && user === `system:serviceaccount:${this.namespace}:${METRICS_READER}`) return 200;
      const spec = { nonResourceAttributes: { verb: 'get', path: '/metrics' } };
      return (await caller.create(SelfSubjectAccessReview, { spec }, REVIEW)).status?.allowed ? 200 : 403;
    } catch (error) {
      if (isUnauthorized(error)) return 401;
      return isForbidden(error) ? 403 : 503;
    }
  }
}
