import { existsSync, statSync } from 'node:fs';
import { sleep } from '@site-recovery/kube';
import { now } from '../cluster/objects';
import { messageOf } from '../system/errors';
import { runProbes } from './probes';
import { NotStartable, type ContainerSpec, type ContainerStatus, type Started } from './types';

// The kubelet waits from 10 s to 5 min. People and tests kill things here on purpose, so we wait less.
const MAX_BACKOFF_MS = 8000;
const HEALTHY_RUN_MS = 10_000;

export interface ContainerOptions {
  spec: ContainerSpec;
  /** What the API server holds: after a reboot, the container's earlier life. */
  previous: ContainerStatus | undefined;
  restartPolicy: string;
  graceSeconds: number;
  logFile: string;
  /** Aborts when the node loses power. */
  power: AbortSignal;
  launch(): Promise<Started>;
  changed(): void;
}

/** Keeps one container running, as its pod's restart policy says. */
export class Container {
  readonly spec: ContainerSpec;
  readonly logFile: string;
  /** Where in the log file each run begins. */
  readonly logOffsets: number[] = [];
  status: ContainerStatus;
  running: Started | undefined;
  /** Resolves when it first runs. */
  readonly started: Promise<void>;
  private markStarted = (): void => undefined;
  private readonly ending = new AbortController();
  private killAt = Infinity;
  private killTimer: NodeJS.Timeout | undefined;

  constructor(private readonly options: ContainerOptions) {
    const { spec, previous, logFile } = options;
    this.spec = spec;
    this.started = new Promise((resolve) => (this.markStarted = resolve));
    this.logFile = logFile;
    const lost = previous?.state?.running && { exitCode: 255, reason: 'Unknown', finishedAt: now() };
    const terminated = lost ?? previous?.state?.terminated;
    this.status = {
      name: spec.name,
      image: spec.image ?? '',
      imageID: '',
      ready: false,
      restartCount: previous?.restartCount ?? 0,
      state: terminated ? { terminated } : { waiting: { reason: 'ContainerCreating' } },
      lastState: previous?.lastState,
    };
  }

  /** Whether it has exited and will not run again. */
  get finished(): boolean {
    const exitCode = this.status.state?.terminated?.exitCode;
    if (exitCode === undefined) return false;
    const { restartPolicy } = this.options;
    return this.stopped() || restartPolicy === 'Never' || (restartPolicy === 'OnFailure' && exitCode === 0);
  }

  /** Says what holds up its first start. */
  waitFor(message: string): void {
    if (this.status.state?.waiting)
      this.set({ state: { waiting: { reason: 'ContainerCreating', message } } });
  }

  /** Returns when it has finished, or is stopped. */
  async supervise(): Promise<void> {
    for (let failures = 0; !this.finished && !this.stopped(); failures++) {
      if (this.status.state?.terminated) {
        const waiting = { reason: 'CrashLoopBackOff', message: 'back-off restarting failed container' };
        this.set({ lastState: this.status.state, state: { waiting } });
      }
      if (failures > 1) await sleep(Math.min(MAX_BACKOFF_MS, 250 * 2 ** failures), this.ending.signal);
      if (this.stopped()) return;
      const startedAt = performance.now();
      await this.runOnce();
      if (performance.now() - startedAt > HEALTHY_RUN_MS) failures = 0;
    }
  }

  /** Ends it for good: SIGTERM now, and SIGKILL after the grace period. A second call can only hasten that. */
  stop(graceSeconds: number): void {
    this.ending.abort();
    this.terminate(graceSeconds);
  }

  private stopped(): boolean {
    return this.ending.signal.aborted || this.options.power.aborted;
  }

  private terminate(graceSeconds: number): void {
    const { running } = this;
    const killAt = performance.now() + graceSeconds * 1000;
    if (killAt >= this.killAt) return;
    if (this.killTimer === undefined) running?.kill('SIGTERM');
    this.killAt = killAt;
    clearTimeout(this.killTimer);
    this.killTimer = running && setTimeout(() => running.kill('SIGKILL'), graceSeconds * 1000).unref();
  }

  private async runOnce(): Promise<void> {
    const logOffset = existsSync(this.logFile) ? statSync(this.logFile).size : 0;
    const restartCount = this.status.restartCount + (this.status.lastState?.terminated ? 1 : 0);
    const startedAt = now();
    try {
      this.running = await this.options.launch();
    } catch (error) {
      const message = messageOf(error);
      if (error instanceof NotStartable) {
        this.set({ state: { waiting: { reason: error.reason, message } } });
        return;
      }
      const terminated = { exitCode: 128, reason: 'StartError', message, finishedAt: now() };
      this.set({ restartCount, state: { terminated } });
      return;
    }
    this.logOffsets.push(logOffset);
    this.set({ restartCount, started: true, state: { running: { startedAt } } });
    this.markStarted();

    const message = this.running.terminationMessage;
    const exitCode = await this.watch(this.running);
    const reason = exitCode === 0 ? 'Completed' : 'Error';
    const terminated = { exitCode, reason, message, startedAt, finishedAt: now() };
    this.set({ ready: false, started: false, state: { terminated } });
  }

  private async watch(running: Started): Promise<number> {
    const { power, graceSeconds } = this.options;
    const secondsLeft = (this.killAt - performance.now()) / 1000;
    this.killAt = Infinity;
    // It was told to stop while it was starting.
    if (this.ending.signal.aborted) this.terminate(Math.max(0, secondsLeft));

    const probing = new AbortController();
    const stopProbing = (): void => probing.abort();
    if (power.aborted) stopProbing();
    power.addEventListener('abort', stopProbing);
    const listener = {
      readiness: (ready: boolean) => this.set({ ready }),
      unhealthy: () => this.terminate(graceSeconds),
    };
    void runProbes(this.spec, running, listener, probing.signal);

    const exitCode = await running.exited;
    stopProbing();
    power.removeEventListener('abort', stopProbing);
    clearTimeout(this.killTimer);
    this.killTimer = this.running = undefined;
    this.killAt = Infinity;
    return exitCode;
  }

  private set(change: Partial<ContainerStatus>): void {
    this.status = { ...this.status, ...change };
    this.options.changed();
  }
}
