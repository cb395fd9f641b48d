import { join } from 'node:path';
import { fitName, sleep, type Pod } from '@site-recovery/kube';
import { isFinished, type Loops } from '../cluster/loops';
import { condition, holds, now, stamped } from '../cluster/objects';
import { messageOf } from '../system/errors';
import { freePort, type Endpoint } from '../system/net';
import { Container } from './container';
import type { PodPlace } from './environment';
import { PodClaims, type Attachments } from './pod-claims';
import { PodFiles } from './pod-files';
import { portNumber } from './probes';
import type { Runtime } from './runtime';
import type { ContainerSpec, Worker } from './types';

export interface PodContext {
  loops: Loops;
  runtime: Runtime;
  attachments: Attachments;
  podsDir: string;
  logDir: string;
  nextAddress: () => string;
}

const MAX_RETRY_MS = 2000;

/** One pod's life on its node: volumes, then containers, then the reverse. */
export class PodRunner {
  readonly containers: Container[];
  readonly initContainers: Container[];
  readonly files: PodFiles;
  /** True once its containers have ended and its volumes are released. */
  released = false;
  private readonly place: PodPlace;
  private readonly claims: PodClaims;
  private stopping = false;
  private alarm = new AbortController();

  constructor(
    readonly pod: Pod,
    worker: Worker,
    private readonly context: PodContext,
    private readonly changed: () => void,
  ) {
    const { loops, runtime } = context;
    const { metadata, spec, status } = pod;
    const podIp = status?.podIP ?? (spec?.hostNetwork ? worker.address : context.nextAddress());
    const identity = { pod, podIp, hostIp: worker.address };
    const filesDir = join(context.podsDir, metadata.uid ?? '');
    this.files = new PodFiles(loops, identity, filesDir);
    this.place = { ...identity, folders: this.files.folders, movedPorts: new Map() };
    this.claims = new PodClaims(loops, pod, worker, context.attachments);

    const statuses = [...(status?.initContainerStatuses ?? []), ...(status?.containerStatuses ?? [])];
    const create = (container: ContainerSpec, restartPolicy: string): Container => {
      const logName = [metadata.namespace, fitName(metadata.name, '', 100), container.name].join('_');
      const logFile = join(context.logDir, `${logName}.log`);
      const { place } = this;
      return new Container({
        spec: container,
        previous: statuses.find(({ name }) => name === container.name),
        restartPolicy,
        graceSeconds: spec?.terminationGracePeriodSeconds ?? 30,
        logFile,
        power: loops.signal,
        launch: () => {
          const claims = this.claims.published;
          return runtime.launch({ container, place, worker, claims, filesDir, logFile });
        },
        changed,
      });
    };
    const policy = spec?.restartPolicy ?? 'Always';
    this.containers = (spec?.containers ?? []).map((container) => create(container, policy));
    this.initContainers = (spec?.initContainers ?? []).map((container) =>
      create(container, container.restartPolicy ?? (policy === 'Never' ? policy : 'OnFailure')),
    );
  }

  get ready(): boolean {
    return !this.stopping && this.containers.every(({ status }) => status.ready);
  }

  async run(): Promise<void> {
    const over = isFinished(this.pod) || this.containers.every(({ finished }) => finished);
    const prepare = async (): Promise<void> => {
      await this.movePorts();
      await this.files.refresh();
      await this.claims.publish();
    };
    if (!over && (await this.persist(prepare, () => this.stopping))) {
      const refreshing = this.keepFilesCurrent();
      await this.runContainers();
      this.stop(0);
      await refreshing;
    }
    if (!(await this.persist(() => this.claims.unpublish()))) return;
    this.files.remove();
    this.released = true;
    this.changed();
  }

  stop(graceSeconds: number): void {
    this.stopping = true;
    // A sidecar outlives the containers that it serves.
    const stopsNow = [...this.initContainers.filter(({ spec }) => !spec.restartPolicy), ...this.containers];
    for (const container of stopsNow) container.stop(graceSeconds);
    this.wake();
  }

  /** Something that the pod may be waiting for has changed. */
  wake(): void {
    this.alarm.abort();
  }

  declaredPort(port: string | number): number | undefined {
    return this.containers.map(({ spec }) => portNumber(spec, port)).find(Boolean);
  }

