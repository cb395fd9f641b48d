import { connect, type Socket } from 'node:net';
import type { Endpoint } from '@site-recovery/drbd';
import type { BirpcReturn } from 'birpc';
import { openChannel } from './channel';
import { ForwardedSockets } from './forwarded-sockets';
import { PodVolumes } from './pod-volumes';
import type { ForwardCalls, GuestCalls, Handle, LabCalls } from './protocol';
import type { Qemu } from './qemu';

/** The lab's end of the channel to one guest, from its boot until it loses power. Then every call rejects. */
export class Session {
  readonly guest: BirpcReturn<GuestCalls, object>;
  /** Resolves once the guest takes calls. */
  readonly ready: Promise<void>;
  readonly volumes: PodVolumes;
  private readonly receivers = new Map<Handle, (text: string) => void>();
  private readonly forwards = new Map<string, Promise<void>>();
  private readonly sockets = new ForwardedSockets();
  private readonly guestsEnd: ForwardCalls = {
    forwardData: (...args) => void this.guest.forwardData.asEvent(...args),
    forwardClosed: (...args) => void this.guest.forwardClosed.asEvent(...args),
  };
  private handles = 0;

  constructor(
    name: string,
    readonly qemu: Qemu,
    volumeFile: (csiHandle: string) => string,
  ) {
    this.volumes = new PodVolumes(this, volumeFile);
    let ready = (): void => undefined;
    this.ready = new Promise((resolve) => (ready = resolve));
    const calls: LabCalls = {
      ...this.sockets.calls,
      ready,
      attach: (csiHandle) => this.volumes.attach(csiHandle),
      detach: (csiHandle) => this.volumes.detach(csiHandle),
      output: (handle, text) => this.receivers.get(handle)?.(text),
      forwardOpened: (connection, endpoint) => this.connect(connection, endpoint),
    };
    this.guest = openChannel<GuestCalls>(calls, qemu.channel, qemu.channel);
    void qemu.exited.then(() => {
      this.sockets.destroyAll();
      this.guest.$close(new Error(`${name} lost power.`));
    });
  }

  get isOver(): boolean {
    return this.guest.$closed;
  }

  newHandle(): Handle {
    return ++this.handles;
  }

  /** Hands `receive` what the guest sends under `handle`, for as long as `call` lasts. */
  async receiving<T>(handle: Handle, receive: (text: string) => void, call: Promise<T>): Promise<T> {
    this.receivers.set(handle, receive);
    return call.finally(() => this.receivers.delete(handle));
  }

  /** Lets the guest reach one loopback endpoint of this computer. It has no other way out. */
  forward(endpoint: Endpoint): Promise<void> {
    const opened = this.forwards.get(keyOf(endpoint)) ?? this.guest.forward(endpoint);
    this.forwards.set(keyOf(endpoint), opened);
    return opened;
  }

  /** Joins a connection to one of the guest's ports. */
  forwardInto(socket: Socket, port: number): void {
    // The guest numbers its own connections upwards.
    const connection = -this.newHandle();
    void this.guest.forwardInto.asEvent(connection, port);
    this.sockets.add(connection, socket, this.guestsEnd);
  }

  private connect(connection: Handle, endpoint: Endpoint): void {
    if (this.isOver || !this.forwards.has(keyOf(endpoint))) return;
    this.sockets.add(connection, connect(endpoint.port, endpoint.address), this.guestsEnd);
  }
}

function keyOf({ address, port }: Endpoint): string {
  return `${address}:${port}`;
}
