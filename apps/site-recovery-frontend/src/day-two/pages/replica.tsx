// The operations on one VM's replica.
import { Alert, List, ListItem } from '@patternfly/react-core';
import {
  vmKey,
  type ReplicaReseed,
  type ReplicaVerification,
  type SnapshotDiscard,
} from '@site-recovery/api';
import type { ReactNode } from 'react';
import { routes, withParams } from '../../client/routes';
import { DataTable } from '../../components/data-table';
import { formatBytes } from '../../components/format';
import { Link } from '../../components/link';
import { Status } from '../../components/status';
import { DateTime } from '../../components/time';
import type { SiteName } from '../../operations/operation';
import { Percent } from '../../replicas/percent';
import { PURPOSES } from '../../replicas/snapshots-card';
import { showResult } from '../../replicas/verification-result';
import type { Parts } from './parts';

export function reseedParts(
  { metadata: { namespace }, spec, status = {} }: ReplicaReseed,
  siteName: SiteName,
): Parts {
  const { cluster, previousNode, nodeName, syncPercent, leftBehind, phase } = status;
  const node = (name: string | undefined): ReactNode =>
    name && cluster ? <Link href={routes.node(namespace, cluster, name)}>{name}</Link> : '–';
  const leftovers = [
    ...(leftBehind?.claims.map((name) => `The PVC ${name}, which lay beneath the old copy`) ?? []),
    ...(leftBehind?.snapshots.map((name) => `The snapshot ${name}, with divergent data`) ?? []),
  ];
  return {
    where: `at ${siteName(namespace, cluster ?? spec.cluster)}`,
    ...(phase === 'Completed' && {
      outcome: { variant: 'success', title: 'The VM has two current copies again' },
    }),
    facts: { 'Old copy': node(previousNode), 'New copy': node(nodeName) },
    children: (
      <>
        {phase === 'InProgress' && syncPercent !== undefined && (
          <Percent of="Sync of the new copy" value={syncPercent} />
        )}
        {leftovers.length > 0 && (
          <Alert isInline component="h2" variant="info" title="Kept, and yours to remove">
            <List>
              {leftovers.map((leftover) => (
                <ListItem key={leftover}>{leftover}</ListItem>
              ))}
            </List>
          </Alert>
        )}
      </>
    ),
  };
}

function verificationOutcome(verification: ReplicaVerification): Pick<Parts, 'outcome'> {
  const { metadata, spec, status } = verification;
  const result = showResult(verification);
  if (!result) return {};
  const vm = routes.vm({ namespace: metadata.namespace, name: vmKey(spec.virtualMachineRef) });
  const repair = {
    advice: 'If you trust the active copy, repair the standby from it.',
    link: { title: 'Repair', href: withParams(vm, { action: 'verify' }) },
  };
  const next = status?.result === 'Different' ? repair : undefined;
  return { outcome: { variant: result.tone === 'good' ? 'success' : 'danger', title: result.text, next } };
}

export function verificationParts(verification: ReplicaVerification): Parts {
  const { spec, status: { disks = [], differingBytes } = {} } = verification;
  return {
    ...verificationOutcome(verification),
    facts: {
      Differences: differingBytes === undefined ? '–' : formatBytes(differingBytes),
      ...(spec.reportOnly && { Repair: 'Not asked for' }),
    },
    children: disks.length > 0 && (
      <DataTable
        label="Findings on each disk"
        rows={disks}
        rowKey={({ name }) => name}
        defaultSort="Disk"
        columns={[
          { title: 'Disk', sortBy: ({ name }) => name, cell: ({ name }) => name },
          {
            title: 'To compare',
            sortBy: ({ totalBytes }) => totalBytes,
            cell: ({ totalBytes }) => formatBytes(totalBytes),
          },
          {
            title: 'Compared',
            width: 40,
            cell: ({ name, comparedBytes, totalBytes }) => (
              <Percent
                of={`Comparison of ${name}`}
                value={totalBytes > 0 ? Math.floor((100 * comparedBytes) / totalBytes) : 100}
              />
            ),
          },
          {
            title: 'Differences',
            sortBy: (disk) => disk.differingBytes,
            cell: (disk) =>
              disk.differingBytes > 0 ? (
                <Status tone="warning" text={formatBytes(disk.differingBytes)} />
              ) : (
                'None'
              ),
          },
        ]}
      />
    ),
  };
}

export function discardParts({ metadata, status }: SnapshotDiscard, siteName: SiteName): Parts {
  const snapshot = status?.snapshot;
  if (!snapshot) return {};
  return {
    where: `at ${siteName(metadata.namespace, snapshot.cluster)}`,
    facts: {
      Held: PURPOSES[snapshot.purpose].text,
      Size: formatBytes(snapshot.sizeBytes),
      Taken: <DateTime at={snapshot.createdAt} />,
    },
  };
}