  /** Where one of its ports, given by name or number, really listens. */
  endpoint(port: string | number): Endpoint | undefined {
    const declared = this.declaredPort(port);
    if (declared === undefined) return undefined;
    return { host: this.place.podIp, port: this.place.movedPorts.get(declared) ?? declared };
  }

  status(previous: Pod['status'] = {}): NonNullable<Pod['status']> {
    const { podIp, hostIp } = this.place;
    const containerStatuses = this.containers.map(({ status }) => status);
    const containersReady = containerStatuses.every((status) => status.ready);
    const gates = this.pod.spec?.readinessGates ?? [];
    const gatesOpen = gates.every(({ conditionType }) => holds({ status: previous }, conditionType));
    const conditions = [
      condition('Initialized', true),
      condition(
        'Ready',
        containersReady && gatesOpen,
        containersReady ? 'ReadinessGatesNotReady' : 'ContainersNotReady',
      ),
      condition('ContainersReady', containersReady, 'ContainersNotReady'),
      condition('PodScheduled', true),
    ];
    const others = (previous.conditions ?? []).filter(
      ({ type }) => !conditions.some((own) => own.type === type),
    );
    return {
      ...previous,
      phase: isFinished(this.pod) ? previous.phase : this.phase(),
      conditions: [...others, ...stamped(conditions, previous.conditions)],
      hostIP: hostIp,
      hostIPs: [{ ip: hostIp }],
      podIP: podIp,
      podIPs: [{ ip: podIp }],
      startTime: previous.startTime ?? now(),
      containerStatuses,
      ...(this.initContainers.length > 0 && {
        initContainerStatuses: this.initContainers.map(({ status }) => status),
      }),
    };
  }

  /** Each init container in turn: a sidecar until it has started, and any other until it has succeeded. */
  private async runContainers(): Promise<void> {
    const supervised: Promise<void>[] = [];
    let initialized = true;
    for (const container of this.initContainers) {
      const ended = container.supervise();
      supervised.push(ended);
      await (container.spec.restartPolicy ? Promise.race([container.started, ended]) : ended);
      initialized =
        Boolean(container.spec.restartPolicy) || container.status.state?.terminated?.exitCode === 0;
      if (!initialized) break;
    }
    if (initialized) await Promise.all(this.containers.map((container) => container.supervise()));
    for (const container of this.initContainers) container.stop(0);
    await Promise.all(supervised);
  }

  // As in the kubelet, a pod is over when its containers are, which is before its volumes are released.
  private phase(): string {
    const statuses = this.containers.map(({ status }) => status);
    if (this.released || this.containers.every(({ finished }) => finished)) {
      return statuses.every(({ state }) => state?.terminated?.exitCode === 0) ? 'Succeeded' : 'Failed';
    }
    return statuses.some(({ state, lastState }) => state?.waiting && !lastState?.terminated)
      ? 'Pending'
      : 'Running';
  }

  /** A program that listens on every address of this computer takes that port from every pod too. */
  private async movePorts(): Promise<void> {
    const { podIp, movedPorts } = this.place;
    if (this.pod.spec?.hostNetwork) return;
    for (const { containerPort } of this.containers.flatMap(({ spec }) => spec.ports ?? [])) {
      const port = await freePort({ host: podIp, port: containerPort });
      if (port !== containerPort) movedPorts.set(containerPort, port);
    }
  }

  private async keepFilesCurrent(): Promise<void> {
    const stopping = (): boolean => this.stopping;
    do await this.pause(this.files.msUntilRenewal);
    while (await this.persist(() => this.files.refresh(), stopping));
  }

  /** Tries a step until it works. False if the power failed or `givenUp` came true first. */
  private async persist(step: () => Promise<void>, givenUp = (): boolean => false): Promise<boolean> {
    for (let waitMs = 250; !this.context.loops.signal.aborted && !givenUp(); waitMs *= 2) {
      try {
        await step();
        return true;
      } catch (error) {
        for (const container of this.containers) container.waitFor(messageOf(error));
        await this.pause(Math.min(waitMs, MAX_RETRY_MS));
      }
    }
    return false;
  }

  private async pause(ms: number): Promise<void> {
    await sleep(ms, this.alarm.signal);
    this.alarm = new AbortController();
  }
}
