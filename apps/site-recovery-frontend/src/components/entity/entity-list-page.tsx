import { PageSection } from '@patternfly/react-core';
import type { ComponentProps, ReactNode } from 'react';
import { PageHeader } from '../page-header';
import { Empty, NoData } from '../page-states';
import type { Entity, Stored } from './entity';
import { CreateButton } from './entity-actions';

interface EntityListPageProps<T extends Stored> {
  entity: Entity<T>;
  description: string;
  /** What stands there until there is one. */
  empty: { icon: ComponentProps<typeof Empty>['icon']; text: string };
  children: (objects: T[]) => ReactNode;
}

export function EntityListPage<T extends Stored>({
  entity,
  description,
  empty,
  children,
}: EntityListPageProps<T>): ReactNode {
  const { items, problem } = entity.useLive({});
  if (!items) return <NoData problem={problem} />;
  const create = <CreateButton entity={entity} />;
  return (
    <>
      <PageHeader title={entity.list.title} description={description} action={items.length > 0 && create} />
      <PageSection>
        {items.length > 0 ? (
          children(items)
        ) : (
          <Empty icon={empty.icon} title={`No ${entity.list.title.toLowerCase()}`} action={create}>
            {empty.text}
          </Empty>
        )}
      </PageSection>
    </>
  );
}
