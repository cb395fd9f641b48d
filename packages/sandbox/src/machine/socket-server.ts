import type { Socket } from 'node:net';
import type { Host } from '@site-recovery/drbd';
import { receive, request, send, type Request } from './socket-protocol';
import { SystemError } from './system-error';

/** Serves a machine to one agent process. Its listeners and followers end with it; its commands go on. */
export function serveHost(host: Host, socket: Socket): void {
  const held = new Map<number, () => void>();
  socket.on('close', () => {
    for (const release of held.values()) release();
  });

  async function perform(message: Request): Promise<unknown> {
    switch (message.call) {
      case 'hostname':
      case 'addresses':
        return host[message.call]();
      case 'readFile':
      case 'remove':
      case 'list':
      case 'stat':
        return host[message.call](message.path);
      case 'writeFile':
        return host.writeFile(message.path, message.content, { mode: message.mode });
      case 'writeKernelSetting':
        return host.writeKernelSetting(message.path, message.value);
      case 'run':
        return host.run(message.program, message.args, message);
      case 'dial':
        return host.dial(message.endpoint, message);
      case 'listen': {
        const listener = await host.listen(message.endpoint, message);
        held.set(message.id, () => void listener.close());
        return undefined;
      }
      case 'follow': {
        const stop = new AbortController();
        held.set(message.id, () => stop.abort());
        for await (const line of host.follow(message.program, message.args, stop.signal)) {
          send(socket, { id: message.id, line });
        }
        held.delete(message.id);
        return undefined;
      }
      case 'cancel':
        held.get(message.target)?.();
        held.delete(message.target);
        return undefined;
    }
  }

  receive(socket, request, (message) => {
    perform(message).then(
      (value) => send(socket, { id: message.id, value }),
      (error: unknown) => {
        const code = error instanceof SystemError ? error.code : undefined;
        const text = error instanceof Error ? error.message : String(error);
        send(socket, { id: message.id, error: { message: text, code } });
      },
    );
  });
}
