import type { ProtectionGroup } from '@site-recovery/api';
import { useMutation } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { useLiveGroups } from '../../client/live';
import { useRefusal } from '../../client/permissions';
import { routes } from '../../client/routes';
import { useTRPC } from '../../client/trpc';
import { durationText, secondsOf } from '../../components/form/durations';
import { OutdatedAlert } from '../../components/form/outdated-alert';
import { ObjectPage } from '../../components/object-page';
import { PageHeader } from '../../components/page-header';
import { whyNoChange } from '../group-state';
import { GroupForm } from './group-form';

const CHANGED = 'Someone changed this group after you opened it';

function EditGroup({ group }: { group: ProtectionGroup }): ReactNode {
  const { namespace = '', name, generation = 0 } = group.metadata;
  const stored = {
    generation,
    virtualMachines: group.spec.virtualMachines,
    target: durationText(group.spec.recoveryTimeTargetSeconds),
  };
  const router = useRouter();
  const [draft, setDraft] = useState(stored);
  const groupPage = routes.group(group.metadata);
  const update = useMutation(
    useTRPC().groups.update.mutationOptions({ onSuccess: () => router.replace(groupPage) }),
  );
  const outdated = draft.generation !== generation && !update.isPending && !update.isSuccess;
  const startAgain = (): void => {
    setDraft(stored);
    update.reset();
  };

  return (
    <>
      <PageHeader
        title={`Edit ${name}`}
        description="No VM restarts. One that leaves the group stays protected, but cannot fail over until it joins another."
        parent={{ title: name, href: groupPage }}
      />
      <GroupForm
        namespace={namespace}
        stored={{ name, members: stored.virtualMachines }}
        members={draft.virtualMachines}
        onChange={(virtualMachines) => setDraft({ ...draft, virtualMachines })}
        target={{ value: draft.target, onChange: (target) => setDraft({ ...draft, target }) }}
        mutation={update}
        cancelHref={groupPage}
        submit={{
          label: 'Save',
          disabledBecause:
            useRefusal(namespace, 'editGroup') ?? (outdated ? `${CHANGED}.` : whyNoChange(group)),
          onClick: () =>
            update.mutate({
              namespace,
              name,
              generation: draft.generation,
              virtualMachines: draft.virtualMachines,
              recoveryTimeTargetSeconds: secondsOf(draft.target) ?? null,
            }),
        }}
      >
        {outdated && <OutdatedAlert title={CHANGED} onStartAgain={startAgain} />}
      </GroupForm>
    </>
  );
}

export function EditGroupPage(): ReactNode {
  return (
    <ObjectPage noun="Protection group" useLive={useLiveGroups} needsCurrent>
      {(group) => <EditGroup group={group} />}
    </ObjectPage>
  );
}
