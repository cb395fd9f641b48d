import { localHost } from '@site-recovery/drbd/local-host';
import type { Handle, HostCalls } from '../protocol';

/** The product's own Host, with handles in place of what cannot cross the channel. */
export function hostCalls(output: (handle: Handle, line: string) => void): HostCalls {
  const host = localHost();
  const followed = new Map<Handle, AbortController>();
  const listeners = new Map<Handle, { close(): Promise<void> }>();

  return {
    ...host,
    async follow(handle, program, args) {
      const stop = new AbortController();
      followed.set(handle, stop);
      try {
        for await (const line of host.follow(program, args, stop.signal)) output(handle, line);
      } finally {
        followed.delete(handle);
      }
    },
    stopFollowing: (handle) => followed.get(handle)?.abort(),
    async listen(handle, endpoint, options) {
      listeners.set(handle, await host.listen(endpoint, options));
    },
    async stopListening(handle) {
      await listeners.get(handle)?.close();
      listeners.delete(handle);
    },
  };
}
