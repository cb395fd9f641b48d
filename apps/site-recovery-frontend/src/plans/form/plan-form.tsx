import { Alert, Content, Form, Stack } from '@patternfly/react-core';
import type { PlanGroup, ProtectionGroup, RecoveryPlan } from '@site-recovery/api';
import { useDeferredValue, useState, type ReactNode } from 'react';
import { useLiveGroups } from '../../client/live';
import { routes } from '../../client/routes';
import { useZoneNames } from '../../client/zones';
import { DataTable } from '../../components/data-table';
import {
  EditEntityPage,
  NewEntityPage,
  type Editor,
  type FieldsProps,
} from '../../components/entity/entity-form';
import { countOf } from '../../components/format';
import { Link } from '../../components/link';
import { NoSectionData } from '../../components/page-states';
import { SectionCard } from '../../components/section-card';
import { Detail, Status } from '../../components/status';
import { activeSite } from '../../groups/group-state';
import { TextField } from '../../zones/text-field';
import { OrderGraph } from '../graph/order-graph';
import { byName, PLAN, showPlanGroup } from '../plan-state';
import { DependencyMenu } from './dependency-menu';
import {
  descriptionProblem,
  planProblem,
  specOf,
  toggleDependency,
  withSelection,
  type PlanDraft,
} from './draft';

interface GroupPickerProps {
  named: Map<string, ProtectionGroup>;
  groups: PlanGroup[];
  onChange: (groups: PlanGroup[]) => void;
}

function GroupPicker({ named, groups, onChange }: GroupPickerProps): ReactNode {
  const { siteName } = useZoneNames();
  const chosen = groups.map(({ name }) => name);
  // A group that has been deleted stays in view after it is unticked.
  const [listedAtFirst] = useState(chosen);
  const names = [...new Set([...named.keys(), ...listedAtFirst, ...chosen])].sort();
  const about = (name: string): string | undefined => {
    const group = named.get(name);
    return (
      group &&
      `${countOf(group.spec.virtualMachines.length, 'VM')}, ${activeSite(group, (id) => siteName(group.metadata.namespace, id))}`
    );
  };
  if (names.length === 0)
    return (
      <Content component="p">
        This zone has no groups yet. <Link href={routes.newGroup}>Create a protection group</Link> first.
      </Content>
    );
  return (
    <DataTable
      inDialog
      label="Groups"
      rows={names}
      rowKey={(name) => name}
      defaultSort="Group"
      pageSize={10}
      search={{ placeholder: 'Find a group', text: (name) => name }}
      selection={{ keys: new Set(chosen), onChange: (keys) => onChange(withSelection(groups, keys)) }}
      columns={[
        {
          title: 'Group',
          sortBy: (name) => name,
          cell: (name) => (
            <div>
              {name}
              <Detail>{about(name)}</Detail>
            </div>
          ),
        },
        {
          title: 'Failover',
          cell: (name) => <Status {...showPlanGroup(named.get(name))} detail={undefined} />,
        },
        {
          title: 'Starts after',
          width: 45,
          cell: (name) => (
            <DependencyMenu
              name={name}
              groups={groups}
              candidates={names}
              onToggle={(dependency) => onChange(toggleDependency(groups, name, dependency))}
            />
          ),
        },
      ]}
    />
  );
}

function PlanFields({ namespace, identity, draft, onChange }: FieldsProps<PlanDraft>): ReactNode {
  const { items, problem } = useLiveGroups({ namespace });
  const named = byName(items ?? []);
  // A tick shows at once, and a large graph follows.
  const drawn = useDeferredValue(draft.groups);
  const sites = new Set(draft.groups.flatMap(({ name }) => named.get(name)?.status?.activeCluster ?? []));
  return (
    <Stack hasGutter>
      <Form isWidthLimited onSubmit={(event) => event.preventDefault()}>
        {identity}
        <TextField
          label="Description"
          help="What it is for, for whoever has to run it."
          value={draft.description}
          problem={descriptionProblem(draft.description)}
          onChange={(description) => onChange({ description })}
        />
      </Form>
      <SectionCard title="Groups">
        {items ? (
          <GroupPicker
            key={namespace}
            named={named}
            groups={draft.groups}
            onChange={(groups) => onChange({ groups })}
          />
        ) : (
          <NoSectionData problem={problem} />
        )}
      </SectionCard>
      <SectionCard title="Order">
        <Stack hasGutter>
          <Content component="p" className="pf-v6-u-text-color-subtle">
            A group starts as soon as those that point at it are up. One that fails holds back only those
            after it.
          </Content>
          {items && drawn.length > 0 && (
            <OrderGraph groups={drawn} stateOf={(name) => showPlanGroup(named.get(name))} />
          )}
        </Stack>
      </SectionCard>
      {sites.size > 1 && (
        <Alert isInline variant="warning" component="h2" title="These groups are at different sites">
          A run moves those that are not at its target, and skips the others.
        </Alert>
      )}
    </Stack>
  );
}

const EDITOR: Editor<RecoveryPlan, PlanDraft> = {
  entity: PLAN,
  description: 'Choose the groups that are recovered together, and what each must wait for.',
  blank: () => ({ description: '', groups: [] }),
  draftOf: ({ description = '', groups }) => ({ description, groups }),
  problemOf: planProblem,
  Fields: PlanFields,
  create: (client, ref, draft) => client.plans.create.mutate({ ...ref, spec: specOf(draft) }),
  update: (client, ref, draft) => client.plans.update.mutate({ ...ref, spec: specOf(draft) }),
};

export function NewPlanPage(): ReactNode {
  return <NewEntityPage editor={EDITOR} />;
}

export function EditPlanPage(): ReactNode {
  return <EditEntityPage editor={EDITOR} />;
}
