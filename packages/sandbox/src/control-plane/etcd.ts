import { join } from 'node:path';
import { z } from 'zod';
import { postToSocket } from '../system/http';
import type { Toolchain } from '../toolchain/tools';
import { Daemon } from './daemon';

/** What the programs of one control plane share. They all run in `dir`, where their sockets are. */
export interface Workplace {
  toolchain: Toolchain;
  dir: string;
  logDir: string;
  recordDir?: string;
  /** See `SandboxOptions`. */
  large?: boolean;
}

// etcd asks for no credentials, so it listens only in the sandbox's private folder. It wants a
// socket's name to look like host:port.
const CLIENT_SOCKET = 'etcd:1';
const PEER_URL = 'unix://etcd:2';
export const ETCD_URL = `unix://${CLIENT_SOCKET}`;

export function createEtcd({ toolchain, dir, logDir, recordDir }: Workplace): Daemon {
  return new Daemon(
    {
      program: toolchain.etcd,
      args: [
        '--data-dir=etcd',
        `--listen-client-urls=${ETCD_URL}`,
        `--advertise-client-urls=${ETCD_URL}`,
        `--listen-peer-urls=${PEER_URL}`,
        `--initial-advertise-peer-urls=${PEER_URL}`,
        `--initial-cluster=default=${PEER_URL}`,
        // Its data never outlives the sandbox.
        '--unsafe-no-fsync',
        '--logger=zap',
        '--log-level=error',
      ],
      env: process.arch === 'arm64' ? { ETCD_UNSUPPORTED_ARCH: 'arm64' } : {},
      cwd: dir,
      logFile: join(logDir, 'etcd.log'),
      recordDir,
    },
    async () => Boolean(await currentRevision(dir)),
  );
}

async function call(dir: string, path: string, body: unknown): Promise<unknown> {
  const answer = await postToSocket(dir, CLIENT_SOCKET, path, body);
  if (answer.status !== 200) throw new Error(`etcd answered ${answer.status}: ${answer.body}`);
  return JSON.parse(answer.body);
}

const response = z.object({ header: z.object({ revision: z.string() }) });
const MARKER_KEY = Buffer.from('/sandbox/marker').toString('base64');

async function currentRevision(dir: string): Promise<string> {
  return response.parse(await call(dir, '/v3/kv/range', { key: MARKER_KEY })).header.revision;
}

/** Drops all history, so that a watch from any resourceVersion seen so far gets 410. */
export async function compactEtcd(dir: string): Promise<void> {
  // A watch resumes one revision after the last it saw, so that one must be gone too.
  for (let step = 0; step < 2; step++) await call(dir, '/v3/kv/put', { key: MARKER_KEY });
  await call(dir, '/v3/kv/compaction', { revision: await currentRevision(dir), physical: true });
}
