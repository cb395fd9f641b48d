import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { errorMessage, type Logger } from '@site-recovery/kube';
import { TRPCError } from '@trpc/server';
import { z } from 'zod';
import type { Grant, Provider } from './provider';
import { SealedCookie, TooLargeForCookie, type Exchange } from './sealed-cookie';
import type { SignOuts } from './sign-outs';

/** Whatever way someone signs in, it ends in a bearer token for the quorum cluster. */
export interface Session extends Grant {
  id: string;
  expiresAtMs: number;
}

/** The longest token that, once sealed, fits the 4096 bytes that a browser keeps of one cookie. */
export const MAX_TOKEN_LENGTH = 2800;

const LIFETIME_SECONDS = 12 * 3600;
const RENEWAL_RETRY_MS = 5000;

const claims = z.object({
  jti: z.string(),
  exp: z.number(),
  token: z.string(),
  issued: z.boolean().optional(),
  renewal: z.object({ refreshToken: z.string(), dueAtMs: z.number() }).optional(),
});

interface RenewalState {
  newest: Session;
  underWay?: Promise<void>;
  isFailing: boolean;
}

interface SessionOptions {
  secret: string;
  publicOrigin: string | undefined;
  provider: Provider | undefined;
  signOuts: Pick<SignOuts, 'isKnown' | 'has' | 'add'>;
  log: Logger;
}

/** Sessions live in sealed cookies, so a restart signs nobody out. */
export class Sessions {
  private readonly cookie: SealedCookie<z.infer<typeof claims>>;
  /** A refresh token may be good for one use, so a session's tabs and sockets share each renewal. */
  private readonly renewals = new Map<string, RenewalState>();

  constructor(private readonly options: SessionOptions) {
    this.cookie = new SealedCookie({
      ...options,
      name: 'site-recovery-session',
      path: '/api',
      sameSite: 'strict',
      schema: claims,
    });
  }

  start(exchange: Exchange, grant: Grant): Promise<void> {
    const exp = Math.floor(Date.now() / 1000) + LIFETIME_SECONDS;
    return this.cookie.write(exchange, { ...grant, jti: randomUUID(), exp });
  }

  /** Undefined unless the request has a cookie that we sealed and whose session is still open. */
  async read(request: IncomingMessage): Promise<Session | undefined> {
    const sealed = await this.cookie.read(request);
    if (!sealed) return undefined;
    if (!this.options.signOuts.isKnown) {
      const message = 'The console cannot tell yet who has signed out. If this lasts, see its backend’s log.';
      throw new TRPCError({ code: 'SERVICE_UNAVAILABLE', message });
    }
    const { jti, exp, ...grant } = sealed;
    const session = { ...grant, id: jti, expiresAtMs: exp * 1000 };
    return this.isOpen(session) ? session : undefined;
  }

  /** Reads the session, and gives the browser its renewed token if it has one. */
  async resume(exchange: Exchange): Promise<Session | undefined> {
    const held = await this.read(exchange.request);
    if (!held) return undefined;
    const session = await this.current(held);
    if (session.token !== held.token) {
      const { id, expiresAtMs, ...grant } = session;
      await this.cookie
        .write(exchange, { ...grant, jti: id, exp: expiresAtMs / 1000 })
        .catch((error: unknown) => {
          // It has grown, and serves from memory until the next restart.
          if (!(error instanceof TooLargeForCookie)) throw error;
        });
    }
    return session;
  }

  /** The session with its newest token, which is renewed first if that is due. */
  async current(session: Session): Promise<Session> {
    if (!session.renewal) return session;
    let state = this.renewals.get(session.id);
    if (!state) {
      state = { newest: session, isFailing: false };
      this.renewals.set(session.id, state);
      this.onExpiry(session, () => this.renewals.delete(session.id));
    }
    const { renewal } = state.newest;
    if (renewal && Date.now() >= renewal.dueAtMs) state.underWay ??= this.renew(state, renewal.refreshToken);
    // The issuer may be at the site that was lost, and must not slow a recovery down.
    if (!state.isFailing) await state.underWay;
    return state.newest;
  }

  isOpen(session: Session): boolean {
    return Date.now() < session.expiresAtMs && !this.options.signOuts.has(session);
  }

  /** This also refuses any copy of the cookie, and ends open subscriptions. */
  async end(exchange: Exchange, session: Session | undefined): Promise<void> {
    this.cookie.clear(exchange);
    if (session) await this.options.signOuts.add(session);
  }

  /** While the issuer is away, the old token serves for as long as the API server takes it. */
  private async renew(state: RenewalState, refreshToken: string): Promise<void> {
    const grant = await this.options.provider?.renew(refreshToken).catch((error: unknown) => {
      this.options.log.warn({ problem: errorMessage(error) }, 'Cannot renew a session’s token');
      return undefined;
    });
    const retry = { renewal: { refreshToken, dueAtMs: Date.now() + RENEWAL_RETRY_MS } };
    state.newest = { ...state.newest, ...(grant ?? retry) };
    state.isFailing = !grant;
    state.underWay = undefined;
  }

  private onExpiry({ expiresAtMs }: Session, forget: () => void): void {
    setTimeout(forget, expiresAtMs - Date.now()).unref();
  }
}
