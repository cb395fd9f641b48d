import { createHash, createHmac } from 'node:crypto';
import {
  gateName,
  gatePath,
  metadataVolumeName,
  renderResourceFile,
  volumePath,
  type Dialect,
} from '@site-recovery/drbd';
import { parseQuantity } from '@site-recovery/kube';
import type { Memory } from './memory';

export interface ResourceFile {
  text: string;
  digest: string;
}

/** Undefined until the peer is placed. */
export function resourceFileFor(
  { intent: { spec, placement }, largeActivityLog = false }: Memory,
  node: { hostname: string; dialect: Dialect; zoneSecret: string },
): ResourceFile | undefined {
  if (!spec.peer) return undefined;
  const name = spec.resourceName;
  const text = renderResourceFile(
    {
      name,
      hostname: node.hostname,
      nodeId: spec.site === 'cluster1' ? 0 : 1,
      local: placement,
      peer: spec.peer,
      // DRBD never compares resource names, so only this keeps a reused port from joining two VMs' disks.
      // The pairing does the same for a copy that a re-seed has replaced.
      sharedSecret: createHmac('sha256', node.zoneSecret)
        .update(spec.pairing ? `${name}/${spec.pairing}` : name)
        .digest('base64url'),
      maxResyncBytesPerSecond:
        spec.maxResyncRate === undefined ? undefined : parseQuantity(spec.maxResyncRate),
      largeActivityLog,
      volumes: spec.volumes.map(({ number, backingClaimName }) => ({
        number,
        minor: placement.minors.find((candidate) => candidate.number === number)?.minor ?? -1,
        disk: gatePath(gateName(name, number)),
        metaDisk: volumePath({
          volumeGroup: spec.storage.volumeGroup,
          name: metadataVolumeName(name, number),
        }),
        thin: backingClaimName === undefined,
      })),
    },
    node.dialect,
  );
  return { text, digest: createHash('sha256').update(text).digest('hex') };
}
