import { objectionToDiscard, type ListedSnapshot } from '@site-recovery/api';
import { useState, type ReactNode } from 'react';
import { useRefusal } from '../client/permissions';
import { useZoneNames } from '../client/zones';
import { DataTable, type Column } from '../components/data-table';
import { formatBytes } from '../components/format';
import { SectionCard } from '../components/section-card';
import { Detail, Status } from '../components/status';
import { Ago } from '../components/time';
import type { VmRow } from '../vms/vm-row';
import { DiscardDialog } from './replica-dialogs';
import type { VmOperations } from './vm-operations';

export const PURPOSES = {
  Diverged: { tone: 'warning', text: 'Divergent data', detail: 'Writes that the other site never got' },
  BeforeRepair: { tone: 'warning', text: 'Before a repair', detail: 'The blocks that the repair overwrote' },
  BeforeResync: { tone: 'waiting', text: 'Before a resync', detail: 'It goes when the resync ends' },
} as const;

export function SnapshotsCard({ row, discards }: { row: VmRow } & Pick<VmOperations, 'discards'>): ReactNode {
  const { siteName } = useZoneNames();
  const refusal = useRefusal(row.zone, 'createDiscard');
  const [chosen, setChosen] = useState<ListedSnapshot>();
  const snapshots = row.request?.status?.keptSnapshots ?? [];
  // The dialog outlasts the snapshot, which may be gone before the operation's page opens.
  const asked = snapshots.find(({ name }) => name === chosen?.name) ?? chosen;
  if (snapshots.length === 0 && !asked) return null;

  const isGoing = ({ name }: ListedSnapshot): boolean =>
    discards.some(({ finished, object }) => !finished && object.spec.snapshotName === name);
  const columns: Column<ListedSnapshot>[] = [
    { title: 'Snapshot', breakWord: true, width: 30, cell: ({ name }) => name },
    {
      title: 'Holds',
      sortBy: ({ purpose }) => purpose,
      cell: (it) =>
        isGoing(it) ? <Status tone="busy" text="Being discarded" /> : <Status {...PURPOSES[it.purpose]} />,
    },
    {
      title: 'Site',
      width: 15,
      cell: ({ cluster, node }) => (
        <div>
          {siteName(row.zone, cluster)}
          <Detail>{node}</Detail>
        </div>
      ),
    },
    {
      title: 'Size',
      nowrap: true,
      sortBy: ({ sizeBytes }) => sizeBytes,
      cell: ({ sizeBytes }) => formatBytes(sizeBytes),
    },
    { title: 'Taken', sortBy: ({ createdAt }) => createdAt, cell: ({ createdAt }) => <Ago at={createdAt} /> },
  ];
  return (
    <SectionCard title="Kept snapshots">
      <DataTable
        id="snapshots"
        label="Kept snapshots"
        rows={snapshots}
        columns={columns}
        rowKey={({ name }) => name}
        defaultSort="-Taken"
        rowActions={(snapshot) => [
          {
            title: 'Discard',
            isDanger: true,
            disabledBecause:
              refusal ?? (isGoing(snapshot) ? 'It is being discarded.' : objectionToDiscard(snapshot, true)),
            onClick: () => setChosen(snapshot),
          },
        ]}
      />
      {asked && (
        <DiscardDialog
          row={row}
          snapshot={asked}
          disabledBecause={refusal}
          onClose={() => setChosen(undefined)}
        />
      )}
    </SectionCard>
  );
}
