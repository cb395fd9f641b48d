import { createReadStream, existsSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { createServer, type Server } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { sleep } from '@site-recovery/kube';
import type { KeyPair } from '../control-plane/pki';
import { COMPUTE_CONTAINER, CONSOLE_CONTAINER } from '../kubevirt/launcher-pod';
import type { Container } from './container';

const FOLLOW_INTERVAL_MS = 200;

async function readRange(file: string, start: number, end = Infinity): Promise<Buffer> {
  return existsSync(file) && start < end
    ? buffer(createReadStream(file, { start, end: end - 1 }))
    : Buffer.of();
}

function lastLines(log: Buffer, count: number): string {
  const lines = log.toString().split(/(?<=\n)/);
  return lines.slice(Math.max(0, lines.length - count)).join('');
}

async function sendLog(
  container: Container,
  query: URLSearchParams,
  response: ServerResponse,
): Promise<void> {
  const { logFile, logOffsets, running, spec } = container;
  const previous = query.get('previous') === 'true';
  const run = logOffsets.length - (previous && running ? 2 : 1);
  const start = logOffsets[run];
  if (start === undefined) {
    return void response
      .writeHead(400)
      .end(`container "${spec.name}" has no ${previous ? 'previous ' : ''}log`);
  }

  const log = await readRange(logFile, start, logOffsets[run + 1]);
  response
    .writeHead(200)
    .write(query.has('tailLines') ? lastLines(log, Number(query.get('tailLines'))) : log);
  response.flushHeaders();
  let position = start + log.length;
  const follows = query.get('follow') === 'true' && !previous && running !== undefined;
  while (follows && container.running === running && !response.destroyed) {
    await sleep(FOLLOW_INTERVAL_MS);
    const more = await readRange(logFile, position, logOffsets[run + 1]);
    position += more.length;
    response.write(more);
  }
  response.end();
}

/** Made when it is read, since a line for each write of each guest would fill the disk. */
async function sendConsole(
  launcher: Container,
  query: URLSearchParams,
  response: ServerResponse,
): Promise<void> {
  const { running } = launcher;
  do {
    response.write(running?.console?.() ?? '');
    await sleep(FOLLOW_INTERVAL_MS);
  } while (query.get('follow') === 'true' && running && launcher.running === running && !response.destroyed);
  response.end(running?.console?.());
}

/** The part of the kubelet's API that `kubectl logs` needs. It gets its connections from the egress proxy. */
export function createLogServer(
  keys: KeyPair,
  find: (podKey: string, container: string) => Container | undefined,
): Server {
  return createServer(keys, (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '/', 'https://kubelet');
    const [, podKey, name = ''] = /^\/containerLogs\/([^/]+\/[^/]+)\/([^/]+)$/.exec(pathname) ?? [];
    const [send, source] = name === CONSOLE_CONTAINER ? [sendConsole, COMPUTE_CONTAINER] : [sendLog, name];
    const container = podKey === undefined ? undefined : find(podKey, source);
    if (container) send(container, searchParams, response).catch(() => response.destroy());
    else response.writeHead(404).end('The sandbox’s kubelet serves only the logs of the pods that it runs.');
  });
}
