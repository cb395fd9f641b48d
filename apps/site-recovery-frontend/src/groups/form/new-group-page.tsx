import {
  Form,
  FormGroup,
  FormHelperText,
  FormSelect,
  FormSelectOption,
  HelperText,
  HelperTextItem,
  TextInput,
} from '@patternfly/react-core';
import type { GroupMember } from '@site-recovery/api';
import { useMutation } from '@tanstack/react-query';
import { useRouter, useSearchParams } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { useLiveGroups, useLiveZones } from '../../client/live';
import { useRefusal } from '../../client/permissions';
import { routes } from '../../client/routes';
import { useTRPC } from '../../client/trpc';
import { useZoneNames } from '../../client/zones';
import { secondsOf } from '../../components/form/durations';
import { PageHeader } from '../../components/page-header';
import { NoData, NotFound } from '../../components/page-states';
import { nameProblem } from './draft';
import { GroupForm } from './group-form';

function NewGroup({ namespaces, initial }: { namespaces: string[]; initial: string }): ReactNode {
  const router = useRouter();
  const { zoneName } = useZoneNames();
  const [namespace, setNamespace] = useState(initial);
  const [name, setName] = useState('');
  const [members, setMembers] = useState<GroupMember[]>([]);
  const [target, setTarget] = useState('');
  const create = useMutation(
    useTRPC().groups.create.mutationOptions({ onSuccess: (group) => router.replace(routes.group(group)) }),
  );
  const taken = useLiveGroups({ namespace }).items?.map(({ metadata }) => metadata.name) ?? [];
  // The new group is seen a moment before its page opens.
  const problem = nameProblem(name, create.isPending || create.isSuccess ? [] : taken);
  const invalid = name !== '' && problem !== undefined;

  return (
    <>
      <PageHeader
        title="Create protection group"
        description="Choose the virtual machines that fail over together, and the order that they boot in."
        parent={{ title: 'Protection groups', href: routes.groups }}
      />
      <GroupForm
        namespace={namespace}
        stored={undefined}
        members={members}
        onChange={setMembers}
        target={{ value: target, onChange: setTarget }}
        mutation={create}
        cancelHref={routes.groups}
        submit={{
          label: 'Create',
          disabledBecause: useRefusal(namespace, 'createGroup') ?? problem,
          onClick: () =>
            create.mutate({
              namespace,
              name,
              virtualMachines: members,
              recoveryTimeTargetSeconds: secondsOf(target),
            }),
        }}
      >
        <Form isWidthLimited onSubmit={(event) => event.preventDefault()}>
          {namespaces.length > 1 && (
            <FormGroup isRequired fieldId="group-zone" label="Zone">
              <FormSelect
                id="group-zone"
                value={namespace}
                onChange={(_event, chosen) => {
                  setNamespace(chosen);
                  setMembers([]);
                }}
              >
                {namespaces.map((option) => (
                  <FormSelectOption key={option} value={option} label={zoneName(option)} />
                ))}
              </FormSelect>
            </FormGroup>
          )}
          <FormGroup isRequired fieldId="group-name" label="Name">
            <TextInput
              isRequired
              id="group-name"
              autoComplete="off"
              spellCheck={false}
              aria-describedby="group-name-help"
              validated={invalid ? 'error' : 'default'}
              value={name}
              onChange={(_event, text) => setName(text.trim())}
            />
            <FormHelperText>
              <HelperText id="group-name-help" isLiveRegion>
                <HelperTextItem variant={invalid ? 'error' : 'default'}>
                  {invalid ? problem : `Unique in zone ${zoneName(namespace)}. It cannot be changed later.`}
                </HelperTextItem>
              </HelperText>
            </FormHelperText>
          </FormGroup>
        </Form>
      </GroupForm>
    </>
  );
}

export function NewGroupPage(): ReactNode {
  const asked = useSearchParams().get('namespace');
  const { items: zones, problem } = useLiveZones({});
  if (!zones) return <NoData problem={problem} />;
  const namespaces = zones.flatMap(({ metadata }) => metadata.namespace ?? []).sort();
  const initial = namespaces.find((namespace) => namespace === asked) ?? namespaces[0];
  if (initial) return <NewGroup namespaces={namespaces} initial={initial} />;
  return (
    <NotFound title="No zone for a group">
      Groups live in a zone, and there is none that you may read.
    </NotFound>
  );
}
