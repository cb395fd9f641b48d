import { sleep } from '@site-recovery/kube';
import type { ContainerSpec, Started } from './types';

type Probe = NonNullable<ContainerSpec['livenessProbe']>;

/** Until a probe first passes it is tried this often, so that a start costs no whole period. */
const EAGER_PERIOD_MS = 250;

export interface ProbeListener {
  readiness(ready: boolean): void;
  unhealthy(): void;
}

export function portNumber({ ports = [] }: ContainerSpec, port: string | number): number | undefined {
  return typeof port === 'number' ? port : ports.find(({ name }) => name === port)?.containerPort;
}

/** Runs a container's startup, liveness and readiness probes until `signal` aborts. Only `httpGet` can pass. */
export async function runProbes(
  container: ContainerSpec,
  running: Started,
  listener: ProbeListener,
  signal: AbortSignal,
): Promise<void> {
  async function passes({ httpGet, timeoutSeconds = 1 }: Probe): Promise<boolean> {
    const port = httpGet && portNumber(container, httpGet.port);
    if (port === undefined) return false;
    const answered = new AbortController();
    const status = await Promise.race([
      running.probe(port, httpGet?.path ?? '/').catch(() => 0),
      sleep(timeoutSeconds * 1000, answered.signal).then(() => 0),
    ]);
    answered.abort();
    return status >= 200 && status < 400;
  }

  async function untilPassing(probe: Probe, deadline = Infinity): Promise<boolean> {
    while (!signal.aborted && performance.now() < deadline) {
      if (await passes(probe)) return true;
      await sleep(EAGER_PERIOD_MS, signal);
    }
    return false;
  }

  async function untilFailing(probe: Probe): Promise<void> {
    for (let failures = 0; failures < (probe.failureThreshold ?? 3);) {
      await sleep((probe.periodSeconds ?? 10) * 1000, signal);
      if (signal.aborted) return;
      failures = (await passes(probe)) ? 0 : failures + 1;
    }
  }

  const unlessEnded = (report: () => void): void => (signal.aborted ? undefined : report());
  const delay = (probe: Probe): Promise<void> => sleep((probe.initialDelaySeconds ?? 0) * 1000, signal);
  // Nothing would answer the probes of a simulated guest.
  const { startupProbe, livenessProbe, readinessProbe }: Partial<ContainerSpec> = running.ready
    ? {}
    : container;

  if (startupProbe) {
    await delay(startupProbe);
    const allowedMs = (startupProbe.failureThreshold ?? 3) * (startupProbe.periodSeconds ?? 10) * 1000;
    if (!(await untilPassing(startupProbe, performance.now() + allowedMs))) {
      unlessEnded(() => listener.unhealthy());
      return;
    }
  }
  if (livenessProbe) {
    void delay(livenessProbe)
      .then(() => untilFailing(livenessProbe))
      .then(() => unlessEnded(() => listener.unhealthy()));
  }
  if (!readinessProbe) {
    await running.ready;
    unlessEnded(() => listener.readiness(true));
    return;
  }
  await delay(readinessProbe);
  while (await untilPassing(readinessProbe)) {
    unlessEnded(() => listener.readiness(true));
    await untilFailing(readinessProbe);
    unlessEnded(() => listener.readiness(false));
  }
}
