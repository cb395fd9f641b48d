import { createServer, STATUS_CODES, type IncomingMessage, type RequestListener } from 'node:http';
import type { Duplex } from 'node:stream';
import { aborted, serve } from '@site-recovery/kube';
import { TRPCError } from '@trpc/server';
import { getHTTPStatusCodeFromError } from '@trpc/server/http';
import { createHTTPHandler } from '@trpc/server/adapters/standalone';
import { getWSConnectionHandler } from '@trpc/server/adapters/ws';
import { WebSocketServer, type WebSocket } from 'ws';
import { isOwnOrigin, WRONG_ORIGIN } from './auth/origin';
import { CALLBACK_PATH, START_PATH } from './auth/redirect-flow';
import type { Session } from './auth/sessions';
import type { Context, Services } from './context';
import { notSignedIn } from './errors';
import { Connection } from './live/connection';
import { openConnections } from './metrics';
import { REPORT_PATH, serveReport } from './reports';
import { appRouter } from './router';

const API_PATH = '/api/trpc';
const MAX_REQUEST_BYTES = 64 * 1024;
/** Room for two kubeconfigs, a list of 500 VMs with the longest names, a large plan, or a hook's script. */
const MAX_BULK_REQUEST_BYTES = 1024 * 1024;
const BULK_CALL = /^\/api\/trpc\/(zones|groups|protections|plans|runs|hooks)\./;
const MAX_SOCKETS_PER_SESSION = 32;

function logFailure(
  { log }: Services,
  { error, path }: { error: TRPCError; path: string | undefined },
): void {
  // A call's input is never logged: it may be a token.
  if (error.code === 'INTERNAL_SERVER_ERROR') log.error({ err: error.cause, path }, 'A call failed');
}

function refuseUpgrade(socket: Duplex, error: TRPCError): void {
  const status = getHTTPStatusCodeFromError(error);
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ''}`,
    'Connection: close',
    'Content-Type: text/plain; charset=utf-8',
    `Content-Length: ${Buffer.byteLength(error.message)}`,
  ];
  socket.end(`${head.join('\r\n')}\r\n\r\n${error.message}`, () => socket.destroy());
}

/** The WebSockets that carry subscriptions: one for each browser tab. */
class Sockets {
  private readonly server = new WebSocketServer({ noServer: true, maxPayload: MAX_REQUEST_BYTES });
  private readonly open = new Map<WebSocket, Session>();

  constructor(private readonly services: Services) {}

  async upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    socket.on('error', () => socket.destroy());
    const session = await this.services.sessions.read(request);
    if (!isOwnOrigin(request, this.services.publicOrigin)) {
      refuseUpgrade(socket, new TRPCError({ code: 'FORBIDDEN', message: WRONG_ORIGIN }));
      return;
    }
    if (!session) {
      refuseUpgrade(socket, notSignedIn());
      return;
    }
    if ([...this.open.values()].filter(({ id }) => id === session.id).length >= MAX_SOCKETS_PER_SESSION) {
      const message = `A session may have ${MAX_SOCKETS_PER_SESSION} connections. Close some tabs.`;
      refuseUpgrade(socket, new TRPCError({ code: 'TOO_MANY_REQUESTS', message }));
      return;
    }
    this.server.handleUpgrade(request, socket, head, (client) => this.accept(client, request, session));
  }

  closeAll(): void {
    for (const client of this.open.keys()) client.terminate();
  }

  private accept(client: WebSocket, request: IncomingMessage, session: Session): void {
    this.open.set(client, session);
    openConnections.inc();
    client.once('close', () => {
      this.open.delete(client);
      openConnections.dec();
    });
    const context: Context = { ...this.services, request, session, connection: new Connection(client) };
    getWSConnectionHandler({
      wss: this.server,
      router: appRouter,
      createContext: () => context,
      keepAlive: { enabled: true, pingMs: 20_000, pongWaitMs: 20_000 },
      onError: (failure) => {
        logFailure(this.services, failure);
        // Once the refusal is sent. The browser may have a newer cookie, which takes a new socket.
        if (failure.error.code === 'UNAUTHORIZED') setImmediate(() => client.close());
      },
    })(client, request);
  }
}

function callHandler(services: Services, maxBytes: number): RequestListener {
  return createHTTPHandler({
    router: appRouter,
    basePath: `${API_PATH}/`,
    maxBodySize: maxBytes,
    allowBatching: false,
    createContext: async ({ req: request, res: response }): Promise<Context> => {
      if (Number(request.headers['content-length']) > maxBytes) {
        const message = `A request may be ${maxBytes / 1024} KiB at most.`;
        throw new TRPCError({ code: 'PAYLOAD_TOO_LARGE', message });
      }
      return {
        ...services,
        request,
        response,
        session: await services.sessions.resume({ request, response }),
      };
    },
    onError: (failure) => logFailure(services, failure),
  });
}

/** Serves queries and mutations over HTTP, and subscriptions over WebSockets, until the signal aborts. */
export async function serveApi(
  services: Services,
  address: { host: string; port: number },
  signal: AbortSignal,
): Promise<void> {
  const handleCall = callHandler(services, MAX_REQUEST_BYTES);
  const handleBulkCall = callHandler(services, MAX_BULK_REQUEST_BYTES);
  const server = createServer((request, response) => {
    response.setHeader('Cache-Control', 'no-store').setHeader('X-Content-Type-Options', 'nosniff');
    const [path = ''] = request.url?.split('?') ?? [];
    const flow = path === START_PATH || path === CALLBACK_PATH ? services.redirectFlow : undefined;
    if (flow) void flow.handle(services, { request, response });
    else if (path === REPORT_PATH) void serveReport(services, request, response);
    else if (BULK_CALL.test(path)) handleBulkCall(request, response);
    else if (path.startsWith(`${API_PATH}/`)) handleCall(request, response);
    else response.writeHead(404).end();
  });

  const sockets = new Sockets(services);
  server.on('upgrade', (request, socket, head) => {
    if (request.url !== API_PATH) {
      socket.destroy();
      return;
    }
    sockets.upgrade(request, socket, head).catch((error: unknown) => {
      services.log.error({ err: error }, 'Cannot open a WebSocket');
      socket.destroy();
    });
  });
  await Promise.all([serve(server, address, signal), aborted(signal).then(() => sockets.closeAll())]);
}
