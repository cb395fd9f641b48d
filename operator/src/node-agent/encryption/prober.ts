import {
  CLEAR_TEST_PORT,
  tunnelPort,
  tunnelTestPort,
  type Endpoint,
  type Host,
  type Slot,
} from '@site-recovery/drbd';
import { backoffMs, errorMessage, sleep } from '@site-recovery/kube';
import type { Verdict } from './paths';
import type { Link } from './state';

const DIAL = { timeoutMs: 3_000 };
/** Several packets of the largest size. */
const ECHO_BYTES = 32 * 1024;
const RETRY = { baseMs: 100, maxMs: 5_000 };
const RETEST_MS = 30_000;
/** A peer learns a key a moment after this node does, and WireGuard repeats a handshake only after 5 s. */
const FAILED_AFTER_MS = 7_000;

export interface Test extends Link {
  way: Slot | 'clear';
  /** Replication's own ports that must echo too, since a firewall may treat them differently. */
  echoPorts: number[];
}

type Result = NonNullable<Verdict> | 'Refused';

const isRefusal = (error: unknown): boolean => errorMessage(error).includes('ECONNREFUSED');

/** Tests paths with real connections, and answers the tests of peers. */
export class Prober {
  private readonly tests = new Map<string, { verdict: Verdict; stop: AbortController }>();
  private readonly listeners = new Map<string, { close(): Promise<void> }>();

  constructor(
    private readonly host: Host,
    private readonly onVerdict: () => void,
  ) {}

  verdict(id: string): Verdict {
    return this.tests.get(id)?.verdict;
  }

  /** Keeps running these tests, and no others. A verdict lasts as long as its id. */
  test(wanted: Map<string, Test>): void {
    for (const [id, { stop }] of this.tests) {
      if (wanted.has(id)) continue;
      stop.abort();
      this.tests.delete(id);
    }
    for (const [id, test] of wanted) if (!this.tests.has(id)) void this.repeat(id, test);
  }

  /** Listens at these addresses, for these tunnels and on these ports. Returns why it cannot for a tunnel. */
  async answer(addresses: string[], slots: Slot[], echoPorts: number[] = []): Promise<string | undefined> {
    const ports = [...slots.map(tunnelPort), ...echoPorts];
    const endpoints = addresses.flatMap((address) => ports.map((port) => ({ address, port })));
    const wanted = new Map(endpoints.map((endpoint) => [`${endpoint.address} ${endpoint.port}`, endpoint]));
    for (const [id, listener] of this.listeners) {
      if (wanted.has(id)) continue;
      this.listeners.delete(id);
      await listener.close();
    }
    let failure: string | undefined;
    for (const [id, endpoint] of wanted) {
      if (this.listeners.has(id)) continue;
      try {
        this.listeners.set(id, await this.host.listen(endpoint, { echo: true }));
      } catch (error) {
        // The peer that waits for such a port reports it.
        if (echoPorts.includes(endpoint.port)) continue;
        // An address that the node has lost is the DRBDNode's Ready condition's to report.
        if (!errorMessage(error).includes('EADDRNOTAVAIL')) failure = errorMessage(error);
      }
    }
    return failure;
  }

  private async repeat(id: string, test: Test): Promise<void> {
    const entry = { verdict: undefined as Verdict, stop: new AbortController() };
    const { signal } = entry.stop;
    this.tests.set(id, entry);
    let failing: { since: number; times: number } | undefined;
    while (!signal.aborted) {
      const startedAt = performance.now();
      const result = await this.run(test);
      // A refusal has come back through the tunnel, from a node whose agent is restarting.
      const works = result === 'Works' || (result === 'Refused' && entry.verdict === 'Works');
      failing = works ? undefined : { since: failing?.since ?? startedAt, times: (failing?.times ?? 0) + 1 };
      const failure = result === 'Refused' ? 'NoAnswer' : result;
      const verdict = works ? 'Works' : failure;
      const isSure = !failing || performance.now() - failing.since >= FAILED_AFTER_MS;
      if (isSure && verdict !== entry.verdict) {
        entry.verdict = verdict;
        this.onVerdict();
      }
      await sleep(failing ? backoffMs(RETRY, failing.times) : RETEST_MS, signal);
    }
  }

  private async run({ local, peer, way, echoPorts }: Test): Promise<Result> {
    if (way !== 'clear') {
      const endpoint = { address: peer, port: tunnelPort(way) };
      try {
        await this.host.dial(endpoint, DIAL);
      } catch (error) {
        return isRefusal(error) ? 'Refused' : 'NoAnswer';
      }
      if (!(await this.echoes(endpoint))) return 'LargePacketsLost';
    }
    // Only an echo counts here: a firewall can refuse a connection just as the peer would.
    const from = { address: local, port: way === 'clear' ? CLEAR_TEST_PORT : tunnelTestPort(way) };
    for (const port of echoPorts)
      if (!(await this.echoes({ address: peer, port }, from))) return 'PortRangeClosed';
    return 'Works';
  }

  private echoes(endpoint: Endpoint, from?: Endpoint): Promise<boolean> {
    return this.host.dial(endpoint, { ...DIAL, echoBytes: ECHO_BYTES, from }).then(
      () => true,
      () => false,
    );
  }
}
