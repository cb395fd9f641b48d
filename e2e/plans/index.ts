import { FailoverRequest, PARENT_LABEL, PlanRun, TestFailover, type PlanRunStatus } from '@site-recovery/api';
import type { Draft } from '@site-recovery/kube';
import { expect } from 'vitest';
import { Drills } from '../drills';
import type { Estate, Zone } from '../support';

export const statesOf = ({ groups = [] }: PlanRunStatus) =>
  Object.fromEntries(groups.map(({ name, state }) => [name, state]));

/** No group's VM started before those of its dependencies were ready. */
export function expectStartedInOrder({ groups = [] }: PlanRunStatus) {
  const vmOf = new Map(groups.map(({ name, vmStatuses }) => [name, vmStatuses?.[0]]));
  const pairs = groups.flatMap(({ name, dependsOn = [] }) =>
    dependsOn.filter((other) => vmOf.get(other)).map((other) => [other, name] as const),
  );
  expect(pairs).not.toEqual([]);
  const early = pairs.filter(([first, then]) => !(vmOf.get(first)!.readyAt! <= vmOf.get(then)!.startedAt!));
  expect(early).toEqual([]);
}

/** What a test does with the runs of one zone. */
export class Runs {
  private count = 0;

  constructor(
    private readonly estate: Estate,
    private readonly zone: Zone,
  ) {}

  request(spec: Draft<PlanRun['spec']>) {
    return this.estate.clients.quorum.create(PlanRun, {
      metadata: this.zone.ref(`run-${++this.count}`),
      spec,
    });
  }

  async waitFor(run: PlanRun, goal: string, holds: (status: PlanRunStatus) => unknown) {
    const found = await this.estate.waitFor(
      'quorum',
      PlanRun,
      run,
      goal,
      ({ status }) => status && holds(status),
    );
    return found.status!;
  }

  waitForEnd(run: PlanRun) {
    return this.waitFor(run, 'to end', ({ completedAt }) => completedAt);
  }

  async run(spec: Draft<PlanRun['spec']>) {
    return this.waitForEnd(await this.request(spec));
  }

  failoversOf(run: PlanRun) {
    return this.estate.clients.quorum.list(FailoverRequest, this.childrenOf(run));
  }

  drillsOf(run: PlanRun) {
    return this.estate.clients.quorum.list(TestFailover, this.childrenOf(run));
  }

  /** Nothing of it is left at the site, on the nodes either. */
  async expectCleaned(run: PlanRun) {
    const { targetCluster } = await this.waitFor(run, 'to be cleaned up', ({ cleanedAt }) => cleanedAt);
    const drills = new Drills(this.estate, this.zone);
    for (const drill of await this.drillsOf(run)) {
      await drills.expectCleaned(drill);
      const { name } = drill.spec.protectionGroupRef;
      const thin = await drills.thinSnapshots(targetCluster!, '');
      expect(thin.filter(({ tags }) => tags.join().includes(`site-recovery-${name}-`))).toEqual([]);
    }
  }

  private childrenOf({ metadata }: PlanRun) {
    return { namespace: this.zone.namespace, labelSelector: `${PARENT_LABEL}=${metadata.uid}` };
  }
}
