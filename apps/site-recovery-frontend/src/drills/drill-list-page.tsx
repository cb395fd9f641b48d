import { PageSection } from '@patternfly/react-core';
import { FlaskIcon } from '@patternfly/react-icons';
import type { TestFailover } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { useLiveDrills, useLiveGroups } from '../client/live';
import { useRefusalInAnyZone } from '../client/permissions';
import { useAction } from '../client/routes';
import { useZoneNames } from '../client/zones';
import { ActionButton } from '../components/action-button';
import type { Column } from '../components/data-table';
import { PageHeader } from '../components/page-header';
import { Empty, NoData } from '../components/page-states';
import { Status } from '../components/status';
import { drillOperation, type Operation } from '../operations/operation';
import { OperationTable } from '../operations/operation-table';
import { CleanUpAction } from './clean-up-action';
import { showCopies, whyNoCleanUp } from './drill-state';
import { StartDrillDialog } from './start-drill-dialog';

const COPIES: Column<Operation<TestFailover>> = {
  title: 'Copies',
  sortBy: ({ object }) => showCopies(object).text,
  cell: ({ object }) => (
    <Status
      {...showCopies(object)}
      detail={!whyNoCleanUp(object) && <CleanUpAction inRow drill={object} />}
    />
  ),
};

export function DrillListPage(): ReactNode {
  const drills = useLiveDrills({});
  const groups = useLiveGroups({}).items ?? [];
  const { siteName } = useZoneNames();
  const dialog = useAction('drill');
  const refusal = useRefusalInAnyZone('createDrill');
  if (!drills.items) return <NoData problem={drills.problem} />;

  const [first, ...others] = groups.toSorted((a, b) => a.metadata.name.localeCompare(b.metadata.name));
  const start = (
    <ActionButton
      disabledBecause={refusal ?? (first ? undefined : 'Create a protection group first.')}
      onClick={dialog.open}
    >
      Run a drill
    </ActionButton>
  );
  const any = drills.items.length > 0;
  return (
    <>
      <PageHeader
        title="Drills"
        description="Prove that a group would recover, while production runs on."
        action={any && start}
      />
      <PageSection>
        {any ? (
          <OperationTable
            label="Drills"
            operations={drills.items.map((drill) => drillOperation(drill, siteName))}
            without={['Type']}
            extraColumns={[COPIES]}
          />
        ) : (
          <Empty icon={FlaskIcon} title="No drills yet" action={start}>
            A drill boots isolated copies of a group’s VMs at the standby site, and measures how long they
            take.
          </Empty>
        )}
      </PageSection>
      {dialog.isOpen && first && <StartDrillDialog groups={[first, ...others]} onClose={dialog.close} />}
    </>
  );
}
