// The steps before the point of no return. Whatever they do, `rollBack` can take back.
import { IGNORABLE_CHECKS, otherCluster, resolveCluster, vmKey, type Check } from '@site-recovery/api';
import { listed, now } from '../estate/text';
import { inBatches, type Wait } from '../operations/members';
import { awaitSites, done, failed, waiting, type StepResult } from '../operations/step';
import { readinessChecks } from '../pg-sync/checks';
import { isProtected } from '../protection/standing';
import { copiesDiffer } from '../verification/differences';
import { describeVm } from '../vm/describe';
import { blocker, stopVm } from '../vm/mutex';
import { cutPowerIfPaused } from '../vm/pause';
import { isStopped } from '../vm/run-state';
import { demote, hasReadAfresh, hold, judgeMove, lift } from '../witness/record';
import { changeRecord, resourceAt } from '../witness/store';
import { objectionTo } from './admission';
import { membersToMove } from './queue';
import { describeLoss, dropOut, type FailoverRun, type Member } from './run';

/** Checks that an unplanned failover settles for each VM by itself, so that one VM strands no other. */
const JUDGED_PER_VM: Check['name'][] = [
  'MembersProtected',
  'CopiesPaired',
  'TargetDisksUsable',
  'VMsUnlocked',
];

function describeCheck({ name, reason, remedy = '' }: Check): string {
  const ignorable = IGNORABLE_CHECKS.some((candidate) => candidate === name);
  return `${name}: ${reason} ${remedy}${ignorable ? ` To go on regardless, list ${name} in ignoreChecks.` : ''}`;
}

export function checkReadiness(run: FailoverRun): StepResult {
  const { estate, object, status } = run;
  const group = estate.groups.get({ name: object.spec.protectionGroupRef.name, namespace: estate.namespace });
  const target = resolveCluster(estate.zone, object.spec.targetCluster);
  const objection = objectionTo(estate, object, group);
  if (objection) return failed(objection.reason, objection.message);
  if (!group || !target) throw new Error('objectionTo let through a failover with no group or no target');

  const members = membersToMove(estate, group, object, target);
  const views = members.map((member) => estate.view(member));
  status.targetCluster = target;
  status.sourceCluster = otherCluster(target);
  status.vmStatuses = members.map((member) => ({ ...member, state: 'Pending' }));
  status.checks = readinessChecks(estate, views, target, run.planned);

  const blocking = status.checks.filter(({ name, result }) => {
    if (name === 'SourceReachable') return run.planned && result !== 'pass';
    if (result !== 'fail' || object.spec.ignoreChecks?.includes(name)) return false;
    return run.planned || !JUDGED_PER_VM.includes(name);
  });
  if (blocking.length > 0) {
    const message = blocking.map(describeCheck).join(' ');
    // With the source gone nothing heals by itself, and every second of waiting is downtime.
    const hopeless = !run.planned && estate.sites[target].live && !estate.sites[run.source].live;
    return hopeless || run.outOfTime ? failed('CheckFailed', message) : waiting(message);
  }

  const needed = run.planned ? [run.source, target] : [target];
  const controlled = views.flatMap(({ ref, at, request }) => {
    const holder = needed.map((site) => blocker(estate, at[site].vm, run.owner)).find(Boolean);
    return holder && isProtected(request) ? [`${vmKey(ref)} (by ${holder})`] : [];
  });
  return controlled.length > 0 ? waiting(`Something else controls ${listed(controlled)}.`) : done;
}

/** The highest batch stops first, so that nothing loses what it depends on while it runs. */
export async function stopSource(run: FailoverRun): Promise<StepResult> {
  for (const batch of inBatches(run.moving).reverse()) {
    const result =
      awaitSites(run.estate, run.source) ??
      (await run.forEach(batch, async ({ entry, source }) => {
        await stopVm(run.estate, source, run.owner);
        await cutPowerIfPaused(source);
        const { vm, instance } = run.member(entry).source;
        if (vm && !isStopped(vm, instance)) {
          entry.state = 'Stopping';
          return `stopping; ${describeVm(vm, instance)}`;
        }
        Object.assign(entry, { state: 'Stopped', stoppedAt: entry.stoppedAt ?? now() });
        return undefined;
      }));
    if (result.type !== 'done') return result;
  }
  return done;
}

/** Only a demotion proves that nothing writes at the source any more. */
export async function demoteSource(run: FailoverRun): Promise<StepResult> {
  return (
    awaitSites(run.estate, run.source) ??
    run.forEach(run.moving, async ({ view }) => {
      await changeRecord(run.estate, view, (record, time) => demote(record, run.uid, time));
      const replica = resourceAt(view, run.source)?.status?.replica;
      const demoted =
        view.record?.demotedBy === run.uid &&
        // On a drained node, DRBD has been demoted and then stopped.
        (replica?.role === 'Secondary' || replica?.letGoFor !== undefined) &&
        hasReadAfresh(view.record, replica);
      return demoted ? undefined : (replica?.problem ?? 'demoting its disks');
    })
  );
}

