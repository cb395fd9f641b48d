import { basename } from 'node:path';
import { keyOf, matchesLabelSelector, Outcome, Pod, type Service } from '@site-recovery/kube';
import { holds } from '../cluster/objects';
import type { Endpoint } from '../system/net';
import type { Container } from './container';
import { PodRunner, type PodContext } from './pod-runner';
import { Runtime, type RuntimeOptions } from './runtime';
import type { Worker } from './types';

export interface KubeletOptions extends RuntimeOptions, Omit<PodContext, 'runtime' | 'attachments'> {
  workers: Worker[];
}

/** The kubelets of all of one cluster's nodes, from power-on to power-off. */
export class Kubelet {
  private readonly context: PodContext;
  /** By pod uid. A runner outlives a pod that is force-deleted. */
  private readonly runners = new Map<string | undefined, PodRunner>();
  private readonly reported = new WeakMap<PodRunner, string>();
  private readonly enqueue: (key: string) => void;

  constructor(private readonly options: KubeletOptions) {
    const { loops } = options;
    this.context = { ...options, runtime: new Runtime(loops, options), attachments: new Map() };
    const controller = loops
      .controller({ name: 'kubelet', kind: Pod.kind, reconcile: (key) => this.reconcile(key) })
      .watch(loops.pods);
    this.enqueue = (key) => controller.enqueue(key);

    loops.pods.onChange((previous, current) => {
      const uid = previous?.metadata.uid;
      if (!previous || uid === current?.metadata.uid) return;
      this.runners.get(uid)?.stop(0);
      if (this.runners.get(uid)?.released) this.runners.delete(uid);
    });
    for (const informer of [loops.secrets, loops.configMaps]) {
      informer.onChange((_previous, current) => {
        for (const runner of this.runners.values()) {
          if (current && runner.files.mounts(keyOf(current))) runner.wake();
        }
      });
    }
  }

  async powerOff(): Promise<void> {
    for (const runner of this.runners.values()) runner.wake();
    await this.context.runtime.powerOff();
  }

  container(podKey: string, name: string): Container | undefined {
    const runner = this.runners.get(this.options.loops.pods.get(podKey)?.metadata.uid);
    return runner && [...runner.initContainers, ...runner.containers].find(({ spec }) => spec.name === name);
  }

  /** The containers known by this component label, program or pod name. `site-recovery-` may be left out. */
  containersNamed(wanted: string): Container[] {
    const short = (name = ''): string => name.replace(/^site-recovery-/, '');
    return [...this.runners.values()].flatMap(({ pod: { metadata }, containers }) =>
      containers.filter(({ spec }) =>
        [metadata.name, metadata.labels?.['app.kubernetes.io/component'], basename(spec.command?.[0] ?? '')]
          .map(short)
          .includes(short(wanted)),
      ),
    );
  }

  /** One ready pod behind a Service's port, chosen at random as kube-proxy does, for a caller outside the pod network. */
  endpointOf({ metadata, spec }: Service, port: number): Endpoint | undefined {
    const targetPort = spec?.ports?.find((candidate) => candidate.port === port)?.targetPort;
    const ready = [...this.runners.values()].filter(
      ({ pod, ready }) =>
        ready &&
        spec?.selector &&
        pod.metadata.namespace === metadata.namespace &&
        matchesLabelSelector({ matchLabels: spec.selector }, pod.metadata.labels),
    );
    const runner = ready[Math.floor(Math.random() * ready.length)];
    const declared = targetPort && runner?.declaredPort(targetPort);
    return declared && this.options.network.allows(undefined, runner?.pod, declared)
      ? runner?.endpoint(declared)
      : undefined;
  }

  private async reconcile(key: string): Promise<Outcome> {
    const { client, pods } = this.options.loops;
    const pod = pods.get(key);
    const worker = this.options.workers.find(({ name }) => name === pod?.spec?.nodeName);
    if (!pod || !worker) return Outcome.done;

    const { uid, deletionTimestamp, deletionGracePeriodSeconds = 0, finalizers = [] } = pod.metadata;
    const runner = this.runners.get(uid) ?? this.admit(pod, worker);
    if (deletionTimestamp) runner.stop(deletionGracePeriodSeconds);

    const { released } = runner;
    const status = runner.status(pod.status);
    const fingerprint = JSON.stringify([
      status.phase,
      status.containerStatuses,
      status.initContainerStatuses,
      holds({ status }, 'Ready'),
    ]);
    if (fingerprint !== this.reported.get(runner)) {
      await client.patchStatus(Pod, pod, status, { compareAndSet: true });
      this.reported.set(runner, fingerprint);
    }
    // An API server sets the grace period to 0 and then removes the pod. If it dies in between, it must be asked again.
    const awaitsFinalizers = deletionGracePeriodSeconds === 0 && finalizers.length > 0;
    if (released && deletionTimestamp && !awaitsFinalizers) {
      await client.delete(Pod, pod, { gracePeriodSeconds: 0 });
    }
    return Outcome.done;
  }

  private admit(pod: Pod, worker: Worker): PodRunner {
    const { pods, log } = this.options.loops;
    const { uid, deletionTimestamp } = pod.metadata;
    const runner = new PodRunner(pod, worker, this.context, () => this.enqueue(keyOf(pod)));
    this.runners.set(uid, runner);
    if (deletionTimestamp) runner.stop(0);
    runner.run().then(
      () => pods.get(pod)?.metadata.uid === uid || this.runners.delete(uid),
      (err: unknown) => log.error({ err, pod: keyOf(pod) }, 'The kubelet lost track of a pod'),
    );
    return runner;
  }
}
