import { Grid, GridItem } from '@patternfly/react-core';
import {
  CLUSTER_IDS,
  zoneCluster,
  type ClusterId,
  type Condition,
  type LabelSelector,
  type ProtectionZone,
} from '@site-recovery/api';
import type { ZoneComponent } from '@site-recovery/backend';
import type { ReactNode } from 'react';
import { useLiveComponents, useLiveSites } from '../client/live';
import { keyOf } from '../client/watch-events';
import { DataTable, type Column } from '../components/data-table';
import { FactRow, Facts } from '../components/facts';
import { NoSectionData } from '../components/page-states';
import { SectionCard } from '../components/section-card';
import { Status } from '../components/status';
import { DateTime } from '../components/time';
import { SiteName } from './site-name';
import { refOf, showEncryption, showSite, showZone } from './zone-state';

const CONDITION_COLUMNS: Column<Condition>[] = [
  { title: 'Type', nowrap: true, cell: ({ type }) => type },
  { title: 'Status', nowrap: true, cell: ({ status }) => status },
  { title: 'Since', nowrap: true, cell: ({ lastTransitionTime }) => <DateTime at={lastTransitionTime} /> },
  { title: 'Reason', nowrap: true, cell: ({ reason }) => reason },
  { title: 'Message', cell: ({ message }) => message },
];

function describeSelector({ matchLabels = {}, matchExpressions = [] }: LabelSelector = {}): string {
  const terms = [
    ...Object.entries(matchLabels).map(([key, value]) => `${key}=${value}`),
    ...matchExpressions.map(
      ({ key, operator, values }) => `${key} ${operator}${values ? ` (${values.join(', ')})` : ''}`,
    ),
  ];
  return terms.join(', ') || 'All';
}

function SiteCard({ zone, id }: { zone: ProtectionZone; id: ClusterId }): ReactNode {
  const { name, storage, replicationCIDR, kubeconfigSecretRef } = zoneCluster(zone, id);
  const status = zone.status?.clusters?.find(({ clusterID }) => clusterID === id);
  return (
    <SectionCard title={name} isFullHeight>
      <Facts
        isCompact
        isHorizontal
        horizontalTermWidthModifier={{ default: '18ch' }}
        facts={{
          Status: <Status {...showSite(zone, id)} />,
          'Cluster ID': id,
          Kubernetes: status?.version ?? '–',
          'Ready nodes': status?.nodes === undefined ? '–' : `${status.readyNodes ?? 0} of ${status.nodes}`,
          'Thin pool': `${storage.volumeGroup}/${storage.thinPool}`,
          'Replication network': replicationCIDR ?? 'Nodes’ internal addresses',
          'Kubeconfig Secret': kubeconfigSecretRef.name,
        }}
      />
    </SectionCard>
  );
}

function Components({ zone }: { zone: ProtectionZone }): ReactNode {
  const { namespace } = refOf(zone);
  const { items, problem } = useLiveComponents({ namespace });
  const sites = useLiveSites({ namespace }).items;
  if (!items) return <NoSectionData problem={problem} />;
  if (items.length === 0) return <Status tone="waiting" text="Nothing has been installed yet." />;

  const columns: Column<ZoneComponent>[] = [
    {
      title: 'Cluster',
      cell: ({ cluster }) =>
        cluster === 'quorum' ? 'Quorum' : <SiteName zone={zone} id={cluster} sites={sites} />,
    },
    { title: 'Component', cell: ({ component }) => component },
    {
      title: 'Ready pods',
      nowrap: true,
      cell: ({ cluster, ready, wanted }) => {
        const isStale = sites?.some(({ clusterID, state }) => clusterID === cluster && state === 'Stale');
        const tone = ready === 0 ? 'bad' : ready < wanted ? 'warning' : 'good';
        return <Status tone={isStale ? 'unknown' : tone} text={`${ready} of ${wanted}`} />;
      },
    },
    { title: 'Image', cell: ({ image }) => image },
  ];
  return (
    <DataTable
      id="components"
      label="Components"
      rows={items}
      columns={columns}
      rowKey={keyOf}
      defaultSort="Cluster"
    />
  );
}

export function DetailsTab({ zone }: { zone: ProtectionZone }): ReactNode {
  const { metadata, spec, status } = zone;
  const conditions = status?.conditions ?? [];
  return (
    <Grid hasGutter>
      <FactRow
        facts={{
          Status: <Status {...showZone(zone)} />,
          Namespace: metadata.namespace,
          'VM namespaces': describeSelector(spec.namespaceSelector),
          Encryption: <Status {...showEncryption(zone)} />,
          'Replication ports': `${spec.portRange.from} to ${spec.portRange.to}`,
          'Resync rate limit': spec.maxResyncRate ? `${spec.maxResyncRate}B/s` : 'The default',
        }}
      />
      {CLUSTER_IDS.map((id) => (
        <GridItem key={id} lg={6}>
          <SiteCard zone={zone} id={id} />
        </GridItem>
      ))}
      <SectionCard title="Components">
        <Components zone={zone} />
      </SectionCard>
      <SectionCard title="Conditions">
        {conditions.length === 0 ? (
          <Status tone="waiting" text="None has been reported yet." />
        ) : (
          <DataTable
            id="conditions"
            label="Conditions"
            rows={conditions}
            columns={CONDITION_COLUMNS}
            rowKey={({ type }) => type}
            defaultSort="Type"
          />
        )}
      </SectionCard>
    </Grid>
  );
}
