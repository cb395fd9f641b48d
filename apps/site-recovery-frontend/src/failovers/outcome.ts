import { findCondition, type FailoverRequest } from '@site-recovery/api';
import { routes } from '../client/routes';
import type { Outcome } from '../operations/outcome';

interface Sites {
  source: string;
  target: string;
}

function afterFailure(failover: FailoverRequest, { source, target }: Sites): Outcome['next'] {
  const { metadata, spec, status } = failover;
  const ref = { ...metadata, name: spec.protectionGroupRef.name };
  const retry = { title: 'Fail over again', href: routes.failOver(ref) };
  const group = { title: 'Open the group', href: routes.group(ref) };
  switch (findCondition(failover, 'Ready')?.reason) {
    case 'WouldLoseData':
      return {
        advice: `If ${source} can be brought back, or just the link is down, mend that and let the copies resync. Only if ${source} is lost, fail over again and accept data loss in the last step.`,
        link: retry,
      };
    case 'CheckFailed':
      return { advice: 'Mend what the checks below name, then fail over again.', link: retry };
    case 'NoUsableCopy':
      return {
        advice: `Let the copies at ${target} finish syncing, or take the VMs that have none out of the group.`,
        link: group,
      };
    case 'PartlyRecovered':
      return {
        advice: `Mend each VM marked below at ${target}. For one whose disks were not taken over, start an unplanned failover to ${target} again: it leaves the recovered VMs alone.`,
        link: group,
      };
    case 'HookFailed':
      return status?.committedAt
        ? {
            advice: 'Read the hook’s log below, and do by hand what it and the hooks after it were to do.',
            link: group,
          }
        : {
            advice: 'Read the hook’s log below. Mend the hook or suspend it, then fail over again.',
            link: retry,
          };
    case 'Superseded':
      return { advice: 'Follow the unplanned failover that took over.', link: group };
    case 'StepDeadlineExceeded':
      return {
        advice:
          status?.steps?.find(({ failed }) => failed)?.name === 'StoppingSource'
            ? `Shut the VMs that would not stop down from inside, or allow more time to stop under Boot order. If ${source} is lost, choose an unplanned failover.`
            : 'Mend what it was waiting for, then fail over again.',
        link: retry,
      };
    default:
      return { advice: 'See where the group is now, and whether it is ready.', link: group };
  }
}

export function failoverOutcome(failover: FailoverRequest, sites: Sites): Outcome {
  const { metadata, spec, status } = failover;
  const { source, target } = sites;
  const { name } = spec.protectionGroupRef;
  switch (status?.phase) {
    case 'Completed':
      return {
        variant: status.dataLost ? 'warning' : 'success',
        title: `${name} moved to ${target}${status.dataLost ? ', but recent writes may be missing' : ''}`,
        ...(spec.failoverType === 'unplanned' && {
          next: {
            advice: `Once ${source} is back, its copies resync by themselves. Fail back when the group is ready.`,
            link: { title: 'Open the group', href: routes.group({ ...metadata, name }) },
          },
        }),
      };
    case 'Failed':
      return {
        variant: 'danger',
        title: status.committedAt
          ? `The group moved to ${target}, but ${findCondition(failover, 'Ready')?.reason === 'HookFailed' ? 'a hook failed' : 'did not fully recover'}`
          : 'The failover failed, and the group did not move',
        next: afterFailure(failover, sites),
      };
    case 'Aborted':
      return { variant: 'info', title: 'The failover was aborted, and the group did not move' };
    case 'InProgress':
      if (status.undo) return { variant: 'warning', title: `Rolling back: ${status.undo.message}` };
      return {
        variant: 'info',
        title: status.committedAt
          ? `Moving to ${target}, past the point of no return`
          : `Moving to ${target}; this can still be aborted`,
      };
    default:
      return { variant: 'info', title: 'Waiting to start' };
  }
}
