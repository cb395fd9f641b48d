import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once, setMaxListeners } from 'node:events';
import { constants } from 'node:fs';
import { mkdir, open, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { hostname, networkInterfaces } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { addAbortSignal, pipeline } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { CommandResult, DialOptions, Endpoint, FileInfo, Host, Lifetime, ListenOptions } from './host';

/** Anyone may connect to a listener, so each connection is short, and they are few. */
const LONGEST_ECHO_MS = 30_000;
const MAX_CONNECTIONS = 256;

/** Messages and numbers are parsed, so they must not be translated. */
const environment = (): NodeJS.ProcessEnv => ({ ...process.env, LC_ALL: 'C' });

async function unlessMissing<T>(attempt: Promise<T>): Promise<T | undefined> {
  try {
    return await attempt;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw error;
  }
}

const CGROUP_ROOT = '/sys/fs/cgroup';

/** The pod has the host's PID namespace, so only its cgroup ties a process to the container. */
async function leaveContainer(pid: number | undefined): Promise<void> {
  const entries = (await unlessMissing(readdir(CGROUP_ROOT))) ?? [];
  // Version 1 has a tree for each controller.
  const roots = entries.includes('cgroup.procs') ? [''] : entries;
  const move = (root: string): Promise<void> =>
    writeFile(join(CGROUP_ROOT, root, 'cgroup.procs'), String(pid), { flag: constants.O_WRONLY });
  // The process may have ended already.
  await Promise.allSettled(roots.map(move));
}

function run(
  program: string,
  args: readonly string[],
  { timeoutMs, outlivesAgent }: { timeoutMs: number } & Lifetime,
): Promise<CommandResult> {
  return new Promise((resolve, reject) => {
    // Its own process group, so that a time-out also ends the drbdsetup that drbdadm started.
    const child = spawn(program, args, {
      stdio: ['ignore', 'pipe', 'pipe'],
      env: environment(),
      detached: true,
    });
    const timer = setTimeout(() => {
      // A process that is blocked in the kernel may never die, so this does not wait for it.
      reject(new Error(`${program} did not finish within ${timeoutMs / 1000} s`));
      try {
        if (child.pid !== undefined) process.kill(-child.pid, 'SIGKILL');
      } catch {
        // It ended at this very moment.
      }
    }, timeoutMs);
    Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
      outlivesAgent && leaveContainer(child.pid),
    ])
      .then(([stdout, stderr]) => resolve({ exitCode: child.exitCode ?? 128, stdout, stderr }), reject)
      .finally(() => clearTimeout(timer));
  });
}

async function* follow(
  program: string,
  args: readonly string[],
  signal: AbortSignal,
  { outlivesAgent }: Lifetime = {},
): AsyncIterable<string> {
  if (signal.aborted) return;
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'ignore'], env: environment() });
  const stop = (): void => void child.kill('SIGKILL');
  signal.addEventListener('abort', stop);
  try {
    await once(child, 'spawn');
    if (outlivesAgent) await leaveContainer(child.pid);
    yield* createInterface({ input: child.stdout });
  } finally {
    signal.removeEventListener('abort', stop);
    stop();
  }
}

async function syncFolder(path: string): Promise<void> {
  const folder = await open(path, 'r');
  await folder.sync().finally(() => folder.close());
}

async function replaceFile(path: string, content: string, { mode = 0o644 } = {}): Promise<void> {
  const folder = dirname(path);
  const firstCreated = await mkdir(folder, { recursive: true });
  const draft = `${folder}/.draft-${randomUUID()}`;
  try {
    await writeFile(draft, content, { mode, flush: true });
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
  await syncFolder(folder);
  for (let made = folder; firstCreated && made.startsWith(firstCreated); made = dirname(made)) {
    await syncFolder(dirname(made));
  }
}

async function describe(path: string): Promise<FileInfo | undefined> {
  const info = await unlessMissing(stat(path, { bigint: true }));
  if (!info) return undefined;
  const sizeBytes = Number(info.size);
  if (info.isBlockDevice()) {
    const major = (info.rdev >> 8n) & 0xfffn;
    const minor = (info.rdev & 0xffn) | ((info.rdev >> 12n) & 0xffffff00n);
    return { type: 'block-device', sizeBytes, device: `${major.toString()}:${minor.toString()}` };
  }
  if (info.isFile()) return { type: 'file', sizeBytes };
  return { type: info.isDirectory() ? 'directory' : 'other', sizeBytes };
}

async function listen(
  { address, port }: Endpoint,
  { echo = false }: ListenOptions = {},
): Promise<{ close(): Promise<void> }> {
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const server = createServer((socket) => {
    if (!echo) return void socket.destroy();
    const timer = setTimeout(() => socket.destroy(), LONGEST_ECHO_MS);
    pipeline(socket, addAbortSignal(closing.signal, socket), () => clearTimeout(timer));
  }).listen({ host: address, port });
  server.maxConnections = MAX_CONNECTIONS;
  await once(server, 'listening');
  return {
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        closing.abort();
      }),
  };
}

async function dial({ address, port }: Endpoint, { timeoutMs, echoBytes, from }: DialOptions): Promise<void> {
  const source = from && { localAddress: from.address, localPort: from.port };
  const socket = connect({ host: address, port, timeout: timeoutMs, ...source });
  socket.on('timeout', () => socket.destroy(new Error(`no answer within ${timeoutMs / 1000} s`)));
  try {
    await once(socket, 'connect');
    if (echoBytes === undefined) return;
    socket.write(Buffer.alloc(echoBytes));
    let received = 0;
    for await (const chunk of socket as AsyncIterable<Buffer>) {
      received += chunk.length;
      if (received < echoBytes) continue;
      // An orderly close could keep the next connection from this port waiting for a minute.
      if (from) socket.resetAndDestroy();
      return;
    }
    throw new Error(`only ${received} of ${echoBytes} bytes came back`);
  } finally {
    socket.destroy();
  }
}

/** The machine that this process runs on. */
export function localHost(): Host {
  return {
    hostname: () => Promise.resolve(hostname()),
    run,
    follow,
    readFile: (path) => unlessMissing(readFile(path, 'utf8')),
    writeFile: replaceFile,
    writeKernelSetting: (path, value) => writeFile(path, value, { flag: constants.O_WRONLY }),
    async remove(path) {
      await rm(path, { recursive: true, force: true });
      await unlessMissing(syncFolder(dirname(path)));
    },
    list: async (path) => (await unlessMissing(readdir(path))) ?? [],
    stat: describe,
    addresses: () =>
      Promise.resolve(
        Object.values(networkInterfaces())
          .flatMap((addresses) => addresses ?? [])
          .filter(({ address, internal, scopeid }) => !internal && !scopeid && !address.startsWith('127.'))
          .map(({ address }) => address),
      ),
    listen,
    dial,
  };
}
