import { Checkbox, Content, Form } from '@patternfly/react-core';
import { mayBeOnlyCopy, objectionToDiscard, type ClusterId, type ListedSnapshot } from '@site-recovery/api';
import { use, useState, type ReactNode } from 'react';
import { useLiveNodes } from '../client/live';
import { useZoneNames, ZonesContext } from '../client/zones';
import { ConfirmDialog } from '../components/confirm-dialog';
import { RadioField, SelectField } from '../components/form/select-field';
import { formatBytes, formatDateTime } from '../components/format';
import { Status } from '../components/status';
import { useStart } from '../day-two/use-start';
import type { VmRow } from '../vms/vm-row';
import { zonePool } from '../zones/zone-state';

interface DialogProps {
  row: VmRow;
  disabledBecause: string | undefined;
  onClose: () => void;
}

const ANY_NODE = '';

function sizeOf({ replication }: VmRow): string {
  return formatBytes(replication?.disks.reduce((sum, { sizeBytes = 0 }) => sum + sizeBytes, 0) ?? 0);
}

export function VerifyDialog({ row, ...dialog }: DialogProps): ReactNode {
  const { zone: namespace, vm } = row;
  const knownToDiffer = row.replication?.reason === 'CopiesDiffer';
  const [mode, setMode] = useState<'repair' | 'report'>('repair');
  const [onlyKnown, setOnlyKnown] = useState(knownToDiffer);
  const choices = { reportOnly: mode === 'report', onlyKnownDifferences: knownToDiffer && onlyKnown };
  const start = useStart('ReplicaVerification', (client, idempotencyKey) =>
    client.verifications.create.mutate({ namespace, idempotencyKey, vm, ...choices }),
  );
  return (
    <ConfirmDialog title={`Verify the replica of ${vm.name}`} confirmLabel="Verify" {...start} {...dialog}>
      <Content component="p">
        Both copies are read and compared block by block, {sizeOf(row)} at each site. The VM runs on, though
        its disks may be slower meanwhile.
      </Content>
      <Form onSubmit={(event) => event.preventDefault()}>
        <RadioField
          label="Where the copies differ"
          value={mode}
          onChange={setMode}
          options={[
            {
              value: 'repair',
              label: 'Repair the standby',
              description: 'Its blocks are kept in a snapshot, then overwritten from the active copy.',
            },
            {
              value: 'report',
              label: 'Only report',
              description: 'Choose this if you doubt the active site’s storage.',
            },
          ]}
        />
        {knownToDiffer && (
          <Checkbox
            id="only-known-differences"
            label="Compare only the parts that were found to differ"
            isChecked={onlyKnown}
            onChange={(_event, checked) => setOnlyKnown(checked)}
          />
        )}
      </Form>
    </ConfirmDialog>
  );
}

export function ReseedDialog({ row, standby, ...dialog }: DialogProps & { standby: ClusterId }): ReactNode {
  const { zone: namespace, vm, request } = row;
  const site = useZoneNames().siteName(namespace, standby);
  const zone = use(ZonesContext).find(({ metadata }) => metadata.namespace === namespace);
  const present = request?.status?.hosts?.find(({ cluster }) => cluster === standby)?.nodeName;
  const nodes = (useLiveNodes({ namespace }).items ?? []).filter(
    ({ clusterID, ready }) => clusterID === standby && ready,
  );
  const [chosen, setChosen] = useState(ANY_NODE);
  const [consents, setConsents] = useState(false);
  const staysOnNode = chosen === ANY_NODE ? nodes.every(({ node }) => node === present) : chosen === present;
  const mayNeedConsent = staysOnNode || row.replication?.health === 'Degraded';
  const start = useStart('ReplicaReseed', (client, idempotencyKey) =>
    client.reseeds.create.mutate({
      namespace,
      idempotencyKey,
      vm,
      cluster: standby,
      nodeName: chosen || undefined,
      acceptDataLoss: (mayNeedConsent && consents) || undefined,
    }),
  );
  const options = nodes.map((node) => {
    const pool = zone && zonePool(zone, node);
    return {
      value: node.node,
      label: node.node === present ? `${node.node} (the present node)` : node.node,
      description: pool
        ? `Its pool has ${formatBytes(pool.sizeBytes - pool.usedBytes)} free.`
        : 'It lacks the zone’s pool.',
    };
  });
  const anyNode = {
    value: ANY_NODE,
    label: 'Any that fits',
    description: 'Another node if one fits, or else the present one.',
  };
  return (
    <ConfirmDialog
      title={`Re-seed the replica of ${vm.name}?`}
      confirmLabel="Re-seed"
      isDanger
      {...start}
      {...dialog}
    >
      <Content component="p">
        The standby copy at {site} is given up, and a new one of {sizeOf(row)} is synced from the active site.
        The VM runs on.
      </Content>
      <Status
        tone="warning"
        text="Until that sync ends, the VM has one current copy and cannot fail over without loss."
      />
      <Form onSubmit={(event) => event.preventDefault()}>
        <SelectField
          label="Node for the new copy"
          value={chosen}
          onChange={setChosen}
          options={[anyNode, ...options.sort((a, b) => a.value.localeCompare(b.value))]}
        />
        {mayNeedConsent && (
          <Checkbox
            id="reseed-gives-up-usable-copy"
            label="Give up the old copy even if it is usable"
            description="Needed while the link is down, or for a new copy on the same node. If the active site is then lost, there may be nothing to boot."
            isChecked={consents}
            onChange={(_event, checked) => setConsents(checked)}
          />
        )}
      </Form>
    </ConfirmDialog>
  );
}

export function DiscardDialog({
  row,
  snapshot,
  disabledBecause,
  onClose,
}: DialogProps & { snapshot: ListedSnapshot }): ReactNode {
  const { zone: namespace, vm } = row;
  const site = useZoneNames().siteName(namespace, snapshot.cluster);
  const isOnlyCopy = mayBeOnlyCopy(snapshot);
  const content =
    snapshot.purpose === 'Diverged'
      ? `writes that ${vm.name} made at ${site} and that never reached the other site`
      : `the blocks that a repair overwrote at ${site}`;
  const start = useStart('SnapshotDiscard', (client, idempotencyKey) =>
    client.discards.create.mutate({
      namespace,
      idempotencyKey,
      vm,
      snapshotName: snapshot.name,
      acceptDataLoss: isOnlyCopy,
    }),
  );
  return (
    <ConfirmDialog
      title="Discard this snapshot?"
      confirmLabel="Discard"
      isDanger
      typeToConfirm={isOnlyCopy ? vm.name : undefined}
      disabledBecause={disabledBecause ?? objectionToDiscard(snapshot, true)}
      {...start}
      onClose={onClose}
    >
      <Content component="p">
        {snapshot.name}, taken at {site} on {formatDateTime(snapshot.createdAt)}, is removed for good. That
        frees at most {formatBytes(snapshot.sizeBytes)}.
      </Content>
      {isOnlyCopy && (
        <Status tone="warning" text={`It is the only copy of ${content}. Copy out what you need first.`} />
      )}
    </ConfirmDialog>
  );
}
