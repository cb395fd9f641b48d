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

test('a call does not fail because the backend closes an idle connection as it arrives', async () => {
  const used = new WeakSet();
  const backendPort = await listen(
    createServer(({ socket }, response) => {
      if (used.has(socket)) socket.destroy();
      else response.end('answer');
      used.add(socket);
    }),
  );
  const staticDir = await mkdtemp(join(tmpdir(), 'static-'));
  onTestFinished(() => rm(staticDir, { recursive: true }));
  await writeFile(join(staticDir, '404.html'), '');
  const port = await listen(await createFrontendServer({ staticDir, backendHost: '127.0.0.1', backendPort }));

  const call = async () => (await fetch(`http://127.0.0.1:${port}/api/call`)).text();
  expect([await call(), await call()]).toEqual(['answer', 'answer']);
});
