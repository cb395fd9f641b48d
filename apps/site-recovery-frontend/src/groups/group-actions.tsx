import type { ProtectionGroup } from '@site-recovery/api';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useRefusals } from '../client/permissions';
import { routes, useAction, withParams } from '../client/routes';
import { ActionButton } from '../components/action-button';
import { ActionsMenu, type Action } from '../components/actions-menu';
import { whyNoChange, whyNoDrill, whyNoFailover } from './group-state';

type Actions = Record<'failOver' | 'drill' | 'schedule' | 'edit' | 'remove', Action>;

/** Each action is an address, so that it works the same from the list, from the group's page and from a link. */
export function useGroupActions(groups: ProtectionGroup[]): (group: ProtectionGroup) => Actions {
  const router = useRouter();
  const refusalIn = useRefusals(groups.flatMap(({ metadata }) => metadata.namespace ?? []));
  const goTo = (address: string) => (): void => router.push(address);
  return (group) => {
    const { metadata } = group;
    const { namespace = '' } = metadata;
    return {
      failOver: {
        title: 'Fail over',
        disabledBecause: refusalIn(namespace, 'createFailover') ?? whyNoFailover(group),
        onClick: goTo(routes.failOver(metadata)),
      },
      drill: {
        title: 'Run a drill',
        disabledBecause: refusalIn(namespace, 'createDrill') ?? whyNoDrill(group),
        onClick: goTo(routes.startDrill(metadata)),
      },
      schedule: {
        title: 'Schedule drills',
        disabledBecause: refusalIn(namespace, 'createSchedule'),
        onClick: goTo(withParams(routes.newSchedule, { namespace, group: metadata.name })),
      },
      edit: {
        title: 'Edit group',
        disabledBecause: refusalIn(namespace, 'editGroup') ?? whyNoChange(group),
        onClick: goTo(routes.editGroup(metadata)),
      },
      remove: {
        title: 'Delete group',
        isDanger: true,
        disabledBecause: refusalIn(namespace, 'deleteGroup') ?? whyNoChange(group),
        onClick: goTo(withParams(routes.group(metadata), { action: 'delete' })),
      },
    };
  };
}

export function GroupPageActions({
  group,
  failback,
}: {
  group: ProtectionGroup;
  failback: boolean;
}): ReactNode {
  const { failOver, drill, schedule, edit, remove } = useGroupActions([group])(group);
  // These dialogs open over this very page, and so need nothing from a server.
  const [wizard, drillDialog, deletion] = [useAction('fail-over'), useAction('drill'), useAction('delete')];
  return (
    <>
      <ActionButton disabledBecause={failOver.disabledBecause} onClick={wizard.open}>
        {failback ? 'Fail back' : failOver.title}
      </ActionButton>
      <ActionButton variant="secondary" disabledBecause={drill.disabledBecause} onClick={drillDialog.open}>
        {drill.title}
      </ActionButton>
      <ActionsMenu actions={[schedule, edit, { ...remove, onClick: deletion.open }]} />
    </>
  );
}
