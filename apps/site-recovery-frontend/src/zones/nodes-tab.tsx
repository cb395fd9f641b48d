import { Progress } from '@patternfly/react-core';
import { ServerIcon } from '@patternfly/react-icons';
import {
  previewDrain,
  zoneCluster,
  type DrainPreview,
  type NodePool,
  type ProtectionZone,
} from '@site-recovery/api';
import type { ZoneNode } from '@site-recovery/backend';
import type { ReactNode } from 'react';
import { useLiveNodes, useLiveSites } from '../client/live';
import { routes } from '../client/routes';
import { keyOf } from '../client/watch-events';
import { DataTable, type Column } from '../components/data-table';
import { formatBytes } from '../components/format';
import { Link } from '../components/link';
import { Empty, NoSectionData } from '../components/page-states';
import { Detail, Status } from '../components/status';
import { DRAIN_STATES, useZoneObjects } from '../nodes/node-state';
import { SiteName } from './site-name';
import { refOf, zonePool } from './zone-state';

const FILLING_PERCENT = 80;

const percentUsed = (pool: NodePool | undefined): number =>
  pool?.sizeBytes ? (100 * pool.usedBytes) / pool.sizeBytes : 0;
const readiness = ({ ready }: ZoneNode): string => (ready ? 'Ready' : 'Not ready');

function PoolUse({ node, pool }: { node: string; pool: NodePool }): ReactNode {
  const percent = percentUsed(pool);
  return (
    <div>
      <Progress
        size="sm"
        measureLocation="outside"
        aria-label={`Pool use on ${node}`}
        value={Math.round(percent)}
        variant={percent >= FILLING_PERCENT ? 'warning' : undefined}
      />
      <Detail>
        {formatBytes(pool.usedBytes)} of {formatBytes(pool.sizeBytes)}
      </Detail>
    </div>
  );
}

function Copies({ preview }: { preview: DrainPreview | undefined }): ReactNode {
  if (!preview) return '–';
  const { vms, state } = preview;
  const active = vms.filter(({ role }) => role === 'Active').length;
  const text = vms.length > 0 ? `${active} active, ${vms.length - active} standby` : 'None';
  return state === 'InService' ? text : <Status {...DRAIN_STATES[state]} detail={text} />;
}

export function NodesTab({ zone }: { zone: ProtectionZone }): ReactNode {
  const { namespace } = refOf(zone);
  const { items, problem } = useLiveNodes({ namespace });
  const sites = useLiveSites({ namespace }).items;
  const { objects } = useZoneObjects(namespace);
  if (!items) return <NoSectionData problem={problem} />;
  if (items.length === 0) {
    return (
      <Empty title="No nodes" icon={ServerIcon}>
        A worker appears here once its site answers and the zone’s agent runs on it.
      </Empty>
    );
  }

  const siteOf = ({ clusterID }: ZoneNode): string => zoneCluster(zone, clusterID).name;
  const poolOf = (node: ZoneNode): NodePool | undefined => zonePool(zone, node);
  const previews = new Map(
    items.map((it) => [it, objects && previewDrain({ cluster: it.clusterID, nodeName: it.node }, objects)]),
  );
  const columns: Column<ZoneNode>[] = [
    {
      title: 'Node',
      sortBy: ({ node }) => node,
      cell: ({ clusterID, node }) => <Link href={routes.node(namespace, clusterID, node)}>{node}</Link>,
    },
    {
      title: 'Site',
      sortBy: siteOf,
      cell: ({ clusterID }) => <SiteName zone={zone} id={clusterID} sites={sites} />,
    },
    {
      title: 'Status',
      sortBy: readiness,
      cell: (node) => {
        const isStale = sites?.some(
          ({ clusterID, state }) => clusterID === node.clusterID && state === 'Stale',
        );
        const tone = node.ready ? 'good' : 'bad';
        return (
          <Status
            tone={isStale ? 'unknown' : tone}
            text={readiness(node)}
            detail={!node.ready && node.message}
          />
        );
      },
    },
    {
      title: 'Copies',
      sortBy: (node) => previews.get(node)?.vms.length ?? 0,
      cell: (node) => <Copies preview={previews.get(node)} />,
    },
    {
      title: 'DRBD',
      wideOnly: true,
      nowrap: true,
      sortBy: ({ drbdVersion = '' }) => drbdVersion,
      cell: ({ drbdVersion }) => drbdVersion ?? 'Not loaded',
    },
    { title: 'Address', nowrap: true, wideOnly: true, cell: ({ address }) => address ?? '–' },
    {
      title: 'Pool use',
      width: 20,
      sortBy: (node) => percentUsed(poolOf(node)),
      cell: (node) => {
        const pool = poolOf(node);
        return pool ? (
          <PoolUse node={node.node} pool={pool} />
        ) : (
          <Status tone="warning" text="Lacks the zone’s pool" />
        );
      },
    },
  ];
  return (
    <DataTable
      label="Nodes"
      rows={items}
      columns={columns}
      rowKey={keyOf}
      defaultSort="Site"
      search={{ placeholder: 'Find a node', text: ({ node, address = '' }) => `${node}\n${address}` }}
      filters={[
        { title: 'Site', value: siteOf },
        { title: 'Status', value: readiness },
      ]}
    />
  );
}
