import { Content } from '@patternfly/react-core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useRefusals } from '../client/permissions';
import { useTRPC } from '../client/trpc';
import { ConfirmDialog } from '../components/confirm-dialog';
import type { ObjectRef } from '../components/object-page';
import { useToast } from '../components/toasts';
import { KINDS } from './kinds';
import type { Operation } from './operation';

interface DialogProps {
  operation: Operation;
  onClose: () => void;
}

function refOf({ metadata: { namespace = '', name } }: Operation): ObjectRef {
  return { namespace, name };
}

export function useWhyNot(action: 'abort' | 'delete', operation: Operation): string | undefined {
  const { kind, object } = operation;
  const { namespace } = refOf(operation);
  // A run is aborted or deleted with the rights that the operations it made would take.
  const made =
    'type' in object.spec ? (object.spec.type === 'drill' ? 'TestFailover' : 'FailoverRequest') : kind;
  const refusalIn = useRefusals([namespace]);
  const refusal = refusalIn(namespace, KINDS[kind][action]) ?? refusalIn(namespace, KINDS[made][action]);
  return refusal ?? (action === 'abort' ? operation.whyNoAbort : operation.whyNoDelete);
}

export function AbortDialog({ operation, onClose }: DialogProps): ReactNode {
  const { noun, route } = KINDS[operation.kind];
  const abort = useMutation(useTRPC()[route].abort.mutationOptions({ onSuccess: onClose }));
  return (
    <ConfirmDialog
      isDanger
      title={`Abort this ${noun}?`}
      confirmLabel={`Abort ${noun}`}
      cancelLabel={operation.finished ? 'Close' : 'Let it continue'}
      disabledBecause={useWhyNot('abort', operation)}
      mutation={abort}
      onConfirm={() => abort.mutate(refOf(operation))}
      onClose={onClose}
    >
      <Content component="p">{operation.whyNoAbort ?? operation.abortEffect}</Content>
    </ConfirmDialog>
  );
}

export function DeleteDialog({
  operation,
  onClose,
  onDeleted,
}: DialogProps & { onDeleted: () => void }): ReactNode {
  const { kind, metadata } = operation;
  const { noun, route } = KINDS[kind];
  const toast = useToast();
  const onSuccess = (): void => {
    toast({ variant: 'success', title: `Deleted ${metadata.name}` });
    onDeleted();
  };
  const remove = useMutation(useTRPC()[route].delete.mutationOptions({ onSuccess }));
  return (
    <ConfirmDialog
      isDanger
      title={`Delete this ${noun} from the history?`}
      confirmLabel="Delete"
      disabledBecause={useWhyNot('delete', operation)}
      mutation={remove}
      onConfirm={() => remove.mutate(refOf(operation))}
      onClose={onClose}
    >
      <Content component="p">
        The record of {metadata.name}, with its times and who asked, is gone for good
        {kind === 'PlanRun' && ', and so are those of the operations that it made'}. No VM is touched.
      </Content>
    </ConfirmDialog>
  );
}
