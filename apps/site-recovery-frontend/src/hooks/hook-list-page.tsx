import { CodeIcon } from '@patternfly/react-icons';
import type { Hook } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { EntityListPage } from '../components/entity/entity-list-page';
import { HOOK } from './hook-state';
import { HookTable } from './hook-table';

export function HookListPage(): ReactNode {
  return (
    <EntityListPage<Hook>
      entity={HOOK}
      description="Jobs that run at a named point of a group’s failovers and drills."
      empty={{
        icon: CodeIcon,
        text: 'A hook runs a container when a group fails over or is drilled: to switch DNS, say, or to check that an application answers.',
      }}
    >
      {(hooks) => <HookTable hooks={hooks} />}
    </EntityListPage>
  );
}
