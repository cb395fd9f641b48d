import { Alert, Content, Form } from '@patternfly/react-core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTRPCClient } from '../client/trpc';
import { useZoneNames } from '../client/zones';
import { ConfirmDialog } from '../components/confirm-dialog';
import { countOf, listOf } from '../components/format';
import { useToast } from '../components/toasts';
import { restartNotBefore, restarts, whyNotHold, type Hold } from './protect/plan';
import { RestartChoice } from './restart-choice';
import type { VmRow } from './vm-row';

interface UnprotectDialogProps {
  rows: VmRow[];
  refusal: string | undefined;
  onClose: () => void;
}

export function UnprotectDialog({ rows, refusal, onClose }: UnprotectDialogProps): ReactNode {
  const client = useTRPCClient();
  const toast = useToast();
  const { siteName } = useZoneNames();
  const [only] = rows.length === 1 ? rows : [];
  const subject = only?.vm.name ?? countOf(rows.length, 'VM');
  const [hold, setHold] = useState<Hold>();
  const problem = whyNotHold(hold, Date.now());
  const unprotect = useMutation({
    mutationFn: async () => {
      // After an error, the next attempt leaves out those that have begun.
      for (const { zone, protection, request } of rows) {
        if (!protection || protection.deleting) continue;
        const ref = { namespace: zone, name: protection.name };
        const notBefore = restartNotBefore(hold);
        // A time that is left from protecting would hold this restart too.
        if (notBefore !== request?.spec.restartNotBefore)
          await client.protections.scheduleRestart.mutate({ ...ref, notBefore });
        await client.protections.delete.mutate(ref);
      }
    },
    onSuccess: () => {
      toast({ variant: 'success', title: `Unprotecting ${subject}` });
      onClose();
    },
  });
  const groups = [...new Set(rows.flatMap(({ group }) => group ?? []))];
  const stranded = rows.filter(({ stale }) => stale).map(({ vm }) => vm.name);
  const moved = rows.flatMap(({ vm, zone, request }) => {
    const { activeCluster, originCluster } = request?.status ?? {};
    return activeCluster && activeCluster !== originCluster
      ? `${vm.name} at ${siteName(zone, activeCluster)}`
      : [];
  });
  return (
    <ConfirmDialog
      isDanger
      title={`Unprotect ${subject}?`}
      confirmLabel="Unprotect"
      typeToConfirm={only?.vm.name ?? 'unprotect'}
      disabledBecause={refusal ?? problem}
      mutation={unprotect}
      onConfirm={() => unprotect.mutate()}
      onClose={onClose}
    >
      {stranded.length > 0 && (
        <Alert
          isInline
          variant="danger"
          component="h2"
          title={`The site of ${listOf(stranded)} does not answer`}
        >
          Unprotecting recovers nothing. To bring a VM up at the other site, fail over its group.
        </Alert>
      )}
      <Content>
        {!only && <p>{listOf(rows.map(({ vm }) => vm.name))}</p>}
        <ul>
          <li>
            <strong>A running VM restarts once</strong>, and keeps all its data. Only a few restart at a time,
            and a paused one waits until it is unpaused or stopped.
          </li>
          <li>The copy and the standby at the other site are removed, so it can no longer be recovered.</li>
          {moved.length > 0 && (
            <li>A VM that has failed over stays where it is, on a local volume: {listOf(moved)}.</li>
          )}
          {groups.length > 0 && (
            <li>
              A group with an unprotected VM is not ready to fail over. Take {only ? 'it' : 'them'} out of{' '}
              {listOf(groups)} too.
            </li>
          )}
        </ul>
      </Content>
      {rows.some(restarts) && (
        <Form onSubmit={(event) => event.preventDefault()}>
          <RestartChoice
            hold={hold}
            problem={problem}
            onChange={setHold}
            now="As soon as it has its turn."
            later="A running VM stays untouched, and can be failed over, until then."
          />
        </Form>
      )}
    </ConfirmDialog>
  );
}
