import type { Dispatcher } from 'undici';
import { followAbort, sleep } from '../helpers/async';
import { requestsTotal } from '../metrics';
import type { Credentials } from './credentials';
import { ApiError, BrokenConnectionError, ConnectionError, errorMessage, isRestartError } from './errors';
import { Lag } from './lag';
import { Line } from './line';
import { Pools, type Purpose } from './pools';

export interface RequestOptions {
  signal?: AbortSignal;
  /** For the whole request, from waiting for a connection to the last byte. */
  timeoutMs?: number;
  /** In its place: counts from the last answer to an earlier request, so that waiting in a moving line is free. */
  patienceMs?: number;
  /** Goes on connections of its own, and so waits behind no ordinary request. */
  urgent?: boolean;
}

export interface RawRequest extends RequestOptions {
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  /** Sent as JSON. */
  body?: unknown;
  contentType?: string;
}

export interface TransportOptions {
  /** Each request's default `patienceMs`: 15 s. It is also how long a watched server may stay silent when probed. */
  timeoutMs?: number;
  /** How often the server is probed while anything is watched: 5 s. */
  heartbeatMs?: number;
  userAgent?: string;
}

type Response = Dispatcher.ResponseData;

const MAX_THROTTLED_ATTEMPTS = 5;
/** How long a watch or a probe keeps trying for another API server, before the cluster counts as away. */
export const RESTART_RETRY = { forMs: 1000, pauseMs: 100 };

/** HTTP to one API server: deadlines, credentials, and noticing that the server has gone silent. */
export class Transport {
  private pools: Pools;
  private readonly timeoutMs: number;
  private readonly lines = { requests: new Line(), urgent: new Line() };
  private readonly lag = new Lag();
  private readonly watches = new Set<AbortController>();
  private heartbeat: NodeJS.Timeout | undefined;
  private closed = false;
  private renewedToken: Credentials['token'];

  constructor(
    credentials: Credentials,
    private readonly options: TransportOptions,
  ) {
    this.pools = new Pools(credentials);
    this.timeoutMs = options.timeoutMs ?? 15_000;
  }

  get server(): string {
    return this.pools.credentials.server;
  }

  get credentials(): Credentials {
    return this.pools.credentials;
  }

  get lagMs(): number {
    return this.lag.ms;
  }

  setCredentials(credentials: Credentials): void {
    const previous = this.pools;
    this.pools = new Pools(credentials);
    this.renewedToken = undefined;
    previous.retire();
    this.endWatches('The credentials were replaced.');
  }

  renewToken(token: Credentials['token']): void {
    this.renewedToken = token;
  }

  async close(): Promise<void> {
    this.closed = true;
    this.endWatches('The client was closed.');
    await this.pools.destroy();
  }

  async request(request: RawRequest, token?: string): Promise<unknown> {
    const controller = new AbortController();
    const unfollow = followAbort(request.signal, controller);
    const purpose = request.urgent ? 'urgent' : 'requests';
    const line = this.lines[purpose];
    const ms = request.timeoutMs ?? request.patienceMs ?? this.timeoutMs;
    const place = line.join();
    try {
      return await this.within(ms, controller, async (timer) => {
        if (request.timeoutMs === undefined) place.timer = timer;
        const answer = this.exchange(purpose, request, token, controller.signal);
        // How long a read takes depends on its size.
        const isWrite = (request.method ?? 'GET') !== 'GET';
        const { statusCode, body } = await (isWrite ? this.lag.measure(answer) : answer);
        // A server that fails one request after another is not worth waiting for.
        if (statusCode < 500 && statusCode !== 429) line.answered(place);
        if (statusCode >= 300) throw ApiError.from(statusCode, body);
        return body;
      });
    } finally {
      line.leave(place);
      unfollow();
    }
  }

  /** Hands over each line of a response that the server should end within `lastsMs`. */
  async stream(
    request: RawRequest & { lastsMs: number; onOpen: () => void; onLine: (line: string) => void },
    token?: string,
  ): Promise<void> {
    const controller = new AbortController();
    const unfollow = followAbort(request.signal, controller);
    this.watches.add(controller);
    this.scheduleHeartbeat();
    try {
      const body = await this.within(this.timeoutMs, controller, async () => {
        const response = await this.send('watches', request, token, controller.signal);
        if (response.statusCode >= 300) throw ApiError.from(response.statusCode, await readBody(response));
        return response.body;
      });
      await this.within(request.lastsMs + this.timeoutMs, controller, async () => {
        body.on('error', () => undefined);
        request.onOpen();
        const decoder = new TextDecoder();
        let partial = '';
        for await (const chunk of body as AsyncIterable<Buffer>) {
          const lines = (partial + decoder.decode(chunk, { stream: true })).split('\n');
          partial = lines.pop() ?? '';
          lines.filter(Boolean).forEach(request.onLine);
        }
      });
    } finally {
      controller.abort();
      unfollow();
      this.watches.delete(controller);
    }
  }

