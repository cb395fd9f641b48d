import { Alert, Stack } from '@patternfly/react-core';
import { vmKey } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { DataTable } from '../../components/data-table';
import { countOf, listOf } from '../../components/format';
import { Status } from '../../components/status';
import { Ago, DateTime } from '../../components/time';
import { behindSince, type Stake } from '../../failovers/wizard/stakes';
import { DELETED } from '../../plans/plan-state';
import { isBehind, type Member, type StepProps } from './draft';

const vmsAt = ({ stakes }: Member, wanted: Stake['risk']): string[] =>
  stakes.filter(({ risk }) => risk === wanted).map(vmKey);

export function isAtStake(member: Member): boolean {
  return isBehind(member) || vmsAt(member, 'NoCopy').length > 0;
}

/** Which of a group's writes the target may lack. */
export function MissingWrites({ member }: { member: Member }): ReactNode {
  const since = behindSince(member.stakes);
  return (
    <>
      The copy of {listOf(vmsAt(member, 'Behind'), 3)} is behind
      {since ? (
        <>
          : what was written after <DateTime at={since} /> (<Ago at={since} />) may be missing.
        </>
      ) : (
        ', and it is not known since when.'
      )}
    </>
  );
}

/** What data is at stake, in a line or two. */
export function StakesAlert({ draft, members, sites }: StepProps): ReactNode {
  const target = sites[draft.targetCluster];
  const behind = members.filter(isBehind);
  const noCopy = members.flatMap((member) => vmsAt(member, 'NoCopy'));
  const planned = draft.type === 'planned';
  if (behind.length + noCopy.length === 0) {
    return members.some((member) => vmsAt(member, 'None').length > 0) ? (
      <Alert
        isInline
        variant="success"
        component="h2"
        title={`No data is at stake: ${target} holds every acknowledged write`}
      />
    ) : (
      <Alert isInline variant="info" component="h2" title={`No VM has to move to ${target}`} />
    );
  }
  return (
    <>
      {behind.length > 0 && (
        <Alert
          isInline
          variant="danger"
          component="h2"
          title={`${target} may lack recent writes of ${countOf(behind.length, 'group')}`}
        >
          {planned
            ? 'A planned run loses nothing, so it needs their resync to finish first.'
            : 'Such a group is refused, unless you accept that loss for it in the last step.'}
        </Alert>
      )}
      {noCopy.length > 0 && (
        <Alert
          isInline
          variant="danger"
          component="h2"
          title={`${target} has no complete copy of ${countOf(noCopy.length, 'VM')}`}
        >
          {listOf(noCopy)} cannot be recovered.
        </Alert>
      )}
    </>
  );
}

function Copies({ member }: { member: Member }): ReactNode {
  const noCopy = vmsAt(member, 'NoCopy');
  if (!member.group) return <Status {...DELETED} />;
  if (!member.moves) return <Status tone="off" text="Already there" />;
  if (!isAtStake(member)) return <Status tone="good" text="Has every write" />;
  return (
    <div>
      {isBehind(member) && <Status tone="warning" text="Behind" detail={<MissingWrites member={member} />} />}
      {noCopy.length > 0 && <Status tone="bad" text="No complete copy" detail={listOf(noCopy, 3)} />}
    </div>
  );
}

export function DataStep(props: StepProps): ReactNode {
  const title = `Copy at ${props.sites[props.draft.targetCluster]}`;
  return (
    <Stack hasGutter>
      <StakesAlert {...props} />
      <div>
        <DataTable
          inDialog
          label="Data at stake"
          rows={props.members}
          rowKey={({ name }) => name}
          defaultSort={title}
          columns={[
            { title: 'Group', nowrap: true, sortBy: ({ name }) => name, cell: ({ name }) => name },
            { title: 'VMs', cell: ({ stakes }) => stakes.length },
            {
              title,
              width: 60,
              sortBy: (member) => (isAtStake(member) ? 0 : 1),
              cell: (member) => <Copies member={member} />,
            },
          ]}
        />
      </div>
    </Stack>
  );
}
