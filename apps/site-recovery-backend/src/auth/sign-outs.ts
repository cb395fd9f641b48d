import {
  errorMessage,
  type Informer,
  isConflict,
  Secret,
  sleep,
  type Client,
  type Logger,
  type Manager,
  secretText,
} from '@site-recovery/kube';
import { z } from 'zod';
import type { Session } from './sessions';

/** It also holds the cookies' key, so the record cannot be lost while the cookies still open. */
const SECRET = 'site-recovery-console-session';
const KEY = 'signed-out';
/** Half of what a Secret may hold. */
const MOST_SESSIONS = 10_000;
const REQUEST = { timeoutMs: 5000 };
const RETRY_MS = 1000;

const recordSchema = z.object({
  /** Every session that expires by then has ended. */
  allUntilMs: z.number(),
  /** When each would have expired. */
  sessions: z.record(z.string(), z.number()),
});
type SignOutRecord = z.infer<typeof recordSchema>;
type Ended = Pick<Session, 'id' | 'expiresAtMs'>;

function recordIn(secret: Secret | undefined): SignOutRecord {
  const text = secretText(secret, KEY);
  return text ? recordSchema.parse(JSON.parse(text)) : { allUntilMs: 0, sessions: {} };
}

/** A record that is full ends all of the oldest sessions, rather than forget a sign-out. */
export function withSignOuts(record: SignOutRecord, ended: Ended[], nowMs: number): SignOutRecord {
  const added = Object.fromEntries(ended.map(({ id, expiresAtMs }) => [id, expiresAtMs]));
  const newestFirst = Object.entries({ ...record.sessions, ...added })
    .filter(([, expiresAtMs]) => expiresAtMs > nowMs)
    .sort(([, a], [, b]) => b - a);
  return {
    allUntilMs: Math.max(record.allUntilMs, newestFirst[MOST_SESSIONS]?.[1] ?? 0),
    sessions: Object.fromEntries(newestFirst.slice(0, MOST_SESSIONS)),
  };
}

/** The sessions that were signed out before their time. Every backend follows one record, which outlives them. */
export class SignOuts {
  private readonly client: Client;
  private readonly log: Logger;
  private readonly ref: { namespace: string; name: string };
  private readonly secrets: Informer<Secret>;
  /** Undefined until it has been read, and while it is damaged. */
  private record: SignOutRecord | undefined;
  private readonly unstored = new Map<string, Ended>();
  private retrying: Promise<void> | undefined;

  constructor(manager: Manager) {
    this.client = manager.client;
    this.log = manager.log;
    this.ref = { namespace: manager.namespace, name: SECRET };
    this.secrets = manager.informer(Secret, {
      namespace: manager.namespace,
      fieldSelector: `metadata.name=${SECRET}`,
    });
    this.secrets.onChange((_previous, current) => {
      if (current) this.follow(current);
    });
  }

  /** False while there is no telling which sessions have ended. */
  get isKnown(): boolean {
    return this.record !== undefined;
  }

  has({ id, expiresAtMs }: Ended): boolean {
    const { record } = this;
    return !record || this.unstored.has(id) || id in record.sessions || expiresAtMs <= record.allUntilMs;
  }

  /** If the API server is away, this backend refuses the session all the same, and keeps trying to store that. */
  async add({ id, expiresAtMs }: Ended): Promise<void> {
    this.unstored.set(id, { id, expiresAtMs });
    try {
      await this.store();
    } catch (error) {
      this.log.warn({ problem: errorMessage(error) }, 'Cannot store a sign-out yet');
      this.retrying ??= this.retry();
    }
  }

  private follow(secret: Secret): void {
    try {
      this.record = recordIn(secret);
    } catch {
      this.record = undefined;
      this.log.error(
        `The key ${KEY} of Secret ${SECRET} is damaged. Remove it, change cookie-key, and restart the console.`,
      );
    }
  }

  private async retry(): Promise<void> {
    while (this.unstored.size > 0) {
      await sleep(RETRY_MS);
      await this.store().catch(() => undefined);
    }
    this.retrying = undefined;
  }

  private async store(): Promise<void> {
    while (this.unstored.size > 0) {
      const ended = [...this.unstored.values()];
      const secret = await this.client.get(Secret, this.ref, REQUEST);
      const stringData = { [KEY]: JSON.stringify(withSignOuts(recordIn(secret), ended, Date.now())) };
      try {
        const { resourceVersion } = secret?.metadata ?? {};
        await this.client.patch(Secret, this.ref, { stringData }, { ...REQUEST, resourceVersion });
        for (const { id } of ended) this.unstored.delete(id);
      } catch (error) {
        if (!isConflict(error)) throw error;
      }
    }
  }
}
