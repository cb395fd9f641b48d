import { mkdtemp, rm, stat } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { localHost } from './local-host';

const host = localHost();
const patient = { timeoutMs: 20_000 };

it('runs a program with its arguments as they are, and returns a failure as a result', async () => {
  expect(await host.run('printf', ['%s', '$(id); *'], patient)).toEqual({
    exitCode: 0,
    stdout: '$(id); *',
    stderr: '',
  });
  expect(await host.run('sh', ['-c', 'echo no >&2; exit 11'], patient)).toMatchObject({
    exitCode: 11,
    stderr: 'no\n',
  });
});

it('rejects for a program that is missing or outlives its time-out', async () => {
  await expect(host.run('no-such-program', [], patient)).rejects.toThrow('ENOENT');
  await expect(host.run('sleep', ['60'], { timeoutMs: 50 })).rejects.toThrow('did not finish');
});

it('follows a program until it is told to stop', async () => {
  const stop = new AbortController();
  const lines = [];
  for await (const line of host.follow('sh', ['-c', 'echo one; echo two; exec sleep 60'], stop.signal)) {
    if (lines.push(line) === 2) stop.abort();
  }
  expect(lines).toEqual(['one', 'two']);
});

it('replaces files whole, and takes a missing one for empty', async () => {
  const root = await mkdtemp(join(tmpdir(), 'host-'));
  onTestFinished(() => rm(root, { recursive: true }));
  const path = join(root, 'a/b/file');
  expect([await host.readFile(path), await host.stat(path), await host.list(path)]).toEqual([
    undefined,
    undefined,
    [],
  ]);
  await expect(host.writeKernelSetting(join(root, 'setting'), '1')).rejects.toThrow('ENOENT');

  await host.writeFile(path, 'first');
  await host.writeFile(path, 'second', { mode: 0o600 });
  expect([await host.readFile(path), await host.list(join(root, 'a/b'))]).toEqual(['second', ['file']]);
  expect(await host.stat(path)).toEqual({ type: 'file', sizeBytes: 6 });
  expect((await stat(path)).mode & 0o777).toBe(0o600);
  await host.remove(join(root, 'a'));
  await host.remove(path);
  expect(await host.list(root)).toEqual([]);
});

it('dials a port for as long as it listens there', async () => {
  const server = createServer();
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const endpoint = { address: '127.0.0.1', port: (server.address() as AddressInfo).port };
  await expect(host.listen(endpoint)).rejects.toThrow('EADDRINUSE');
  await new Promise((resolve) => server.close(resolve));

  const listener = await host.listen(endpoint);
  await host.dial(endpoint, patient);
  const echoed = { ...patient, echoBytes: 2 ** 20 };
  await expect(host.dial(endpoint, echoed)).rejects.toThrow();
  await listener.close();

  const echo = await host.listen(endpoint, { echo: true });
  await host.dial(endpoint, echoed);
  await host.dial(endpoint, { ...echoed, from: { address: endpoint.address, port: 0 } });
  await echo.close();
  await expect(host.dial(endpoint, patient)).rejects.toThrow('ECONNREFUSED');
});
