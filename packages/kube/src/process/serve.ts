import { once } from 'node:events';
import type { RequestListener, Server } from 'node:http';
import { errorMessage } from '../client/errors';
import { aborted } from '../helpers/async';

const DRAIN_MS = 2000;

export interface Address {
  host: string;
  port: number;
}

/** Listens until the signal aborts, then gives the requests under way a moment to finish. */
export async function serve(server: Server, { host, port }: Address, signal: AbortSignal): Promise<void> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new Error(`Cannot listen on ${host}:${port}: ${errorMessage(error)}`, { cause: error });
  }
  await aborted(signal);
  const timer = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await new Promise((resolve) => server.close(resolve));
  clearTimeout(timer);
}

type Page = () => string | Promise<string>;

/** Pages of plain text. A page that throws is answered with 503 and the error's message. */
export function textPages(
  pages: Record<string, Page>,
  contentType = 'text/plain; charset=utf-8',
): RequestListener {
  const byPath = new Map(Object.entries(pages));
  return (request, response) => {
    const answer = (code: number, text: string): void => {
      response.writeHead(code, { 'content-type': contentType }).end(text);
    };
    const page = byPath.get(request.url?.split('?')[0] ?? '');
    if (!page) {
      answer(404, 'Not found\n');
      return;
    }
    Promise.resolve()
      .then(page)
      .then(
        (text) => answer(200, text),
        (error: unknown) => answer(503, `${errorMessage(error)}\n`),
      );
  };
}
