import { Alert, Content, Form, PageSection, Stack } from '@patternfly/react-core';
import { vmKey, type GroupMember } from '@site-recovery/api';
import type { ZoneVm } from '@site-recovery/backend';
import type { ComponentProps, ReactNode } from 'react';
import { useLiveVms } from '../../client/live';
import { durationProblem } from '../../components/form/durations';
import { FormFooter, type FormFooterProps } from '../../components/form/form-footer';
import { countOf } from '../../components/format';
import { NoSectionData } from '../../components/page-states';
import { SectionCard } from '../../components/section-card';
import { TextField } from '../../zones/text-field';
import { BootOrder } from '../boot-order';
import { hasValidBatch, membersProblem } from './draft';
import { MemberPicker } from './member-picker';

/** What is allowed, but would keep the group from being ready. */
function Warnings({ members, vms }: { members: GroupMember[]; vms: ZoneVm[] }): ReactNode {
  const keys = new Set(members.map(vmKey));
  const chosen = vms.filter(({ vm }) => keys.has(vmKey(vm)));
  const unprotected = chosen.filter(({ protection }) => !protection).length;
  const split = new Set(chosen.flatMap(({ cluster }) => cluster ?? [])).size > 1;
  return (
    <>
      {unprotected > 0 && (
        <Alert
          isInline
          variant="warning"
          component="h2"
          title={`The selection has ${countOf(unprotected, 'unprotected VM')}`}
        >
          Being in a group does not protect a VM. The group is ready to fail over once each is protected,
          under Virtual machines.
        </Alert>
      )}
      {split && (
        <Alert isInline variant="warning" component="h2" title="These VMs are at different sites">
          A group moves as one. Its first failover brings them together.
        </Alert>
      )}
    </>
  );
}

const LONGEST_TARGET_SECONDS = 604_800;

interface GroupFormProps
  extends Omit<ComponentProps<typeof MemberPicker>, 'vms'>, Omit<FormFooterProps, 'noun'> {
  /** What comes before the members. */
  children?: ReactNode;
  /** The recovery-time target, as typed. */
  target: { value: string; onChange: (text: string) => void };
}

/** What creating and editing a group share: its members, their boot order, and its recovery-time target. */
export function GroupForm({
  children,
  target,
  submit,
  mutation,
  cancelHref,
  ...picker
}: GroupFormProps): ReactNode {
  const { namespace, members } = picker;
  const { items: vms, problem } = useLiveVms({ namespace });
  const targetProblem = durationProblem(target.value, 1, LONGEST_TARGET_SECONDS);
  const disabledBecause =
    submit.disabledBecause ??
    membersProblem(members) ??
    (targetProblem && `Recovery-time target: ${targetProblem}`);
  return (
    <>
      <PageSection isFilled>
        <Stack hasGutter>
          {children}
          <SectionCard title="Virtual machines">
            {vms ? <MemberPicker {...picker} vms={vms} /> : <NoSectionData problem={problem} />}
          </SectionCard>
          <SectionCard title="Boot order">
            <Stack hasGutter>
              <Content component="p" className="pf-v6-u-text-color-subtle">
                Lower batches start first and stop last. Each waits until the one before it is up.
              </Content>
              {members.length > 0 && <BootOrder members={members.filter(hasValidBatch)} />}
            </Stack>
          </SectionCard>
          <Form isWidthLimited onSubmit={(event) => event.preventDefault()}>
            <TextField
              {...target}
              label="Recovery-time target"
              problem={targetProblem}
              help="Such as 90s or 15m. Reports measure each failover and drill against it, and it stops nothing."
            />
          </Form>
          <Warnings members={members} vms={vms ?? []} />
        </Stack>
      </PageSection>
      <FormFooter
        noun="group"
        submit={{ ...submit, disabledBecause }}
        mutation={mutation}
        cancelHref={cancelHref}
      />
    </>
  );
}
