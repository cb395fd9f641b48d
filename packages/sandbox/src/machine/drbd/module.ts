import { directory, type FileSystem } from '../file-system';
import type { IpStack } from '../ip-stack';
import type { Network, Station } from '../network';
import { SystemError } from '../system-error';
import type { Timers } from '../timers';
import { BareResources } from './bare-resources';
import type { ResourceConfig, VolumeConfig } from './config';
import { disconnect, reviewConnection } from './connection';
import { detach } from './disks';
import { connectionKeys, describePeerDevice, type DrbdEvent } from './events';
import { runHelper } from './helper';
import { Resource } from './resource';
import { demote, refuseWhileOpen } from './roles';
import { requestRefusal } from './states';
import { Volume } from './volume';

const DRBD_VERSION = '9.3.3';
const MAX_HELPER_PATH_BYTES = 79;
const ENOENT = 2;

/** The DRBD kernel module of one boot of one machine. */
export class DrbdModule implements Station {
  readonly resources = new Map<string, Resource>();
  readonly ports = new Map<number, Resource | undefined>();
  readonly listeners = new Set<(event: DrbdEvent) => void>();
  private readonly minors = new Map<number, Volume>();
  /** As LINBIT's module loader leaves it. */
  usermodeHelper = 'disabled';
  readonly bareResources = new BareResources(this);

  constructor(
    readonly site: string,
    readonly address: string,
    readonly files: FileSystem,
    readonly timers: Timers,
    private readonly network: Network,
    readonly ip: IpStack,
  ) {
    const version = `version: ${DRBD_VERSION} (api:2/proto:118-124)\nTransports (api:22): tcp (${DRBD_VERSION})\n`;
    files.put('/proc/drbd', { type: 'setting', read: () => version });
    files.put('/sys/module/drbd/version', { type: 'setting', read: () => `${DRBD_VERSION}\n` });
    files.put('/sys/module/drbd_transport_tcp', directory());
    files.put('/sys/module/drbd/parameters/usermode_helper', {
      type: 'setting',
      read: () => `${this.usermodeHelper}\n`,
      write: (value) => {
        if (Buffer.byteLength(value) > MAX_HELPER_PATH_BYTES)
          throw new SystemError('ENOSPC', 'usermode_helper');
        // The kernel keeps a trailing newline, and then finds no program of that name.
        this.usermodeHelper = value;
      },
    });
  }

  volumeAt(minor: number): Volume | undefined {
    return this.minors.get(minor);
  }

  addResource(config: ResourceConfig): Resource {
    const resource = new Resource(this, config);
    this.resources.set(config.name, resource);
    resource.commit();
    return resource;
  }

  addVolume(resource: Resource, config: VolumeConfig): Volume {
    if (this.minors.has(config.minor) || resource.volumes.has(config.number))
      throw requestRefusal('minorExists');
    const volume = new Volume(resource, config);
    this.minors.set(config.minor, volume);
    resource.volumes.set(config.number, volume);
    this.files.put(`/dev/${volume.kernelName}`, { type: 'device', device: volume });
    resource.commit();
    return volume;
  }

  removeVolume(volume: Volume): void {
    detach(volume, { force: false });
    this.minors.delete(volume.config.minor);
    volume.resource.volumes.delete(volume.config.number);
    this.files.remove(`/dev/${volume.kernelName}`);
    volume.resource.commit();
  }

  async takeDown(resource: Resource): Promise<void> {
    await demote(resource, { force: false });
    refuseWhileOpen(resource);
    await disconnect(resource, { force: false });
    await resource.until(() => resource.connection === 'StandAlone');
    if (this.resources.get(resource.name) !== resource) return;
    for (const volume of resource.allVolumes) this.removeVolume(volume);
    this.resources.delete(resource.name);
    resource.commit();
  }

  /** Runs the `usermode_helper` program, and gives its exit code. Undefined when helpers are disabled. */
  async callHelper(resource: Resource, event: string, volume?: Volume): Promise<number | undefined> {
    if (this.usermodeHelper === 'disabled') return undefined;
    const volumeKeys = volume ? ` volume:${volume.config.number} minor:${volume.config.minor}` : '';
    const identity = `helper ${connectionKeys(resource)}${volumeKeys} helper:${event}`;
    this.emit({ action: 'call', identity, groups: [] });
    const environment = { DRBD_MINOR: volume?.config.minor, DRBD_CSTATE: resource.connection };
    const exitCode = await runHelper(this, this.usermodeHelper, event, resource.name, environment);
    const status = exitCode === undefined ? 2 ** 32 - ENOENT : exitCode << 8;
    this.emit({ action: 'response', identity, groups: [`status:${status}`] });
    // A helper that cannot be started counts as one that exited 0.
    return exitCode ?? 0;
  }

  reportProgress(volume: Volume): void {
    const described = describePeerDevice(volume);
    this.emit({ ...described, action: 'change', groups: described.groups.slice(-1) });
  }

  emit(event: DrbdEvent): void {
    for (const listener of this.listeners) listener(event);
  }

  reach({ local, peer }: ResourceConfig, { isConnected = false } = {}): Station | undefined {
    return this.network.replicate(this, local, peer, isConnected);
  }

  listen(resource: Resource): () => void {
    return this.network.listen(this, resource.config.local, resource);
  }

  networkChanged(): void {
    for (const resource of this.resources.values()) reviewConnection(resource);
  }

  /** Says nothing to any peer, and leaves the metadata as it is. */
  losePower(): void {
    this.listeners.clear();
    for (const resource of this.resources.values()) {
      resource.peer = undefined;
      for (const volume of resource.allVolumes) volume.attachment = volume.resync = undefined;
    }
    this.resources.clear();
    this.network.leave(this);
  }
}
