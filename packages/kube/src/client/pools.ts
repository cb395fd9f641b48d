import { createSecureContext } from 'node:tls';
import { Pool } from 'undici';
import type { Credentials } from './credentials';

const MAX_REQUEST_CONNECTIONS = 32;
const CONNECT_TIMEOUT_MS = 10_000;

export type Purpose = 'requests' | 'urgent' | 'watches';

/** The keep-alive connections to one API server under one set of credentials. */
export class Pools {
  readonly url: URL;
  private readonly pools = new Map<string, Pool>();

  constructor(readonly credentials: Credentials) {
    this.url = new URL(credentials.server);
  }

  /**
   * A watch holds its connection, so watches have a pool of their own with no limit. A request made as someone
   * else must not show our client certificate, which the server would prefer to their token.
   */
  get(purpose: Purpose, asSomeoneElse: boolean): Pool {
    const { cert, key, ...trust } = this.credentials.tls ?? {};
    const identity = cert && !asSomeoneElse ? { cert, key } : undefined;
    const name = `${purpose}${identity ? ' with certificate' : ''}`;
    let pool = this.pools.get(name);
    if (!pool) {
      // Node would otherwise parse the certificates again for each connection.
      const secureContext = createSecureContext({ ca: trust.ca, ...identity });
      pool = new Pool(this.url.origin, {
        connections: purpose === 'watches' ? null : MAX_REQUEST_CONNECTIONS,
        connect: { ...trust, secureContext, timeout: CONNECT_TIMEOUT_MS },
        keepAliveTimeout: 30_000,
        headersTimeout: 0,
        bodyTimeout: 0,
      });
      this.pools.set(name, pool);
    }
    return pool;
  }

  /** Lets what is under way finish. Later requests get new connections. */
  retire(): void {
    for (const pool of this.pools.values()) pool.close().catch(() => undefined);
    this.pools.clear();
  }

  async destroy(): Promise<void> {
    await Promise.all([...this.pools.values()].map((pool) => pool.destroy()));
  }
}
