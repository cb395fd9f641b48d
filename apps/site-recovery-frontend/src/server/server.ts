import { readFile } from 'node:fs/promises';
import { Agent, createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import { createProxyServer } from 'httpxy';
import sirv from 'sirv';
import { securityHeaders } from './security-headers';

interface FrontendOptions {
  staticDir: string;
  backendHost: string;
  backendPort: number;
}

const BACKEND_TIMEOUT_MS = 60_000;
/** Longer than routers keep an idle connection, so that they close it first and send no call on a closing one. */
const IDLE_TIMEOUT_MS = 620_000;

/**
 * Reuses no connection, since the backend may close an idle one just as a call is sent on it. It still asks for
 * keep-alive: otherwise the backend resets a call that it refuses early, and the refusal is lost.
 */
class SingleUseAgent extends Agent {
  override keepSocketAlive(): boolean {
    return false;
  }
}

const isForBackend = (request: IncomingMessage): boolean => request.url?.startsWith('/api/') ?? false;

function reply(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, { 'Content-Type': `${type}; charset=utf-8` }).end(body);
}

export async function createFrontendServer({
  staticDir,
  backendHost,
  backendPort,
}: FrontendOptions): Promise<Server> {
  const target = { host: backendHost, port: backendPort };
  const notFoundPage = await readFile(join(staticDir, '404.html'), 'utf8');
  const headers = await securityHeaders(staticDir);
  const serveFile = sirv(staticDir, {
    etag: true,
    brotli: true,
    gzip: true,
    setHeaders: (response, path) => {
      const hashedName = path.startsWith('/_next/static/');
      response.setHeader('Cache-Control', hashedName ? 'public, max-age=31536000, immutable' : 'no-cache');
    },
  });
  // The Host header passes unchanged: the backend compares it with Origin.
  const agent = new SingleUseAgent({ keepAlive: true });
  const backend = createProxyServer({ target, proxyTimeout: BACKEND_TIMEOUT_MS, agent });

  const server = createServer({ keepAliveTimeout: IDLE_TIMEOUT_MS }, (request, response) => {
    if (isForBackend(request)) {
      // The backend limits sign-ins by this, so what the client claims is replaced.
      request.headers['x-forwarded-for'] = request.socket.remoteAddress ?? '';
      backend.web(request, response).catch(() => {
        if (response.headersSent) response.destroy();
        else reply(response, 502, 'text/plain', 'The console’s backend does not answer.\n');
      });
    } else if (request.url === '/healthz') {
      reply(response, 200, 'text/plain', 'ok\n');
    } else {
      // sirv throws on a range that runs backwards, and no file here is worth fetching in parts.
      delete request.headers.range;
      response.setHeaders(headers);
      serveFile(request, response, () => reply(response, 404, 'text/html', notFoundPage));
    }
  });

  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => socket.destroy());
    if (!isForBackend(request)) {
      socket.end('HTTP/1.1 404 Not Found\r\nConnection: close\r\n\r\n');
      return;
    }

    backend
      .ws(request, request.socket, { upgradeTimeout: BACKEND_TIMEOUT_MS }, head)
      .catch(() => socket.destroy());
  });
  return server;
}
