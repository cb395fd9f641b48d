import { spawn, type ChildProcess } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { get } from 'node:http';
import { constants } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { AgentContainer, ContainerCalls, Handle } from '../protocol';

const BUNDLE = '/lab/node-agent.mjs';
/** The pod has the host's PID namespace, so only this says which processes end with the container. */
const CGROUP = '/sys/fs/cgroup/agent';
const PROBE_TIMEOUT_MS = 30_000;

/** The stand-in for the container runtime. */
export function containerCalls(output: (handle: Handle, text: string) => void): ContainerCalls {
  const containers = new Map<Handle, Promise<ChildProcess>>();

  async function start(handle: Handle, container: AgentContainer): Promise<ChildProcess> {
    await writeFile(BUNDLE, container.bundle);
    const files = '/var/lib/kubelet/agent-files';
    await rm(files, { recursive: true, force: true });
    await mkdir(files);
    for (const [path, content] of Object.entries(container.files)) {
      await mkdir(dirname(join(files, path)), { recursive: true });
      await writeFile(join(files, path), content);
    }
    const leaveThisContainer = ['--target', '1', '--mount'];
    const newNamespaces = ['/bin/unshare', '--mount', '--fork', '--propagation', 'slave'];
    await mkdir(CGROUP, { recursive: true });
    const joinCgroup = ['/bin/sh', '-c', `echo $$ >${CGROUP}/cgroup.procs && exec "$@"`, 'sh'];
    const enterImage = ['/lab/container.sh', `${files}:${container.filesDir}`];
    const agent = ['node', BUNDLE, ...container.args];
    const child = spawn(
      '/usr/bin/nsenter',
      [...leaveThisContainer, ...newNamespaces, ...joinCgroup, ...enterImage, ...agent],
      {
        env: container.env,
        stdio: ['ignore', 'pipe', 'pipe'],
      },
    );
    child.on('exit', () => writeFileSync(`${CGROUP}/cgroup.kill`, '1'));
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => output(handle, text));
    }
    return child;
  }

  return {
    async runAgent(handle, container) {
      const started = start(handle, container);
      containers.set(handle, started);
      try {
        const child = await started;
        return await new Promise<number>((resolve, reject) => {
          child.on('error', reject);
          child.on('close', (code, signal) =>
            resolve(signal ? 128 + constants.signals[signal] : (code ?? 1)),
          );
        });
      } finally {
        containers.delete(handle);
      }
    },

    async killAgent(handle, signal) {
      const unshare = await containers.get(handle);
      // The container's first process is unshare's only child, which may not have been forked yet.
      while (unshare?.pid !== undefined && containers.has(handle)) {
        const children = `/proc/${unshare.pid}/task/${unshare.pid}/children`;
        const pid = Number(await readFile(children, 'utf8').catch(() => ''));
        if (pid > 0) return void process.kill(pid, signal);
        await sleep(50);
      }
    },

    probe: (url) =>
      new Promise((resolve, reject) => {
        get(url, { agent: false, signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) }, (response) => {
          response.resume();
          resolve(response.statusCode ?? 0);
        }).on('error', reject);
      }),
  };
}
