import { Content } from '@patternfly/react-core';
import { useMutation } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { use, type ReactNode } from 'react';
import { useRefusal, useRefusalInAnyZone, useRefusals } from '../../client/permissions';
import { useAction, withParams, type Params } from '../../client/routes';
import { errorMessage, useTRPC } from '../../client/trpc';
import { ZonesContext } from '../../client/zones';
import { ActionButton } from '../action-button';
import type { Action } from '../actions-menu';
import { ConfirmDialog } from '../confirm-dialog';
import { useToast } from '../toasts';
import type { Entity, Stored } from './entity';

/** `preset` gives the form its first values. */
export function CreateButton({ entity, preset = {} }: { entity: Entity; preset?: Params }): ReactNode {
  const router = useRouter();
  const refusal = useRefusalInAnyZone(entity.may.create);
  return (
    <ActionButton
      disabledBecause={use(ZonesContext).length === 0 ? 'Create a zone first.' : refusal}
      onClick={() => router.push(withParams(entity.newHref, preset))}
    >
      Create {entity.noun}
    </ActionButton>
  );
}

const namespacesOf = (objects: Stored[]): string[] =>
  objects.flatMap(({ metadata }) => metadata.namespace ?? []);

/** Each action is an address, so that it works the same from a list, from the object's page and from a link. */
export function useEntityActions(
  entity: Entity,
  objects: Stored[],
): (object: Stored) => [edit: Action, remove: Action] {
  const router = useRouter();
  const refusalIn = useRefusals(namespacesOf(objects));
  return ({ metadata }) => [
    {
      title: `Edit ${entity.noun}`,
      disabledBecause: refusalIn(metadata.namespace ?? '', entity.may.edit),
      onClick: () => router.push(entity.editHref(metadata)),
    },
    {
      title: `Delete ${entity.noun}`,
      isDanger: true,
      disabledBecause: refusalIn(metadata.namespace ?? '', entity.may.delete),
      onClick: () => router.push(withParams(entity.href(metadata), { action: 'delete' })),
    },
  ];
}

type Suspendable = Stored & { spec: { suspend: boolean } };

/** Suspends or resumes at once, since either is undone by the other. */
export function useSuspension(
  entity: Entity & { route: 'hooks' | 'schedules' },
  objects: Stored[],
): (object: Suspendable) => Action {
  const toast = useToast();
  const refusalIn = useRefusals(namespacesOf(objects));
  const change = useMutation(
    useTRPC()[entity.route].suspend.mutationOptions({
      onSuccess: (_nothing, { name, suspend }) =>
        toast({ variant: 'success', title: `${suspend ? 'Suspended' : 'Resumed'} ${name}` }),
      onError: (error, { name }) =>
        toast({ variant: 'danger', title: `${name} was not changed`, detail: errorMessage(error) }),
    }),
  );
  return ({ metadata: { namespace = '', name }, spec: { suspend } }) => ({
    title: suspend ? 'Resume' : 'Suspend',
    disabledBecause: refusalIn(namespace, entity.may.edit),
    onClick: () => change.mutate({ namespace, name, suspend: !suspend }),
  });
}

/** Open while the address says `action=delete`. */
export function DeleteEntityDialog({ entity, object }: { entity: Entity; object: Stored }): ReactNode {
  const { namespace = '', name } = object.metadata;
  const router = useRouter();
  const toast = useToast();
  const dialog = useAction('delete');
  const refusal = useRefusal(namespace, entity.may.delete);
  const onSuccess = (): void => {
    toast({ variant: 'success', title: `Deleted ${name}` });
    router.replace(entity.list.href);
  };
  const remove = useMutation(useTRPC()[entity.route].delete.mutationOptions({ onSuccess }));
  if (!dialog.isOpen) return null;
  return (
    <ConfirmDialog
      isDanger
      title={`Delete ${name}?`}
      confirmLabel="Delete"
      typeToConfirm={name}
      disabledBecause={refusal}
      mutation={remove}
      onConfirm={() => remove.mutate({ namespace, name })}
      onClose={dialog.close}
    >
      <Content component="p">{entity.deletion}</Content>
    </ConfirmDialog>
  );
}
