import { Alert, ClipboardCopy, Content, PageSection, Stack, type AlertProps } from '@patternfly/react-core';
import { ServerIcon } from '@patternfly/react-icons';
import {
  nodesInUse,
  previewDrain,
  resolveCluster,
  type DrainPreview,
  type ProtectionZone,
} from '@site-recovery/api';
import type { ZoneNode } from '@site-recovery/backend';
import { use, type ReactNode } from 'react';
import { useLiveEvacuations, useLiveNodes, useLiveSites, type Live } from '../client/live';
import { useRefusal } from '../client/permissions';
import { routes, useAction, withParams } from '../client/routes';
import { useZoneNames, ZonesContext } from '../client/zones';
import { ActionButton } from '../components/action-button';
import { FactRow } from '../components/facts';
import { countOf } from '../components/format';
import { LinkButton } from '../components/link-button';
import { ObjectPage, type ObjectRef } from '../components/object-page';
import { PageHeader } from '../components/page-header';
import { Empty } from '../components/page-states';
import { PageTabs } from '../components/page-tabs';
import { Status } from '../components/status';
import { evacuationOperation } from '../day-two/operations';
import { OperationTable } from '../operations/operation-table';
import { SiteName } from '../zones/site-name';
import { titleOf } from '../zones/zone-state';
import { EvacuateDialog } from './evacuate-dialog';
import { HeldVmTable } from './held-vm-table';
import { DRAIN_STATES, useZoneObjects } from './node-state';

interface NodeView {
  metadata: ObjectRef;
  zone: ProtectionZone;
  preview: DrainPreview;
  /** Absent for a node that is gone, though copies are still placed on it. */
  agent?: ZoneNode;
}

function useNode({ namespace, name }: ObjectRef): Live<NodeView> {
  const zone = use(ZonesContext).find(({ metadata }) => metadata.namespace === namespace);
  const { objects, problem } = useZoneObjects(namespace);
  const agents = useLiveNodes({ namespace, name });
  if (!objects || !agents.items) return { problem: problem ?? agents.problem };
  const [agent] = agents.items;
  const node = agent
    ? { cluster: agent.clusterID, nodeName: agent.node }
    : nodesInUse(objects.requests).find(({ cluster, nodeName }) => `${cluster}/${nodeName}` === name);
  if (!node) return { items: [] };
  return {
    items: zone && [{ metadata: { namespace, name }, zone, agent, preview: previewDrain(node, objects) }],
  };
}

function Forecast({ preview }: { preview: DrainPreview }): ReactNode {
  const { state, summary, nodeName, groups, ungrouped, vms, warnings } = preview;
  const disrupts = vms.some(({ effect }) => effect === 'StopsVm' || effect === 'WaitsForVm');
  const calm: AlertProps['variant'] = state === 'Draining' || state === 'Drained' ? 'info' : 'success';
  const command =
    state === 'Drained'
      ? `kubectl uncordon ${nodeName}`
      : `kubectl drain ${nodeName} --ignore-daemonsets --delete-emptydir-data`;
  return (
    <>
      <Alert isInline component="h2" variant={disrupts ? 'warning' : calm} title={summary}>
        {groups.length > 0 && (
          <Content component="p">
            Evacuate the node to move {countOf(groups.length, 'group')} to the other site, with no data lost.
          </Content>
        )}
        {ungrouped.length > 0 && (
          <Content component="p">
            No evacuation can move the {countOf(ungrouped.length, 'VM')} in no group.
          </Content>
        )}
        {!disrupts && state !== 'Draining' && (
          <ClipboardCopy variant="inline-compact" isCode hoverTip="Copy" clickTip="Copied">
            {command}
          </ClipboardCopy>
        )}
      </Alert>
      {warnings.map((warning) => (
        <Alert key={warning} isInline component="p" variant="warning" title={warning} />
      ))}
    </>
  );
}

function NodeFacts({ node: { zone, agent, preview, metadata } }: { node: NodeView }): ReactNode {
  const sites = useLiveSites({ namespace: metadata.namespace }).items;
  const active = preview.vms.filter(({ role }) => role === 'Active').length;
  return (
    <FactRow
      facts={{
        Site: <SiteName zone={zone} id={preview.cluster} sites={sites} />,
        // A node's state is known only from the copies on it.
        ...(preview.vms.length > 0 && { State: <Status {...DRAIN_STATES[preview.state]} /> }),
        Agent: agent?.ready ? (
          <Status tone="good" text="Ready" detail={`DRBD ${agent.drbdVersion ?? ''}`} />
        ) : (
          <Status tone="bad" text={agent ? 'Not ready' : 'Not found'} detail={agent?.message} />
        ),
        Copies: `${active} active, ${preview.vms.length - active} standby`,
        Address: agent?.address ?? '–',
      }}
    />
  );
}

function Node({ node }: { node: NodeView }): ReactNode {
  const { zone, preview } = node;
  const { namespace } = node.metadata;
  const { siteName } = useZoneNames();
  const dialog = useAction('evacuate');
  const evacuations = (useLiveEvacuations({ namespace }).items ?? [])
    .filter(
      ({ spec }) =>
        spec.nodeName === preview.nodeName && resolveCluster(zone, spec.cluster) === preview.cluster,
    )
    .map((evacuation) => evacuationOperation(evacuation, siteName));
  const underWay = evacuations.find(({ finished }) => !finished);
  const refusal =
    useRefusal(namespace, 'createEvacuation') ??
    (preview.groups.length === 0 ? 'No group has an active VM on this node.' : undefined);
  return (
    <>
      <PageHeader
        title={preview.nodeName}
        description={`Node of ${siteName(namespace, preview.cluster)}, in zone ${titleOf(zone)}`}
        parent={{ title: titleOf(zone), href: withParams(routes.zone(zone.metadata), { tab: 'nodes' }) }}
        action={
          underWay ? (
            <LinkButton href={underWay.href}>Follow the evacuation</LinkButton>
          ) : (
            <ActionButton disabledBecause={refusal} onClick={dialog.open}>
              Evacuate
            </ActionButton>
          )
        }
      />
      <PageSection>
        <Stack hasGutter>
          <Forecast preview={preview} />
          <NodeFacts node={node} />
        </Stack>
      </PageSection>
      <PageTabs
        tabs={{
          Copies:
            preview.vms.length > 0 ? (
              <HeldVmTable namespace={namespace} preview={preview} />
            ) : (
              <Empty title="No copies" icon={ServerIcon}>
                No VM of this zone has its disks or their replica on this node.
              </Empty>
            ),
          ...(evacuations.length > 0 && {
            Evacuations: (
              <OperationTable label="Evacuations" operations={evacuations} without={['Acts on', 'Type']} />
            ),
          }),
        }}
      />
      {dialog.isOpen && (
        <EvacuateDialog namespace={namespace} preview={preview} refusal={refusal} onClose={dialog.close} />
      )}
    </>
  );
}

export function NodePage(): ReactNode {
  return (
    <ObjectPage noun="Node" useLive={useNode}>
      {(node) => <Node node={node} />}
    </ObjectPage>
  );
}
