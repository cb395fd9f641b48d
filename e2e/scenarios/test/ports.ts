import { createServer } from 'node:net';

export const host = '127.0.0.1';

export async function occupyPort() {
  const listener = createServer();
  await new Promise<void>((resolve) => listener.listen(0, host, resolve));
  return { port: (listener.address() as any).port, free: () => new Promise((done) => listener.close(done)) };
}

export async function freePorts(count) {
  const taken = await Promise.all(Array.from({ length: count }, occupyPort));
  await Promise.all(taken.map(({ free }) => free()));
  return taken.map(({ port }) => port);
}
