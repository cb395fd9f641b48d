import type { Endpoint } from '@site-recovery/drbd';

export interface VolumeConfig {
  number: number;
  minor: number;
  backingPath: string;
  metadataPath: string;
  /** The `size` option; 0 takes all there is. */
  sizeBytes: number;
  resyncBytesPerSecond: number;
  /** Whether a resync sends unallocated blocks as discards (`rs-discard-granularity`). */
  thinResync: boolean;
}

/** One host's view of a resource file: what `drbdadm` hands to the kernel. */
export interface ResourceConfig {
  name: string;
  nodeId: number;
  local: Endpoint;
  peer: Endpoint & { name: string; nodeId: number };
  volumes: VolumeConfig[];

  autoPromote: boolean;
  /** How long each step of a promotion waits for a Consistent disk to become UpToDate. */
  promoteWaitMs: number;
  suspendWithoutData: boolean;
  demoteWhenOutdated: boolean;

  fencing: 'dont-care' | 'resource-only' | 'resource-and-stonith';
  /** The algorithm and the secret; empty without authentication. */
  authentication: string;
  /** Empty without `verify-alg`. Two ends that differ in it refuse to connect. */
  verifyAlgorithm: string;
  pingIntervalMs: number;
  pingTimeoutMs: number;
  /** How long a peer that still answers pings may sit on a write (`ko-count` times `timeout`); 0 is for ever. */
  writeTimeoutMs: number;
}
