import { Alert, Content, Form } from '@patternfly/react-core';
import {
  otherCluster,
  resolveCluster,
  vmKey,
  zoneCluster,
  type ProtectionZone,
  type ZoneClusterStatus,
} from '@site-recovery/api';
import { useState, type ReactNode } from 'react';
import { useLiveProtections, useLiveRebuilds } from '../client/live';
import { useRefusal } from '../client/permissions';
import { routes, useAction } from '../client/routes';
import { ActionButton } from '../components/action-button';
import { ConfirmDialog } from '../components/confirm-dialog';
import { Facts } from '../components/facts';
import { SelectField } from '../components/form/select-field';
import { countOf, listOf } from '../components/format';
import { LinkButton } from '../components/link-button';
import { Status } from '../components/status';
import { useStart } from '../day-two/use-start';
import { refOf, titleOf } from './zone-state';

const AT_ONCE = ['1', '2', '4', '8', '16', '32'].map((value) => ({ value, label: value }));

interface RebuildProps {
  zone: ProtectionZone;
  site: ZoneClusterStatus;
}

function RebuildDialog({
  zone,
  site,
  refusal,
  onClose,
}: RebuildProps & { refusal: string | undefined; onClose: () => void }): ReactNode {
  const { namespace } = refOf(zone);
  const { clusterID: cluster, name } = site;
  // What is confirmed is the cluster that was shown, even if the Secret changes meanwhile.
  const [clusterUID] = useState(site.replacementUID ?? '');
  const [atOnce, setAtOnce] = useState('4');
  const requests = useLiveProtections({ namespace }).items ?? [];
  const stranded = requests.filter(({ status }) => status?.witness?.owner === cluster);
  const other = zoneCluster(zone, otherCluster(cluster)).name;
  const start = useStart('SiteRebuild', (client, idempotencyKey) =>
    client.rebuilds.create.mutate({
      namespace,
      idempotencyKey,
      cluster,
      clusterUID,
      maxConcurrentReseeds: Number(atOnce),
    }),
  );
  const names = listOf(stranded.map(({ spec }) => vmKey(spec.virtualMachineRef)));
  const obstacle =
    stranded.length > 0
      ? `Still active at the lost cluster: ${names}. Recover them at ${other} first.`
      : undefined;
  return (
    <ConfirmDialog
      title={`Rebuild ${name} on the new cluster?`}
      confirmLabel="Rebuild the site"
      isDanger
      typeToConfirm={name}
      disabledBecause={refusal ?? obstacle}
      {...start}
      onClose={onClose}
    >
      <Content component="p">
        The zone gives up the lost cluster and its copies for good, installs itself on the new one, and syncs{' '}
        {countOf(requests.length, 'VM')} to it from {other}. The VMs run on.
      </Content>
      <Facts
        isCompact
        facts={{ 'Lost cluster’s kube-system uid': site.uid, 'New cluster’s kube-system uid': clusterUID }}
      />
      {obstacle && <Status tone="bad" text={obstacle} />}
      <Form onSubmit={(event) => event.preventDefault()}>
        <SelectField label="VMs to sync at once" value={atOnce} options={AT_ONCE} onChange={setAtOnce} />
      </Form>
    </ConfirmDialog>
  );
}

function SiteBanner({ zone, site }: RebuildProps): ReactNode {
  const { namespace } = refOf(zone);
  const dialog = useAction(`rebuild-${namespace}-${site.clusterID}`);
  const refusal = useRefusal(namespace, 'createRebuild');
  // One subscription serves every zone of the Overview: a connection may have only so many.
  const underWay = useLiveRebuilds({ unfinished: true }).items?.find(
    ({ metadata, spec }) =>
      metadata.namespace === namespace && resolveCluster(zone, spec.cluster) === site.clusterID,
  );
  const subject = `${site.name} of zone ${titleOf(zone)}`;
  return (
    <>
      {underWay && (
        <Alert isInline component="h2" variant="info" title={`${subject} is being rebuilt`}>
          <Content component="p">{underWay.status?.message}</Content>
          <LinkButton variant="secondary" href={routes.operation(underWay.kind, underWay.metadata)}>
            Follow the rebuild
          </LinkButton>
        </Alert>
      )}
      {!underWay && site.replacementUID && (
        <Alert isInline component="h2" variant="warning" title={`${subject} is now a different cluster`}>
          <Content component="p">
            Its kubeconfig leads to a new, empty cluster, and nothing is installed there until you confirm. If
            that is a mistake, put the old kubeconfig back.
          </Content>
          <ActionButton disabledBecause={refusal} onClick={dialog.open}>
            Rebuild {site.name}
          </ActionButton>
        </Alert>
      )}
      {dialog.isOpen && site.replacementUID && (
        <RebuildDialog zone={zone} site={site} refusal={refusal} onClose={dialog.close} />
      )}
    </>
  );
}

/** Asks for confirmation where a zone has met a different cluster, and then points to the rebuild. */
export function RebuildBanners({ zone }: { zone: ProtectionZone }): ReactNode {
  return zone.status?.clusters?.map((site) => <SiteBanner key={site.clusterID} zone={zone} site={site} />);
}
