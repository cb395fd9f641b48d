// A re-seed that cannot end takes the old copy up again. Its node has kept the data, since no successor was whole.
import { DRBDResource, isBeingRemoved } from '@site-recovery/api';
import { awaitSites, done, waiting, type StepResult } from '../operations/step';
import { hasReached } from '../protection/run';
import { amendReseed, ordersFor } from '../witness/record';
import { changeRecord } from '../witness/store';
import { isReplicating } from './admission';
import { isDown, narrowed, reservedCopy } from './nodes';
import { forgetPreviousCopy, giveUp, hurry, instruct } from './replace';
import type { ReseedRun } from './run';

const GOAL = 'take the old copy up again';

/** It needs nothing of the active site, which may be lost. The witness tells that site of its new peer. */
export async function goBack(run: ReseedRun): Promise<StepResult> {
  await run.claimRebuiltRecord();
  const { estate, site, status, view, copy, uid } = run;
  const { previousCopy: previous, resumesAt: pairing, resourceName = '' } = status;
  if (!previous || !view.record || !run.hasRecord || !isReplicating(view.request)) return done;
  if (run.outOfTime || (site.live && isDown(site, previous.nodeName))) {
    await forgetPreviousCopy(run);
    return done;
  }
  const away = awaitSites(estate, site.id);
  if (away) return away;

  if (copy && copy.spec.pairing !== pairing) {
    if (isBeingRemoved(copy)) return hurry(run, copy);
    // The old node removes its data as soon as it sees that.
    const isWhole = (copy.status?.replica?.usable ?? 'No') !== 'No';
    return isWhole ? waiting('The new copy has become whole after all.') : giveUp(run, copy);
  }
  await changeRecord(estate, view, (record, time) => amendReseed(record, uid, { pairing }, time));
  if (!copy) {
    const { volumes, constraints } = previous;
    const spec = { resourceName, volumes, constraints, pairing, resumesAt: pairing };
    const draft = reservedCopy(view.ref, estate.zone, site.id, {
      ...spec,
      ...ordersFor(view.record, site.id),
    });
    return run.waitFor(
      await site.client.create(DRBDResource, narrowed(draft, 'In', previous.nodeName)),
      GOAL,
    );
  }
  if (copy.spec.state !== 'Up' && hasReached(copy, 'Reserved') && !copy.status?.replica?.problem)
    await instruct(site, copy, { peer: previous.peer, state: 'Up' });
  return run.waitFor(copy, GOAL);
}
