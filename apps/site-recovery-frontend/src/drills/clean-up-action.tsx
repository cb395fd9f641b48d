import { Content } from '@patternfly/react-core';
import type { PlanRun, TestFailover } from '@site-recovery/api';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useRefusal } from '../client/permissions';
import { useTRPC } from '../client/trpc';
import { ActionButton } from '../components/action-button';
import { ConfirmDialog } from '../components/confirm-dialog';
import { whyNoCleanUp } from './drill-state';

interface CleanUpProps {
  route: 'drills' | 'runs';
  drill: TestFailover | PlanRun;
  whyNot: string | undefined;
  inRow?: boolean | undefined;
}

function CleanUp({ route, drill, whyNot, inRow }: CleanUpProps): ReactNode {
  const { namespace = '', name } = drill.metadata;
  const [confirming, setConfirming] = useState(false);
  const cleanUp = useMutation(
    useTRPC()[route].cleanUp.mutationOptions({ onSuccess: () => setConfirming(false) }),
  );
  const disabledBecause = useRefusal(namespace, 'editDrill') ?? whyNot;
  return (
    <>
      <ActionButton
        {...(inRow && { variant: 'link', isInline: true, 'aria-label': `Clean up ${name}` })}
        disabledBecause={disabledBecause}
        onClick={() => {
          cleanUp.reset();
          setConfirming(true);
        }}
      >
        Clean up
      </ActionButton>
      {confirming && (
        <ConfirmDialog
          title="Clean up this drill?"
          confirmLabel="Remove the copies"
          disabledBecause={disabledBecause}
          mutation={cleanUp}
          onConfirm={() => cleanUp.mutate({ namespace, name })}
          onClose={() => setConfirming(false)}
        >
          <Content component="p">
            The namespace {drill.status?.testNamespace} is deleted, with the copies and all that was written
            to them. Production is not touched, and the result stays in the history.
          </Content>
        </ConfirmDialog>
      )}
    </>
  );
}

export function CleanUpAction({ drill, inRow }: { drill: TestFailover; inRow?: boolean }): ReactNode {
  return <CleanUp route="drills" drill={drill} whyNot={whyNoCleanUp(drill)} inRow={inRow} />;
}

export function CleanUpRunAction({ run }: { run: PlanRun }): ReactNode {
  const refusal = useRefusal(run.metadata.namespace ?? '', 'editRun');
  const underWay = run.status?.inspection ? undefined : 'The clean-up is under way.';
  return <CleanUp route="runs" drill={run} whyNot={refusal ?? underWay} />;
}
