import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { z } from 'zod';

/** Names the Unix socket on which an agent's machine answers. */
export const SOCKET_VARIABLE = 'SIMULATED_MACHINE_SOCKET';

const endpoint = z.object({ address: z.string(), port: z.number() });
const id = z.number();
const command = { id, program: z.string(), args: z.array(z.string()) };

/** One call of the `Host` interface, or the end of a `follow` or a `listen`. */
export const request = z.discriminatedUnion('call', [
  z.object({ id, call: z.enum(['hostname', 'addresses']) }),
  z.object({ id, call: z.enum(['readFile', 'remove', 'list', 'stat']), path: z.string() }),
  z.object({
    id,
    call: z.literal('writeFile'),
    path: z.string(),
    content: z.string(),
    mode: z.number().optional(),
  }),
  z.object({ id, call: z.literal('writeKernelSetting'), path: z.string(), value: z.string() }),
  z.object({ ...command, call: z.literal('run'), timeoutMs: z.number() }),
  z.object({ ...command, call: z.literal('follow') }),
  z.object({ id, call: z.literal('listen'), endpoint, echo: z.boolean().optional() }),
  z.object({
    id,
    call: z.literal('dial'),
    endpoint,
    timeoutMs: z.number(),
    echoBytes: z.number().optional(),
    from: endpoint.optional(),
  }),
  z.object({ id, call: z.literal('cancel'), target: id }),
]);
export type Request = z.infer<typeof request>;

/** With `line`, more follows. Otherwise it ends the call. */
export const reply = z.object({
  id,
  line: z.string().optional(),
  value: z.unknown().optional(),
  error: z.object({ message: z.string(), code: z.string().optional() }).optional(),
});
export type Reply = z.infer<typeof reply>;

export function send(socket: Socket, message: Request | Reply): void {
  if (!socket.writable) return;
  // Messages of one tick share a system call.
  socket.cork();
  socket.write(`${JSON.stringify(message)}\n`);
  process.nextTick(() => socket.uncork());
}

/** Hands over each line's message. A line that a killed process left unfinished closes the socket. */
export function receive<T>(socket: Socket, schema: z.ZodType<T>, handle: (message: T) => void): void {
  // The reader stops listening at the end of its input, and a write to a killed process can fail after that.
  socket.on('error', () => socket.destroy());
  createInterface({ input: socket })
    .on('error', () => socket.destroy())
    .on('line', (line) => {
      let message: T;
      try {
        message = schema.parse(JSON.parse(line));
      } catch {
        socket.destroy();
        return;
      }
      handle(message);
    });
}
