import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createFrontendServer } from './server';

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

async function frontendFor(backend) {
  const backendPort = await listen(createServer(backend));
  const staticDir = await mkdtemp(join(tmpdir(), 'static-'));
  onTestFinished(() => rm(staticDir, { recursive: true }));
  await writeFile(join(staticDir, '404.html'), '');
  const port = await listen(await createFrontendServer({ staticDir, backendHost: '127.0.0.1', backendPort }));
  return async (init?) => (await fetch(`http://127.0.0.1:${port}/api/call`, init)).text();
}

test('a call does not fail because the backend closes an idle connection as it arrives', async () => {
  const used = new WeakSet();
  const call = await frontendFor(({ socket }, response) => {
    if (used.has(socket)) socket.destroy();
    else response.end('answer');
    used.add(socket);
  });
  expect([await call(), await call()]).toEqual(['answer', 'answer']);
});

test('a refusal that comes before the whole call is sent reaches the caller', async () => {
  const call = await frontendFor((_request, response) => response.writeHead(413).end('too large'));
  const body = Buffer.alloc(2 ** 21);
  for (let calls = 0; calls < 50; calls++) expect(await call({ method: 'POST', body })).toBe('too large');
});
