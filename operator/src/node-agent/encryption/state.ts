import { encryptionPolicy } from '@site-recovery/api';
import { TUNNELS_FOLDER, type Host } from '@site-recovery/drbd';
import { z } from 'zod';

const STATE_FILE = `${TUNNELS_FOLDER}/state.json`;

const key = z.object({
  generation: z.int(),
  privateKey: z.base64().length(44),
  createdAt: z.string(),
  /** A zone has asked for a rotation since it was made. */
  expired: z.boolean().optional(),
});
export type Key = z.infer<typeof key>;

const link = z.object({
  local: z.string(),
  peer: z.string(),
  /** One of the peer's DRBD ports, while a replica here is paired with it. */
  port: z.int().optional(),
});
export type Link = z.infer<typeof link>;

const zone = z.object({
  policy: encryptionPolicy,
  links: z.array(link),
  /** Nodes' newer keys that have stopped working, while the older ones in the Secret are tried. */
  setAside: encryptionPolicy.shape.nodes.optional(),
  ports: z.array(z.object({ from: z.int(), to: z.int() })),
});
export type Zone = z.infer<typeof zone>;

/** All that is needed to make the tunnels again after a reboot, with no API server. */
const state = z.object({
  /** Oldest first. */
  keys: z.array(key),
  /** By namespace. */
  zones: z.record(z.string(), zone),
  /** The peers of replicas whose zone has delivered no policy, as one of 0.2.0 has not until it is upgraded. */
  withoutPolicy: z.array(z.object({ peer: z.string(), echoPort: z.int() })).optional(),
  /** By address: the peers that get nothing in the clear, each with the tunnel that it is reached through. */
  enforced: z.record(z.string(), z.object({ via: z.literal([0, 1]).optional() })),
});
export type State = z.infer<typeof state>;

/** A damaged file counts as none: the kernel and the zones' Secrets hold all that is in it. */
export async function loadState(host: Host): Promise<State | undefined> {
  const text = await host.readFile(STATE_FILE);
  try {
    return state.parse(JSON.parse(text ?? ''));
  } catch {
    return undefined;
  }
}

export function saveState(host: Host, next: State): Promise<void> {
  return host.writeFile(STATE_FILE, JSON.stringify(next), { mode: 0o600 });
}
