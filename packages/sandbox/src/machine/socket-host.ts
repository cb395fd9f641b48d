import { connect, type Socket } from 'node:net';
import { basename, dirname } from 'node:path';
import type { Host } from '@site-recovery/drbd';
import { shortSocketPath } from '../system/net';
import { LineQueue } from './line-queue';
import { receive, reply, send, SOCKET_VARIABLE, type Reply, type Request } from './socket-protocol';

type WithoutId<T> = T extends unknown ? Omit<T, 'id'> : never;

/** Stands in for `@site-recovery/drbd/local-host` in the agent that runs on a simulated machine. */
export function localHost(): Host {
  const path = process.env[SOCKET_VARIABLE];
  if (!path) throw new Error(`${SOCKET_VARIABLE} is not set. This agent runs only inside a sandbox.`);
  return hostAt(path);
}

function hostAt(socketPath: string): Host {
  const machine = new Channel(socketPath);
  return {
    hostname: () => machine.call({ call: 'hostname' }),
    addresses: () => machine.call({ call: 'addresses' }),
    run: (program, args, { timeoutMs }) => machine.call({ call: 'run', program, args: [...args], timeoutMs }),
    readFile: (path) => machine.call({ call: 'readFile', path }),
    writeFile: (path, content, options) =>
      machine.call({ call: 'writeFile', path, content, mode: options?.mode }),
    writeKernelSetting: (path, value) => machine.call({ call: 'writeKernelSetting', path, value }),
    remove: (path) => machine.call({ call: 'remove', path }),
    list: (path) => machine.call({ call: 'list', path }),
    stat: (path) => machine.call({ call: 'stat', path }),
    dial: (endpoint, options) => machine.call({ call: 'dial', endpoint, ...options }),

    async listen(endpoint, options) {
      const { id, done } = machine.start({ call: 'listen', endpoint, ...options });
      await done;
      return { close: () => machine.call({ call: 'cancel', target: id }) };
    },

    async *follow(program, args, signal) {
      if (signal.aborted) return;
      const lines = new LineQueue();
      const end = (): void => lines.end();
      const { id, done } = machine.start({ call: 'follow', program, args: [...args] }, (line) =>
        lines.push(line),
      );
      done.then(end, (error: unknown) => lines.end(error as Error));
      signal.addEventListener('abort', end);
      try {
        yield* lines;
      } finally {
        signal.removeEventListener('abort', end);
        await machine.call({ call: 'cancel', target: id }).catch(() => undefined);
      }
    },
  };
}

/** Calls over one socket, which keeps the process alive only while a call is open. */
class Channel {
  private readonly socket: Socket;
  private readonly open = new Map<number, (message: Reply) => void>();
  private lastId = 0;

  constructor(path: string) {
    const short = shortSocketPath(dirname(path), basename(path));
    this.socket = connect(short.path).unref();
    this.socket.on('close', () => {
      short.release();
      for (const id of [...this.open.keys()]) this.hangUp(id);
    });
    receive(this.socket, reply, (message) => this.open.get(message.id)?.(message));
  }

  /** The machine answers with the `Host` interface's own results, so their types hold. */
  call<T>(request: WithoutId<Request>): Promise<T> {
    return this.start(request).done as Promise<T>;
  }

  start(
    request: WithoutId<Request>,
    onLine?: (line: string) => void,
  ): { id: number; done: Promise<unknown> } {
    const id = ++this.lastId;
    const done = new Promise((resolve, reject) => {
      this.open.set(id, ({ line, value, error }) => {
        if (line !== undefined) return onLine?.(line);
        this.open.delete(id);
        if (this.open.size === 0) this.socket.unref();
        if (error) reject(Object.assign(new Error(error.message), { code: error.code }));
        else resolve(value);
      });
    });
    if (this.socket.destroyed) this.hangUp(id);
    else send(this.socket.ref(), { ...request, id });
    return { id, done };
  }

  private hangUp(id: number): void {
    this.open.get(id)?.({ id, error: { message: 'The simulated machine is gone.' } });
  }
}
