import { Grid, GridItem, PageSection } from '@patternfly/react-core';
import { ENCRYPTED, findCondition, isExposure } from '@site-recovery/api';
import { lazy, Suspense, type ReactNode } from 'react';
import { useLiveComponents, useLiveGroups, useLiveZones, useOutage } from '../client/live';
import { lostSites, unmanagedZones } from '../client/zones';
import { PageHeader } from '../components/page-header';
import { Loading, NoData } from '../components/page-states';
import type { Named } from '../client/watch-events';
import { useOperations } from '../operations/use-operations';
import { useVmRows } from '../vms/vm-row';
import { RecoverSiteWizard } from './recover-site';
import { SiteDownBanner } from './site-down-banner';
import { SummaryCards } from './summary-cards';
import { canRecover, verdictOf } from './verdict';
import { VerdictCard } from './verdict-card';
import { ZonePicture } from './zone-picture';

// The first page of an estate in use can do without these.
const RebuildBanners = lazy(async () => ({
  default: (await import('../zones/rebuild-banner')).RebuildBanners,
}));
const EncryptionAlert = lazy(async () => ({
  default: (await import('../zones/encryption')).EncryptionAlert,
}));
const GuidedStart = lazy(async () => ({ default: (await import('./guided-start')).GuidedStart }));

// It lies below the fold, and the verdict above need not wait for the tables' script.
const GroupReadiness = lazy(async () => ({ default: (await import('./group-readiness')).GroupReadiness }));

function inZone<T extends Named>(objects: T[], zone: Named): T[] {
  return objects.filter(({ metadata }) => metadata.namespace === zone.metadata.namespace);
}

export function OverviewPage(): ReactNode {
  const { items: zones, problem } = useLiveZones({});
  const { items: groups, problem: groupProblem } = useLiveGroups({});
  const { items: vms, problem: vmProblem } = useVmRows({});
  const operations = useOperations({ unfinished: true });
  const { items: components, problem: componentProblem } = useLiveComponents({});
  const live = useOutage() === undefined;
  if (!zones || !groups || !vms || !components)
    return <NoData problem={problem ?? groupProblem ?? vmProblem ?? componentProblem} />;

  const managers = components.filter(({ cluster }) => cluster === 'quorum');
  const unmanaged = unmanagedZones(components);
  const unready = groups.filter((group) => !canRecover(group, unmanaged));

  return (
    <>
      <PageHeader title="Overview" />
      <PageSection>
        <Grid hasGutter>
          {zones.flatMap((zone) =>
            lostSites(zone).map((site) => (
              <GridItem key={`${zone.metadata.uid} ${site.clusterID}`}>
                <SiteDownBanner
                  zone={zone}
                  site={site}
                  groups={inZone(groups, zone)}
                  operations={operations.items ?? []}
                />
              </GridItem>
            )),
          )}
          {zones.map((zone) => (
            <Suspense key={zone.metadata.uid}>
              <RebuildBanners zone={zone} />
            </Suspense>
          ))}
          {zones
            .filter((zone) => isExposure(findCondition(zone, ENCRYPTED)))
            .map((zone) => (
              <GridItem key={zone.metadata.uid}>
                <Suspense>
                  <EncryptionAlert zone={zone} />
                </Suspense>
              </GridItem>
            ))}
          {groups.length === 0 && (
            <GridItem>
              <Suspense>
                <GuidedStart zones={zones} vms={vms} />
              </Suspense>
            </GridItem>
          )}
          {zones.length > 0 && (
            <>
              <GridItem xl={zones.length === 1 ? 4 : 12}>
                <VerdictCard verdict={verdictOf(groups, unmanaged, live)} groups={groups} vms={vms} />
              </GridItem>
              {zones.map((zone) => (
                <GridItem key={zone.metadata.uid} xl={zones.length === 1 ? 8 : 6}>
                  <ZonePicture
                    zone={zone}
                    vms={inZone(vms, zone)}
                    live={live}
                    manager={inZone(managers, zone)[0]}
                  />
                </GridItem>
              ))}
              <GridItem>
                <SummaryCards vms={vms} groups={groups} unready={unready} operations={operations} />
              </GridItem>
            </>
          )}
          {groups.length > 0 && (
            <GridItem>
              <Suspense fallback={<Loading />}>
                <GroupReadiness groups={groups} unready={unready} live={live} />
              </Suspense>
            </GridItem>
          )}
        </Grid>
      </PageSection>
      <RecoverSiteWizard />
    </>
  );
}
