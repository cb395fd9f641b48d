import { sleep, type Pod } from '@site-recovery/kube';
import type { Machine, PodVolume } from '../hardware';
import { guestBehaviour } from '../kubevirt/behaviour';
import { COMPUTE_CONTAINER, STATE_VOLUME, VM_NAME_ANNOTATION } from '../kubevirt/launcher-pod';
import type { ContainerSpec, Started } from './types';

const KILLED = 137;
const never = new Promise<never>(() => undefined);
const noListener = (): Promise<number> => Promise.reject(new Error('connection refused'));

/** A container that only waits, so that its pod holds its volumes. */
export function startIdle(): Started {
  let exit: (code: number) => void;
  return {
    exited: new Promise((resolve) => (exit = resolve)),
    probe: noListener,
    kill(signal) {
      if (signal === 'SIGTERM') exit(0);
      if (signal === 'SIGKILL') exit(KILLED);
    },
  };
}

/** Whether it is one of KubeVirt's containers that run no guest: a log, a hook, a container disk, a hotplug. */
export function isKubeVirtHelper({ metadata }: Pod, { name }: ContainerSpec): boolean {
  const role = metadata.labels?.['kubevirt.io'];
  return role === 'hotplug-disk' || (role === 'virt-launcher' && name !== COMPUTE_CONTAINER);
}

/** Whatever its image, it does nothing: at once as an init container, and otherwise until it is stopped. */
export function startHelper({ spec }: Pod, container: ContainerSpec): Started {
  const helper = startIdle();
  if (spec?.initContainers?.includes(container) && !container.restartPolicy) helper.kill('SIGTERM');
  return helper;
}

/** KubeVirt's virt-launcher: a guest on the pod's disks. SIGTERM is its power button, unheard after SIGSTOP. */
export async function startLauncher(
  pod: Pod,
  machine: Machine,
  published: ReadonlyMap<string, PodVolume>,
  power: AbortSignal,
): Promise<Started> {
  const { namespace = '', annotations } = pod.metadata;
  const { bootSeconds, stopSeconds, neverReady, refuseToStop } = guestBehaviour(annotations);
  const stateClaim = pod.spec?.volumes?.find(({ name }) => name === STATE_VOLUME)?.persistentVolumeClaim;
  const state = stateClaim && published.get(`${namespace}/${stateClaim.claimName}`);
  const disks = [...published.values()].filter((volume) => volume !== state);
  const vm = `${namespace}/${annotations?.[VM_NAME_ANNOTATION] ?? ''}`;
  const guest = await machine.startGuest(vm, disks, state);

  let paused = false;
  let end: (code: number) => void;
  const exited = new Promise<number>((resolve) => (end = resolve)).then(async (code) => {
    if (!power.aborted) await guest.stop();
    return code;
  });
  return {
    exited: exited.catch(() => 1),
    ready: neverReady ? never : sleep(bootSeconds * 1000, power),
    console: guest.console,
    probe: noListener,
    kill(signal) {
      if (signal === 'SIGSTOP' || signal === 'SIGCONT') paused = signal === 'SIGSTOP';
      if (signal === 'SIGTERM' && !refuseToStop && !paused)
        void sleep(stopSeconds * 1000, power).then(() => end(0));
      if (signal === 'SIGKILL') end(KILLED);
    },
  };
}
