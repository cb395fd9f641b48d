import { Content, Form, FormGroup, FormSelect, FormSelectOption } from '@patternfly/react-core';
import type { ProtectionGroup } from '@site-recovery/api';
import { useMutation } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { use, useState, type ReactNode } from 'react';
import { useRefusal } from '../client/permissions';
import { routes } from '../client/routes';
import { useTRPC } from '../client/trpc';
import { keyOf } from '../client/watch-events';
import { useZoneNames, ZonesContext } from '../client/zones';
import { ConfirmDialog } from '../components/confirm-dialog';
import { RadioField, SelectField } from '../components/form/select-field';
import { Status } from '../components/status';
import { showCondition, whyNoDrill } from '../groups/group-state';
import { useIdempotencyKey } from '../operations/idempotency-key';
import { CLEANUP_POLICIES, TIME_LIMITS, type CleanupPolicy } from './drill-options';

interface StartDrillDialogProps {
  /** With more than one, the dialog asks which. */
  groups: [ProtectionGroup, ...ProtectionGroup[]];
  onClose: () => void;
}

export function StartDrillDialog({ groups, onClose }: StartDrillDialogProps): ReactNode {
  const router = useRouter();
  const { zoneName } = useZoneNames();
  const manyZones = use(ZonesContext).length > 1;
  const [chosen, setChosen] = useState(keyOf(groups[0]));
  const [cleanupPolicy, setCleanupPolicy] = useState<CleanupPolicy>('Automatic');
  const [timeout, setTimeLimit] = useState('30m');
  const idempotencyKey = useIdempotencyKey();
  const create = useMutation(
    useTRPC().drills.create.mutationOptions({ onSuccess: (drill) => router.replace(routes.drill(drill)) }),
  );

  const group = groups.find((candidate) => keyOf(candidate) === chosen) ?? groups[0];
  const { namespace = '', name } = group.metadata;
  const obstacle = useRefusal(namespace, 'createDrill') ?? whyNoDrill(group);
  const readiness = showCondition(group, 'FailoverReady');
  const ahead = group.status?.activeOperationRef?.name;
  return (
    <ConfirmDialog
      title={groups.length > 1 ? 'Run a drill' : `Run a drill of ${name}`}
      confirmLabel="Start drill"
      disabledBecause={obstacle}
      mutation={{ isPending: create.isPending || create.isSuccess, error: create.error }}
      onConfirm={() => create.mutate({ namespace, group: name, cleanupPolicy, timeout, idempotencyKey })}
      onClose={onClose}
    >
      <Content component="p">
        Copies of the VMs boot from snapshots at the standby site, cut off from production’s networks.
        Production runs on and stays protected; its writes pause for a moment while the snapshots are taken.
      </Content>
      <Form onSubmit={(event) => event.preventDefault()}>
        {groups.length > 1 && (
          <FormGroup fieldId="drill-group" label="Protection group">
            <FormSelect id="drill-group" value={keyOf(group)} onChange={(_event, key) => setChosen(key)}>
              {groups.map((option) => (
                <FormSelectOption
                  key={keyOf(option)}
                  value={keyOf(option)}
                  label={
                    option.metadata.name + (manyZones ? ` (${zoneName(option.metadata.namespace)})` : '')
                  }
                />
              ))}
            </FormSelect>
          </FormGroup>
        )}
        <RadioField
          label="When it has a result"
          value={cleanupPolicy}
          options={CLEANUP_POLICIES}
          onChange={setCleanupPolicy}
        />
        <SelectField
          label="Time limit for reaching a result"
          value={timeout}
          options={TIME_LIMITS}
          onChange={setTimeLimit}
        />
      </Form>
      {!obstacle && readiness.tone === 'bad' && (
        <Status
          tone="warning"
          text="The group is not ready to fail over, so the drill may fail."
          detail={readiness.detail}
        />
      )}
      {obstacle && <Status tone="warning" text={obstacle} />}
      {!obstacle && ahead && create.isIdle && (
        <Status tone="waiting" text={`It will wait for ${ahead} to end.`} />
      )}
    </ConfirmDialog>
  );
}
