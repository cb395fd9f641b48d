import { CodeIcon } from '@patternfly/react-icons';
import type { ReactNode } from 'react';
import { useLiveHooks } from '../client/live';
import { CreateButton } from '../components/entity/entity-actions';
import { Empty, NoSectionData } from '../components/page-states';
import { HOOK } from './hook-state';
import { HookTable } from './hook-table';

export function GroupHooks({ namespace, group }: { namespace: string; group: string }): ReactNode {
  const { items, problem } = useLiveHooks({ namespace });
  if (!items) return <NoSectionData problem={problem} />;
  const hooks = items.filter(({ spec }) => spec.protectionGroupRef.name === group);
  const create = <CreateButton entity={HOOK} preset={{ namespace, group }} />;
  if (hooks.length === 0)
    return (
      <Empty icon={CodeIcon} title="No hooks" action={create}>
        A hook runs a container when this group fails over or is drilled.
      </Empty>
    );
  return (
    <>
      <div className="pf-v6-u-mb-md">{create}</div>
      <HookTable ofOneGroup hooks={hooks} />
    </>
  );
}
