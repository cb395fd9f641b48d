import { connect } from 'node:net';
import type { ProbeExit } from '../common/isolation-probe';

/** A network plugin takes a moment to apply its rules to a new pod, and may be open or shut until then. */
const OPEN_GRACE_MS = 3000;
const SHUT_GRACE_MS = 60_000;
const CONNECT_TIMEOUT_MS = 1000;
const RETRY_MS = 100;
/** One lost packet must not pass for a policy. */
const CONNECTIONS = 3;

type Attempt = (timeoutMs: number) => Promise<boolean>;

/** The peer's kernel completes the handshake, so a busy listener does not look blocked. */
export function connects(host: string, port: number, timeoutMs: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect({ host, port });
    const end = (isConnected: boolean): void => {
      clearTimeout(timer);
      socket.destroy();
      resolve(isConnected);
    };
    // A starved process runs its timers before it looks at its sockets.
    const timer = setTimeout(() => setImmediate(end, false), timeoutMs);
    socket.once('connect', () => end(true)).on('error', () => end(false));
  });
}

/** `forbidden` counts as blocked only if `allowed` answers just before it is tried, and just after. */
export async function probe(targets: {
  allowed: Attempt;
  forbidden: Attempt;
}): Promise<keyof typeof ProbeExit> {
  const deadline = performance.now() + SHUT_GRACE_MS;
  let openSince: number | undefined;
  while (performance.now() < deadline) {
    if (await targets.allowed(CONNECT_TIMEOUT_MS)) {
      const attempts = Array.from({ length: CONNECTIONS }, () => targets.forbidden(CONNECT_TIMEOUT_MS));
      if ((await Promise.all(attempts)).includes(true)) {
        openSince ??= performance.now();
        if (performance.now() - openSince >= OPEN_GRACE_MS) return 'NotBlocked';
      } else if (await targets.allowed(CONNECT_TIMEOUT_MS)) return 'Blocked';
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  return 'NoControl';
}
