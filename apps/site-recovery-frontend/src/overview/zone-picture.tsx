import { Card, CardBody, Flex, Grid, GridItem, Icon, Stack } from '@patternfly/react-core';
import { BalanceScaleIcon, ServerIcon } from '@patternfly/react-icons';
import {
  CLUSTER_IDS,
  otherCluster,
  zoneCluster,
  type ClusterId,
  type ProtectionZone,
} from '@site-recovery/api';
import type { ZoneComponent } from '@site-recovery/backend';
import type { ReactNode } from 'react';
import { routes } from '../client/routes';
import { lostSites, useZoneNames } from '../client/zones';
import { countOf } from '../components/format';
import { Link } from '../components/link';
import { SectionCard } from '../components/section-card';
import { Detail, Status, type Shown } from '../components/status';
import { Stale } from '../components/time';
import type { VmRow } from '../vms/vm-row';
import { linkState } from './link-state';
import { RecoverSiteButton } from './recover-site';
import { LinkArrow, QuorumLines } from './site-lines';

const UNKNOWN: Shown = { tone: 'unknown', text: 'Unknown' };

interface Picture {
  zone: ProtectionZone;
  /** This zone's. */
  vms: VmRow[];
  /** Whether all this is current. */
  live: boolean;
}

interface SiteBoxProps {
  name: string;
  icon: ReactNode;
  state: Shown;
  children: ReactNode;
}

function SiteBox({ name, icon, state, children }: SiteBoxProps): ReactNode {
  return (
    <Card isCompact isFullHeight variant="secondary" role="group" aria-label={name}>
      <CardBody>
        <Flex
          direction={{ default: 'column' }}
          alignItems={{ default: 'alignItemsCenter' }}
          gap={{ default: 'gapXs' }}
          className="pf-v6-u-text-align-center"
        >
          <strong className="pf-v6-u-font-size-md pf-v6-u-text-break-word">
            <Icon isInline>{icon}</Icon> {name}
          </strong>
          <Status {...state} />
          <Detail>{children}</Detail>
        </Flex>
      </CardBody>
    </Card>
  );
}

function quorumState(manager: ZoneComponent | undefined): Shown {
  if (!manager) return UNKNOWN;
  return manager.ready > 0 ? { tone: 'good', text: 'Available' } : { tone: 'bad', text: 'Manager not ready' };
}

function siteState({ status }: ProtectionZone, id: ClusterId): Shown {
  const site = status?.clusters?.find(({ clusterID }) => clusterID === id);
  if (!site) return UNKNOWN;
  if (!site.reachable) return { tone: 'bad', text: 'Unreachable' };
  if (!site.message) return { tone: 'good', text: 'Available' };
  return status?.phase === 'Installing'
    ? { tone: 'busy', text: 'Installing' }
    : { tone: 'warning', text: 'Degraded' };
}

function Site({ zone, id, vms, live }: Picture & { id: ClusterId }): ReactNode {
  const here = vms.filter(({ cluster }) => cluster === id);
  const running = here.filter(({ status }) => status === 'Running').length;
  const standbys = vms.filter(
    ({ cluster, protection }) => cluster !== id && protection?.phase === 'Protected',
  );
  // A lost site's banner has the button, and with the other lost there is nowhere to go.
  const recoverable =
    lostSites(zone).length === 0 && here.some(({ group, protection }) => group && protection);
  const stale = here.find((vm) => vm.stale);
  return (
    <SiteBox
      name={zoneCluster(zone, id).name}
      icon={<ServerIcon />}
      state={live ? siteState(zone, id) : UNKNOWN}
    >
      <div>
        {countOf(running, 'VM')} {stale ? 'last seen running' : 'running'}
      </div>
      {standbys.length > 0 && <div>{standbys.length} on standby</div>}
      {stale && <Stale since={stale.staleSince} />}
      {recoverable && (
        <RecoverSiteButton variant="link" isInline namespace={zone.metadata.namespace} site={id} />
      )}
    </SiteBox>
  );
}

function ReplicationLink({ zone, vms, live }: Picture): ReactNode {
  const { flowing, ...state } = live
    ? linkState(vms.flatMap(({ replication }) => replication ?? []))
    : { ...UNKNOWN, flowing: false };
  const sentFrom = (id: ClusterId): number =>
    vms.filter(({ request }) => request?.status?.activeCluster === id).length;
  return (
    <Stack role="group" aria-label="Replication link" className="pf-v6-u-px-sm pf-v6-u-text-align-center">
      <Flex justifyContent={{ default: 'justifyContentCenter' }}>
        <Status {...state} />
      </Flex>
      <LinkArrow
        tone={state.tone}
        flowing={flowing}
        toRight={sentFrom('cluster1') > 0}
        toLeft={sentFrom('cluster2') > 0}
      />
      {CLUSTER_IDS.filter((id) => sentFrom(id) > 0).map((id) => (
        <Detail key={id}>
          {countOf(sentFrom(id), 'VM')} to {zoneCluster(zone, otherCluster(id)).name}
        </Detail>
      ))}
    </Stack>
  );
}

/** The three sites, and the replication between two of them. */
export function ZonePicture({
  manager,
  ...picture
}: Picture & { manager: ZoneComponent | undefined }): ReactNode {
  const { zone, live } = picture;
  const { zoneName } = useZoneNames();
  const { phase, message } = zone.status ?? {};
  // A lost site has its banner.
  const unexplained = phase !== 'Available' && lostSites(zone).length === 0;
  return (
    <SectionCard
      isFullHeight
      title={`Zone ${zoneName(zone.metadata.namespace)}`}
      action={<Link href={routes.zone(zone.metadata)}>View zone</Link>}
    >
      <Grid>
        <GridItem span={4} offset={4}>
          <SiteBox name="Quorum" icon={<BalanceScaleIcon />} state={live ? quorumState(manager) : UNKNOWN}>
            The witness
          </SiteBox>
        </GridItem>
        <GridItem>
          <QuorumLines reachable={CLUSTER_IDS.map((id) => siteState(zone, id).tone !== 'bad')} />
        </GridItem>
        <GridItem span={4}>
          <Site {...picture} id="cluster1" />
        </GridItem>
        <GridItem span={4}>
          <Flex
            direction={{ default: 'column' }}
            justifyContent={{ default: 'justifyContentCenter' }}
            className="pf-v6-u-h-100"
          >
            <ReplicationLink {...picture} />
          </Flex>
        </GridItem>
        <GridItem span={4}>
          <Site {...picture} id="cluster2" />
        </GridItem>
        {unexplained && message && (
          <GridItem className="pf-v6-u-mt-md">
            <Status tone={phase === 'Failed' || phase === 'Degraded' ? 'warning' : 'busy'} text={message} />
          </GridItem>
        )}
      </Grid>
    </SectionCard>
  );
}
