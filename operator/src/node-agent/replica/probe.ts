import type { Endpoint, Host } from '@site-recovery/drbd';
import { errorMessage } from '@site-recovery/kube';

const DIAL_TIMEOUT_MS = 2_000;

export interface ProbeResult {
  peerReachable?: boolean;
  problem?: string;
}

const show = ({ address, port }: Endpoint): string =>
  address.includes(':') ? `[${address}]:${port}` : `${address}:${port}`;

/** Proves, before a VM is touched, that each site can reach the port that DRBD will use at the other. */
export class Probe {
  private listener?: { at: string; close(): Promise<void> };
  private reached?: string;

  constructor(
    private readonly host: Host,
    private readonly tunnelProblem: () => string | undefined,
  ) {}

  async run(local: Endpoint, peer: Endpoint | undefined): Promise<ProbeResult> {
    if (!peer) return {};
    try {
      await this.listen({ address: local.address, port: local.port });
    } catch (error) {
      const problem = `This node cannot listen on ${show(local)} (${errorMessage(error)}). Free the port, or change the zone’s portRange.`;
      return { peerReachable: false, problem };
    }
    if (this.reached === show(peer)) return { peerReachable: true };
    // A connection is made of small packets, and would be made in the clear while the tunnel is not in use.
    const unproved = this.tunnelProblem();
    if (unproved) return { peerReachable: false, problem: unproved };
    try {
      await this.host.dial(peer, { timeoutMs: DIAL_TIMEOUT_MS });
      this.reached = show(peer);
      return { peerReachable: true };
    } catch (error) {
      const problem = `This node cannot reach the other site at ${show(peer)} (${errorMessage(error)}). Open UDP ports 9782 and 9783 between the sites, or the zone’s portRange if it is not encrypted.`;
      return { peerReachable: false, problem };
    }
  }

  /** DRBD needs the port. */
  async close(): Promise<void> {
    await this.listener?.close();
    this.listener = undefined;
  }

  private async listen(local: Endpoint): Promise<void> {
    if (this.listener?.at === show(local)) return;
    await this.close();
    const server = await this.host.listen(local);
    this.listener = { at: show(local), close: () => server.close() };
  }
}
