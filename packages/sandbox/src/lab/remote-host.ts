import { PassThrough } from 'node:stream';
import type { Host } from '@site-recovery/drbd';
import type { Session } from './session';

/** The Host inside a guest. `session` throws while the machine is off. */
export function remoteHost(session: () => Session): Host {
  return {
    hostname: async () => session().guest.hostname(),
    run: async (...args) => session().guest.run(...args),
    readFile: async (...args) => session().guest.readFile(...args),
    writeFile: async (...args) => session().guest.writeFile(...args),
    writeKernelSetting: async (...args) => session().guest.writeKernelSetting(...args),
    remove: async (...args) => session().guest.remove(...args),
    list: async (...args) => session().guest.list(...args),
    stat: async (...args) => session().guest.stat(...args),
    addresses: async () => session().guest.addresses(),
    dial: async (...args) => session().guest.dial(...args),

    async listen(endpoint, options) {
      const boot = session();
      const handle = boot.newHandle();
      await boot.guest.listen(handle, endpoint, options);
      return { close: async () => (boot.isOver ? undefined : boot.guest.stopListening(handle)) };
    },

    async *follow(program, args, signal) {
      if (signal.aborted) return;
      const boot = session();
      const handle = boot.newHandle();
      const lines = new PassThrough({ objectMode: true });
      const stop = (): void => void boot.guest.stopFollowing(handle).catch(() => undefined);
      signal.addEventListener('abort', stop);
      boot
        .receiving(handle, (line) => lines.write(line), boot.guest.follow(handle, program, args))
        .then(
          () => lines.end(),
          (error: unknown) => (boot.isOver ? lines.end() : lines.destroy(error as Error)),
        );
      try {
        yield* lines as AsyncIterable<string>;
      } finally {
        signal.removeEventListener('abort', stop);
        stop();
      }
    },
  };
}
