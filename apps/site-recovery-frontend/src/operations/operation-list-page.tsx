import { PageSection } from '@patternfly/react-core';
import { HistoryIcon } from '@patternfly/react-icons';
import type { ReactNode } from 'react';
import { routes } from '../client/routes';
import { LinkButton } from '../components/link-button';
import { PageHeader } from '../components/page-header';
import { Empty, NoData } from '../components/page-states';
import { OperationTable } from './operation-table';
import { useOperations } from './use-operations';

export function OperationListPage(): ReactNode {
  const { items, problem } = useOperations({});
  if (!items) return <NoData problem={problem} />;
  return (
    <>
      <PageHeader
        title="Operations"
        description="Every failover, drill, plan run and repair, under way or finished."
      />
      <PageSection>
        {items.length > 0 ? (
          <OperationTable label="Operations" operations={items} />
        ) : (
          <Empty
            icon={HistoryIcon}
            title="No operations yet"
            action={
              <LinkButton variant="secondary" href={routes.groups}>
                Go to protection groups
              </LinkButton>
            }
          >
            Failovers and drills start from a protection group or a recovery plan. Each is kept here, with its
            measured time and who asked.
          </Empty>
        )}
      </PageSection>
    </>
  );
}
