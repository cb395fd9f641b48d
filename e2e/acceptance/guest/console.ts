// The guest's own account of its writes, read from the log of its serial console. See counter.s for the lines.
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { VirtualMachineInstance, vmKey, type VmRef } from '@site-recovery/api';
import { Pod, sleep } from '@site-recovery/kube';
import { Hopeless, waitFor } from '@site-recovery/sandbox';
import type { Clusters, Site } from '../clusters';

/** The highest number that one boot has printed after each word. */
export type Boot = { tpm?: number; found?: number; ack?: number; error?: number };

export function readLine(boot: Boot, line: string) {
  const [, word, number] = /^(tpm|found|ack|error) ([0-9a-f]{8})$/.exec(line.trim()) ?? [];
  if (word) boot[word as keyof Boot] = Math.max(boot[word as keyof Boot] ?? 0, parseInt(number!, 16));
}

/** Throws unless `later` booted with all that `earlier` has been promised. An `earlier` that writes on fails too. */
export function checkSuccession(earlier: Boot, later: Boot) {
  const lost = (earlier.ack ?? earlier.found!) - later.found!;
  if (lost > 0)
    throw new Error(`${lost} acknowledged writes are lost: the guest found only the first ${later.found}.`);
  if (earlier.tpm && !(later.tpm! > earlier.tpm)) {
    throw new Error(`The TPM lost its state: it has counted ${later.tpm ?? 0} boots, after ${earlier.tpm}.`);
  }
}

/** Follows one VM from boot to boot, at whichever site. */
export class GuestConsole {
  readonly boots: Boot[] = [];
  private readonly instances = new Set<string | undefined>();
  private readonly stopped = new AbortController();

  constructor(
    private readonly clusters: Clusters,
    private readonly vm: VmRef,
  ) {}

  get latest() {
    return this.boots.at(-1)!;
  }

  /** Waits until a new instance at this site is writing, and checks every boot so far against the one before. */
  async nextBoot(site: Site) {
    const { metadata } = await this.clusters.waitFor<VirtualMachineInstance>(
      site,
      VirtualMachineInstance,
      this.vm,
      'to run anew',
      ({ metadata, status }) => status?.phase === 'Running' && !this.instances.has(metadata.uid),
    );
    this.instances.add(metadata.uid);
    this.boots.push({});
    void this.follow(site, metadata.uid!, this.latest);
    await this.waitForWrites();
    this.check();
    return this.latest;
  }

  check() {
    this.boots.slice(1).forEach((later, index) => checkSuccession(this.boots[index]!, later));
  }

  /** Waits until the present boot has had a few more writes acknowledged. */
  async waitForWrites() {
    const { ack: before = 0 } = this.latest;
    const hasWritten = ({ found, ack = 0, error }: Boot) => {
      if (error !== undefined) throw new Hopeless(`The guest’s disk failed at sector ${error + 1}.`);
      return found !== undefined && ack >= Math.max(before, found) + 3;
    };
    await waitFor(`${vmKey(this.vm)} to write`, () => this.latest, hasWritten, this.clusters.wait);
  }

  stop() {
    this.stopped.abort();
  }

  /** Until the pod has gone, since a log's stream can break at any time. */
  private async follow(site: Site, instanceUid: string, boot: Boot) {
    const { signal } = this.stopped;
    const launchers = {
      namespace: this.vm.namespace,
      labelSelector: `kubevirt.io/created-by=${instanceUid}`,
    };
    while (!signal.aborted) {
      const text = new PassThrough();
      // The library passes on no error of the response, and leaves `text` open after one.
      text.on('pipe', (response) => response.on('error', () => text.end()));
      try {
        const [pod] = await this.clusters.clients[site].list(Pod, launchers);
        if (!pod) return;
        const container = [this.vm.namespace, pod.metadata.name, 'guest-console-log'] as const;
        const request = await this.clusters.logs[site].log(...container, text, { follow: true });
        for await (const line of createInterface({ input: text, signal })) readLine(boot, line);
        request.abort();
      } catch (error) {
        // It shows in the message of a wait that times out.
        Object.assign(boot, { lastLogError: String(error) });
      }
      await sleep(1000, signal);
    }
  }
}