/** Holds every record, has the target read its disks, and judges the group as one. */
export async function verifyTarget(run: FailoverRun): Promise<StepResult> {
  const reads =
    awaitSites(run.estate, run.target) ??
    (await run.forEach(run.moving, (member) => holdAndRead(run, member)));
  if (reads.type !== 'done') return reads;

  const judged = run.moving.map((entry) => {
    const { view } = run.member(entry);
    const usable = resourceAt(view, run.target)?.status?.replica?.usable;
    const verdict = view.record && judgeMove(view.record, run.target, usable);
    const strays = view.request?.status?.unreplicated;
    const times = [strays?.since, view.record?.unpairedSince].filter((time) => time !== undefined);
    const since = verdict === 'LosesData' && !view.record?.unpairedSince ? undefined : times.sort()[0];
    return {
      entry,
      record: view.record,
      verdict: verdict === 'Safe' && (strays || copiesDiffer(view)) ? 'LosesData' : verdict,
      since,
    };
  });
  // The judgement above and these conditions are taken from the caches at one instant.
  if (judged.some(({ record, verdict }) => record?.heldBy !== run.uid || verdict === 'NoCopy')) {
    return waiting('A copy changed while the group was being judged.', 0);
  }
  const lost = run.entries.filter(({ state }) => state === 'NotRecovered');
  if (lost.length > 0 && (run.planned || judged.length === 0)) {
    return failed(
      'NoUsableCopy',
      `Refused: ${listed(
        lost.map((entry) => `${vmKey(entry)}: ${entry.message ?? ''}`),
        '; ',
      )}.`,
    );
  }

  const behind = judged.filter(({ verdict }) => verdict === 'LosesData');
  if (behind.length > 0 && !run.object.spec.acceptDataLoss) {
    const names = behind.map(({ entry, since }) => describeLoss({ ...entry, dataLostSince: since }));
    return failed(
      'WouldLoseData',
      `Refused: ${run.estate.nameOf(run.target)} may lack acknowledged writes of ${listed(names)}. Bring ${run.estate.nameOf(run.source)} back and let the copies resync, or create an unplanned failover with acceptDataLoss to give those writes up.`,
    );
  }
  for (const { entry, since } of behind) Object.assign(entry, { dataLost: true, dataLostSince: since });
  run.status.dataLost = behind.length > 0;
  return done;
}

async function holdAndRead(run: FailoverRun, { entry, view }: Member): Promise<Wait> {
  const { estate, uid } = run;
  const leaveBehind = async (why: string): Promise<Wait> => {
    if (view.record?.heldBy === uid)
      await changeRecord(estate, view, (record, time) => lift(record, uid, time));
    return dropOut(entry, 'NotRecovered', why);
  };
  const { record, request } = view;
  const resource = resourceAt(view, run.target);
  if (!record || !isProtected(request)) {
    return leaveBehind(
      request
        ? `it is not protected; its request is ${request.status?.phase ?? 'Pending'}`
        : 'it has no ProtectionRequest',
    );
  }
  const canGoBack = record.reseeding?.site === run.target && record.reseeding.canGoBack && !run.outOfTime;
  if (canGoBack && !run.object.spec.acceptDataLoss)
    return leaveBehind('its copy is being re-seeded; acceptDataLoss moves the VM to the old copy');
  if (!resource && !canGoBack) return leaveBehind('it has no replica at the target');

  await changeRecord(estate, view, (current, time) => hold(current, uid, time));
  // The re-seed sees the hold, and gives way.
  if (!resource || canGoBack) return 'taking up the copy that a re-seed was replacing';
  const replica = resource.status?.replica;
  if (record.heldBy !== uid || !replica || !hasReadAfresh(record, replica)) {
    const silence = `the agent on ${resource.status?.placement?.nodeName ?? 'its node'} has not read its disks`;
    // With the source alive the group can stay whole where it is, so silence is no reason to split it.
    const desperate = run.outOfTime && !run.planned && !estate.sites[run.source].live;
    return desperate && record.heldBy === uid ? leaveBehind(silence) : silence;
  }
  const joining = replica.volumes?.some((volume) => volume.joining) ?? false;
  // The protection controller takes it out of the resource.
  if (joining && run.object.spec.acceptDataLoss && !run.outOfTime)
    return 'dropping a disk that was still being added';
  if (judgeMove(record, run.target, replica.usable) !== 'NoCopy') return undefined;
  if (joining) return leaveBehind('a disk was still being added; acceptDataLoss moves the VM without it');
  // As after a reboot of the node, which says nothing yet about the copy.
  if (replica.state !== 'Up' && !run.outOfTime) return replica.problem ?? 'DRBD is coming up at the target';
  return leaveBehind(['its copy at the target is not usable', replica.problem].filter(Boolean).join(': '));
}
