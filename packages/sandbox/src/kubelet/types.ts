import type { Pod } from '@site-recovery/kube';
import type { Machine, RunningContainer, RunningGuest } from '../hardware';

type PodSpec = NonNullable<Pod['spec']>;
export type ContainerSpec = PodSpec['containers'][number];
export type VolumeSpec = NonNullable<PodSpec['volumes']>[number];
export type ContainerStatus = NonNullable<NonNullable<Pod['status']>['containerStatuses']>[number];

/** One node. The quorum cluster's have no machine, and so no disks and no guests. */
export interface Worker {
  name: string;
  address: string;
  machine?: Machine;
  /** `worker`, if omitted. */
  role?: string;
}

export interface Started extends RunningContainer {
  /** A simulated container says itself when it is ready; a real one is probed. */
  ready?: Promise<void>;
  /** A launcher's: what its guest's serial console shows now. */
  console?: RunningGuest['console'];
  /** For its status, once it has exited. */
  terminationMessage?: string;
}

/** The container cannot be created yet, and waits with this reason. */
export class NotStartable extends Error {
  constructor(
    readonly reason: 'ErrImagePull' | 'CreateContainerConfigError',
    message: string,
  ) {
    super(message);
  }
}
