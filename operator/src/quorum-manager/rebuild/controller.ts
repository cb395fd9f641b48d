import { SiteRebuild, vmKey, type RebuildStep, type ReplicaReseed } from '@site-recovery/api';
import { keyOf, Outcome, type Informer, type Manager } from '@site-recovery/kube';
import { oldestFirst, type Estate } from '../estate/estate';
import { listed } from '../estate/text';
import { watchVms } from '../estate/watches';
import { OperationRunner, type Procedure } from '../operations/runner';
import type { Step } from '../operations/step';
import { check, pairAgain, unpair } from './prepare';
import { awaitStandbys, install, reseedAll } from './restore';
import { RebuildRun } from './run';

const checkTimeout = ({ estate }: RebuildRun): number => estate.tunables.checkTimeout;

const STEPS: (Step<RebuildRun> & { name: RebuildStep })[] = [
  { name: 'Checking', run: check, timeoutMs: checkTimeout },
  { name: 'Unpairing', run: unpair, timeoutMs: checkTimeout },
  { name: 'Installing', run: install, timeoutMs: ({ estate }) => estate.tunables.protectPrepareTimeout },
  { name: 'Reseeding', run: reseedAll },
  {
    name: 'PublishingStandbys',
    run: awaitStandbys,
    timeoutMs: ({ estate }) => estate.tunables.roleChangeTimeout,
  },
];

function conclude(run: RebuildRun): { succeeded: boolean; reason: string; message: string } {
  const { status, estate } = run;
  if (status.undo) return { succeeded: false, reason: 'Undone', message: 'Nothing was changed.' };
  const again = 'Mend that, and create another SiteRebuild, which takes up the VMs that still lack a copy.';
  if (status.problem)
    return { succeeded: false, reason: 'NotInstalled', message: `${status.problem} ${again}` };
  const failures = run.entries('Failed').map((entry) => `${vmKey(entry)}: ${entry.message ?? ''}`);
  if (failures.length > 0)
    return { succeeded: false, reason: 'VMsNotProtected', message: `${listed(failures, ' ')} ${again}` };
  const name = estate.nameOf(run.site);
  return {
    succeeded: true,
    reason: 'Rebuilt',
    message: `${name} has a whole copy and a standby of every VM. Groups can fail back to it.`,
  };
}

/** A failover under way may yet give the site a VM, or be the very one that takes the last away. */
function openFailover({ failovers }: Estate): string | undefined {
  const open = failovers.list().find(({ status }) => !status?.completedAt);
  return open && `${open.kind} ${open.metadata.name}`;
}

function procedure(rebuilds: Informer<SiteRebuild>): Procedure<SiteRebuild, RebuildRun> {
  return {
    type: SiteRebuild,
    phases: {
      Queued: 'Pending',
      Running: 'InProgress',
      Succeeded: 'Completed',
      Failed: 'Failed',
      Aborted: 'Aborted',
    },
    // One that has committed keeps no other waiting: its new cluster may be lost too.
    queued({ estate, uid }) {
      const [first] = rebuilds
        .list()
        .filter(({ status }) => !status?.completedAt && !status?.committedAt)
        .sort((a, b) => Number(!a.status?.startedAt) - Number(!b.status?.startedAt) || oldestFirst(a, b));
      const isNext = !first || first.metadata.uid === uid;
      const behind = isNext ? openFailover(estate) : `${first.kind} ${first.metadata.name}`;
      return behind === undefined ? undefined : { behind };
    },
    steps: () => STEPS,
    commitsAfter: 'Unpairing',
    undo: { name: 'RollingBack', run: pairAgain },
    successor({ estate, status: { committedAt, cluster } }) {
      const name = committedAt
        ? rebuilds
            .list()
            .find(({ status }) => status?.cluster === cluster && (status?.committedAt ?? '') > committedAt)
            ?.metadata.name
        : openFailover(estate);
      return name === undefined ? undefined : { name, inMs: 0 };
    },
    conclude,
  };
}

export function addRebuildController(
  manager: Manager,
  estate: Estate,
  reseeds: Informer<ReplicaReseed>,
): void {
  const rebuilds = manager.informer(SiteRebuild, { namespace: estate.namespace });
  const table = procedure(rebuilds);
  const controller = manager.controller({
    name: 'rebuild-controller',
    kind: SiteRebuild.kind,
    backoff: { baseMs: 20, maxMs: 2000 },
    reconcile: async (key, { log }) => {
      const rebuild = rebuilds.get(key);
      if (!rebuild) return Outcome.done;
      return new OperationRunner(estate, table, new RebuildRun(estate, rebuild, reseeds), log).advance();
    },
  });
  const open = (): string[] =>
    rebuilds
      .list()
      .filter(({ status }) => !status?.completedAt)
      .map(keyOf);
  controller
    .watch(rebuilds, { keys: (rebuild) => [keyOf(rebuild), ...open()] })
    .watch(reseeds, { keys: open })
    .watch(estate.failovers, { keys: open })
    .watch(estate.zones, { keys: open });
  watchVms(controller, estate, open);
}
