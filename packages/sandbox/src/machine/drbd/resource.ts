import type { ResourceConfig } from './config';
import { describe, differences, type Described } from './events';
import type { DrbdModule } from './module';
import type { ConnectionState, Role } from './states';
import type { Volume } from './volume';

/** One DRBD resource in one kernel, with its one connection. What it says of the peer is only its belief. */
export class Resource {
  readonly volumes = new Map<number, Volume>();
  role: Role = 'Secondary';
  /** I/O is held for the fence-peer handler. */
  frozen = false;
  /** After a forced demotion, until the last opener has gone. */
  failingIo = false;

  connection: ConnectionState = 'StandAlone';
  /** The other end of the session that this end believes in. */
  peer: Resource | undefined;
  peerRole: Role | 'Unknown' = 'Unknown';
  /** Rises with every connection, so that work begun under an earlier one can tell. */
  session = 0;
  discardMyData = false;
  stopListening: (() => void) | undefined;
  cancelPingTimeout: (() => void) | undefined;
  /** The receiver thread runs the resync handlers one by one, and takes in no write meanwhile. */
  receiver = Promise.resolve();
  /** Nor can it finish closing the connection. */
  receiverInHandler = false;
  /** From the end of a connection until its `disconnected` handler has returned. */
  isClosing = false;
  hasPath = false;

  private published: Described[] = [];
  private readonly waiters = new Set<() => void>();

  constructor(
    readonly module: DrbdModule,
    public config: ResourceConfig,
  ) {}

  get name(): string {
    return this.config.name;
  }

  get allVolumes(): Volume[] {
    return [...this.volumes.values()];
  }

  /** The peer, if a packet sent now would get there. */
  get livePeer(): Resource | undefined {
    const { peer } = this;
    return peer?.peer === this && this.module.reach(this.config, { isConnected: true }) ? peer : undefined;
  }

  get suspendedForData(): boolean {
    return this.config.suspendWithoutData && this.role === 'Primary' && !this.hasGoodData;
  }

  get hasGoodData(): boolean {
    return this.allVolumes.every((volume) => volume.hasGoodData);
  }

  /** Ends a state change: writes it to the metadata, reports it, and tells the peer. */
  commit(): void {
    const peer = this.livePeer;
    if (!peer) {
      this.publish();
      return;
    }
    this.learnFrom(peer);
    peer.learnFrom(this);
  }

  /** Resolves once `condition` holds after a state change, or after `timeoutMs`. */
  until(condition: () => boolean, timeoutMs?: number): Promise<void> {
    return new Promise((resolve) => {
      const finish = (): void => {
        this.waiters.delete(check);
        cancel?.();
        resolve();
      };
      const check = (): void => {
        if (condition()) finish();
      };
      const cancel = timeoutMs === undefined ? undefined : this.module.timers.after(timeoutMs, finish);
      this.waiters.add(check);
      check();
    });
  }

  /** A change that needs the peer's consent hangs on a silent link until it returns or is given up. */
  async peerAnswersOrIsLost(): Promise<void> {
    const settled = (): boolean => !this.peer || this.livePeer !== undefined;
    while (!settled()) await this.until(settled);
  }

  private learnFrom(peer: Resource): void {
    this.peerRole = peer.role;
    for (const volume of this.volumes.values()) {
      volume.peerDisk = peer.volumes.get(volume.config.number)?.disk ?? 'DUnknown';
    }
    this.publish();
  }

  private publish(): void {
    for (const volume of this.volumes.values()) volume.persist();
    const now = this.module.resources.get(this.name) === this ? describe(this) : [];
    for (const event of differences(this.published, now)) this.module.emit(event);
    this.published = now;
    for (const check of [...this.waiters]) check();
  }
}
