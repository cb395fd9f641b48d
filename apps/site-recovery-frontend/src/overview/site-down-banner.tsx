import { Alert, Content, Flex } from '@patternfly/react-core';
import {
  otherCluster,
  zoneCluster,
  type ProtectionGroup,
  type ProtectionZone,
  type ZoneClusterStatus,
} from '@site-recovery/api';
import type { ReactNode } from 'react';
import { routes, withParams } from '../client/routes';
import { lostSites, useZoneNames } from '../client/zones';
import { countOf } from '../components/format';
import { LinkButton } from '../components/link-button';
import { activeOperation, type Operation } from '../operations/operation';
import { RecoverSiteButton } from './recover-site';

/** With more groups than this, a button for each would bury the one for all. */
const MOST_BUTTONS = 6;

interface SiteDownBannerProps {
  zone: ProtectionZone;
  site: ZoneClusterStatus;
  /** This zone's. */
  groups: ProtectionGroup[];
  operations: Operation[];
}

function Recover({ group, operations }: { group: ProtectionGroup; operations: Operation[] }): ReactNode {
  const { metadata } = group;
  const operation = activeOperation(group, operations);
  // A drill or a planned failover gives way to a recovery, so only a recovery is worth following.
  const spec = operation?.object.spec;
  return operation && spec && 'failoverType' in spec && spec.failoverType === 'unplanned' ? (
    <LinkButton variant="secondary" href={operation.href}>
      Follow the recovery of {metadata.name}
    </LinkButton>
  ) : (
    <LinkButton variant="secondary" isDanger href={routes.failOver(metadata)}>
      Recover {metadata.name}
    </LinkButton>
  );
}

export function SiteDownBanner({ zone, site, groups, operations }: SiteDownBannerProps): ReactNode {
  const { zoneName } = useZoneNames();
  const other = zoneCluster(zone, otherCluster(site.clusterID)).name;
  const bothLost = lostSites(zone).length > 1;
  const stranded = groups.filter(({ status }) =>
    status?.members?.some(({ activeCluster }) => activeCluster === site.clusterID),
  );
  const run = operations.find(
    ({ metadata, object: { spec }, finished, groups: covered }) =>
      metadata.namespace === zone.metadata.namespace &&
      'type' in spec &&
      spec.type === 'unplanned' &&
      !finished &&
      stranded.some((group) => covered.includes(group.metadata.name)),
  );
  const alone = stranded.filter(({ metadata }) => !run?.groups.includes(metadata.name));
  const advice = (): string => {
    if (bothLost)
      return `${other} cannot be reached either, so there is nowhere to recover to. Check the quorum cluster’s network first.`;
    if (stranded.length === 0)
      return `No group is active there. Those at ${other} cannot fail over until it is back.`;
    return `${countOf(stranded.length, 'group')} ${stranded.length === 1 ? 'is' : 'are'} active there. If the site is down, recover at ${other}. You review the checks, and any data at stake, before anything changes.`;
  };
  return (
    <Alert
      isInline
      role="alert"
      component="h2"
      variant={stranded.length > 0 ? 'danger' : 'warning'}
      title={`${site.name} of zone ${zoneName(zone.metadata.namespace)} cannot be reached`}
    >
      <Content component="p">{advice()}</Content>
      {!bothLost && stranded.length > 0 && (
        <Flex gap={{ default: 'gapSm' }}>
          {run ? (
            <LinkButton href={run.href}>Follow the recovery of this site</LinkButton>
          ) : (
            <RecoverSiteButton variant="danger" namespace={zone.metadata.namespace} site={site.clusterID} />
          )}
          {alone.length <= MOST_BUTTONS ? (
            alone.map((group) => <Recover key={group.metadata.uid} group={group} operations={operations} />)
          ) : (
            <LinkButton variant="secondary" href={withParams(routes.groups, { site: site.name })}>
              Recover one group
            </LinkButton>
          )}
        </Flex>
      )}
    </Alert>
  );
}