  /** Sends again when the server asks for a short pause. */
  private async exchange(
    purpose: Purpose,
    request: RawRequest,
    token: string | undefined,
    signal: AbortSignal,
  ): Promise<{ statusCode: number; body: unknown }> {
    for (let attempt = 1; ; attempt++) {
      const response = await this.send(purpose, request, token, signal);
      const { statusCode, headers } = response;
      const body = await readBody(response);
      const pauseMs = Number(headers['retry-after']) * 1000;
      const throttled = statusCode === 429 && pauseMs < this.timeoutMs / 2;
      if (!throttled || attempt === MAX_THROTTLED_ATTEMPTS) return { statusCode, body };
      await sleep(pauseMs, signal);
    }
  }

  private async send(
    purpose: Purpose,
    { method = 'GET', path, query = {}, body, contentType = 'application/json' }: RawRequest,
    otherToken: string | undefined,
    signal: AbortSignal,
  ): Promise<Response> {
    const { pools } = this;
    const { tls } = pools.credentials;
    const ownToken = this.renewedToken ?? pools.credentials.token;
    const token = otherToken ?? (typeof ownToken === 'function' ? await ownToken() : ownToken);
    if (this.closed) throw new ConnectionError('The client was closed.');
    signal.throwIfAborted();

    const search = new URLSearchParams();
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) search.set(name, String(value));
    }
    let code = '<error>';
    try {
      const response = await pools.get(purpose, otherToken !== undefined).request({
        method,
        path: pools.url.pathname.replace(/\/$/, '') + path + (search.size ? `?${search.toString()}` : ''),
        headers: {
          accept: 'application/json, */*',
          'user-agent': this.options.userAgent ?? 'site-recovery',
          ...(token && { authorization: `Bearer ${token}` }),
          ...(body !== undefined && { 'content-type': contentType }),
        },
        body: body === undefined ? undefined : JSON.stringify(body),
        // undici would otherwise close the connection after each DELETE, because it has a body.
        reset: false,
        ...(tls?.servername && { servername: tls.servername }),
        signal,
      });
      code = String(response.statusCode);
      return response;
    } finally {
      requestsTotal.inc({ code, method, host: pools.url.host });
    }
  }

  // undici does not notice an abort while a request still waits for its connection, so the two are raced.
  private async within<T>(
    ms: number,
    controller: AbortController,
    work: (timer: NodeJS.Timeout) => Promise<T>,
  ): Promise<T> {
    const { signal } = controller;
    const { host } = this.pools.url;
    const timer = setTimeout(() => {
      controller.abort(new ConnectionError(`${host} did not answer within ${ms / 1000} s.`));
    }, ms);
    try {
      signal.throwIfAborted();
      return await new Promise<T>((resolve, reject) => {
        signal.addEventListener('abort', () => reject(signal.reason as Error));
        work(timer).then(resolve, reject);
      });
    } catch (error) {
      if (signal.aborted || error instanceof ApiError || error instanceof ConnectionError) throw error;
      throw new BrokenConnectionError(`Cannot reach ${host}: ${errorMessage(error)}`, { cause: error });
    } finally {
      clearTimeout(timer);
    }
  }

  // A quiet watch and a dead one look the same, and bookmarks are no heartbeat. One probe covers every watch.
  private scheduleHeartbeat(): void {
    if (this.heartbeat || this.watches.size === 0) return;
    this.heartbeat = setTimeout(() => {
      void this.probe().finally(() => {
        this.heartbeat = undefined;
        this.scheduleHeartbeat();
      });
    }, this.options.heartbeatMs ?? 5000).unref();
  }

  private async probe(): Promise<void> {
    const covered = [...this.watches];
    const retryUntil = performance.now() + RESTART_RETRY.forMs;
    while (covered.some((watch) => this.watches.has(watch))) {
      const controller = new AbortController();
      try {
        await this.within(this.timeoutMs, controller, async () => {
          const response = await this.send('watches', { path: '/version' }, undefined, controller.signal);
          await response.body.dump();
          // A load balancer answers for a server that is gone.
          if (response.statusCode >= 500) throw ApiError.from(response.statusCode, undefined);
        });
        return;
      } catch (error) {
        this.pools.retire();
        if (isRestartError(error) && performance.now() < retryUntil) {
          await sleep(RESTART_RETRY.pauseMs);
          continue;
        }
        for (const watch of covered) watch.abort(new ConnectionError(errorMessage(error)));
        return;
      }
    }
  }

  private endWatches(why: string): void {
    for (const watch of this.watches) watch.abort(new ConnectionError(why));
  }
}

async function readBody({ headers, body }: Response): Promise<unknown> {
  const text = await body.text();
  return text && String(headers['content-type']).includes('json') ? JSON.parse(text) : text;
}
