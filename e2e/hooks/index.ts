import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FailoverRequest, findCondition, Hook, type HookResult } from '@site-recovery/api';
import { Job, Pod, type Draft, type Target } from '@site-recovery/kube';
import { CLUSTER_NAMES } from '@site-recovery/sandbox';
import { waitFor, type Estate, type Zone } from '../support';
import { createHook } from '../support/hooks';

/** One group's hooks. Each run adds a line to a file, so runs are counted by what ran and not by what is reported. */
export class Hooks {
  private readonly dir: string;

  constructor(
    private readonly estate: Estate,
    private readonly zone: Zone,
    readonly group: string,
  ) {
    this.dir = join(estate.sandbox.logDir, '..', 'hook-runs', group);
    mkdirSync(this.dir, { recursive: true });
    writeFileSync(join(this.dir, 'runs'), '');
  }

  /** Returns once the manager has seen it. */
  async add(name: string, script: string, spec: Draft<Hook['spec']>) {
    const counted = `echo "$SR_HOOK$SR_BOOT_BATCH" >> '${this.dir}/runs'\n${script}`;
    const hook = await createHook(this.estate, this.zone, name, this.group, counted, spec);
    return this.estate.waitFor('quorum', Hook, hook, 'to be judged', (it) => findCondition(it, 'Ready'));
  }

  /** A script that goes on only once `open` is called. */
  gate(name: string) {
    const file = join(this.dir, name);
    return {
      script: `echo waiting; until [ -e '${file}' ]; do sleep 0.2; done; echo through`,
      open: () => writeFileSync(file, ''),
    };
  }

  get runs() {
    const file = join(this.dir, 'runs');
    return existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
  }

  waitForRun(name: string) {
    return waitFor(
      `the hook ${name} to run`,
      () => Promise.resolve(this.runs),
      (runs) => runs.includes(name),
      {
        timeoutMs: this.estate.timeoutMs,
      },
    );
  }

  async waitForResult(failover: Target, name: string, state: HookResult['state']) {
    const find = ({ status }: FailoverRequest) =>
      status?.hooks?.find((it) => it.name === name && it.state === state);
    return find(
      await this.estate.waitFor('quorum', FailoverRequest, failover, `to have ${name} ${state}`, find),
    )!;
  }

  /** Until no cluster has a Job or a pod of this operation's hooks. */
  waitForNoJobs({ metadata }: { metadata: { uid?: string } }) {
    const labelSelector = `siterecovery.trilio.io/hook-of=${metadata.uid}`;
    const read = async () => {
      const lists = CLUSTER_NAMES.flatMap((cluster) => [
        this.estate.clients[cluster].list(Job, { labelSelector }),
        this.estate.clients[cluster].list(Pod, { labelSelector }),
      ]);
      return (await Promise.all(lists)).flat().map((it) => `${it.kind} ${it.metadata.name}`);
    };
    return waitFor('the Jobs to go', read, (left) => left.length === 0, {
      timeoutMs: this.estate.timeoutMs,
      intervalMs: 500,
    });
  }

  async clear() {
    const { quorum } = this.estate.clients;
    for (const hook of await quorum.list(Hook, { namespace: this.zone.namespace })) {
      if (hook.spec.protectionGroupRef.name === this.group) await quorum.delete(Hook, hook);
    }
    writeFileSync(join(this.dir, 'runs'), '');
  }
}

/** Each result as `name state reason`. */
export function outcomes(status: { hooks?: HookResult[] } | undefined) {
  return status?.hooks?.map(({ name, bootBatch = '', state, reason = '' }) =>
    `${name}${bootBatch} ${state} ${reason}`.trim(),
  );
}
