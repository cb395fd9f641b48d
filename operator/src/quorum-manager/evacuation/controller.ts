import { FailoverRequest, NodeEvacuation, type EvacuationStep } from '@site-recovery/api';
import { keyOf, Outcome, type Informer, type Manager } from '@site-recovery/kube';
import { oldestFirst, type Estate } from '../estate/estate';
import { Children, parentKey } from '../operations/children';
import { OperationRunner, type Procedure } from '../operations/runner';
import type { Step } from '../operations/step';
import { addHostsController } from './hosts';
import { abortFailovers, checkGroups, conclude, failOverGroups, type EvacuationRun } from './steps';

/** Each failover has deadlines of its own, so waiting for them needs none. */
const STEPS: (Step<EvacuationRun> & { name: EvacuationStep })[] = [
  { name: 'Checking', run: checkGroups, timeoutMs: ({ estate }) => estate.tunables.checkTimeout },
  { name: 'FailingOver', run: failOverGroups },
];

function openIn(evacuations: Informer<NodeEvacuation>): NodeEvacuation[] {
  const rank = ({ status }: NodeEvacuation): number => (status?.startedAt ? 0 : 1);
  return evacuations
    .list()
    .filter(({ status }) => !status?.completedAt)
    .sort((a, b) => rank(a) - rank(b) || oldestFirst(a, b));
}

export function addEvacuationController(manager: Manager, estate: Estate): void {
  const evacuations = manager.informer(NodeEvacuation, { namespace: estate.namespace });
  const procedure: Procedure<NodeEvacuation, EvacuationRun> = {
    type: NodeEvacuation,
    phases: {
      Queued: 'Pending',
      Running: 'InProgress',
      Succeeded: 'Completed',
      Failed: 'Failed',
      Aborted: 'Aborted',
    },
    // One at a time in a zone, or two could move groups onto each other's nodes.
    queued({ object }) {
      const [first = object] = openIn(evacuations);
      const isTurn = first.metadata.uid === object.metadata.uid;
      return isTurn ? undefined : { behind: `${NodeEvacuation.kind} ${first.metadata.name}` };
    },
    steps: () => STEPS,
    undo: { name: 'Aborting', run: abortFailovers },
    successor: () => undefined,
    conclude,
  };

  const controller = manager.controller({
    name: 'evacuation-controller',
    kind: NodeEvacuation.kind,
    backoff: { baseMs: 20, maxMs: 2000 },
    async reconcile(key, { log }) {
      const object = evacuations.get(key);
      if (!object) return Outcome.done;
      const failovers = new Children(estate.client, FailoverRequest, estate.failovers, object);
      const run = {
        estate,
        object,
        failovers,
        status: structuredClone(object.status ?? {}),
        outOfTime: false,
      };
      return new OperationRunner(estate, procedure, run, log).advance();
    },
  });
  const open = (): string[] => openIn(evacuations).map(keyOf);
  controller
    .watch(evacuations, { keys: (evacuation) => [keyOf(evacuation), ...open()] })
    .watch(estate.failovers, { keys: parentKey(NodeEvacuation.kind) })
    .watch(estate.groups, { keys: open })
    .watch(estate.requests, { keys: open });
  for (const site of estate.bothSites)
    site.onLiveChange(() => open().forEach((key) => controller.enqueue(key)));
  addHostsController(manager, estate);
}
