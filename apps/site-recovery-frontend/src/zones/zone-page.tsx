import { Alert, PageSection, Stack } from '@patternfly/react-core';
import type { ProtectionZone } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { useLiveZones } from '../client/live';
import { routes } from '../client/routes';
import { ObjectPage } from '../components/object-page';
import { PageHeader } from '../components/page-header';
import { PageTabs } from '../components/page-tabs';
import { YamlView } from '../components/yaml-view';
import { DetailsTab } from './details-tab';
import { EncryptionAlert, encryptionWarning } from './encryption';
import { NetworksTab } from './networks-tab';
import { NodesTab } from './nodes-tab';
import { RebuildBanners } from './rebuild-banner';
import { SettingsTab } from './settings-tab';
import { ZoneActions } from './zone-actions';
import { showZone, titleOf } from './zone-state';

const ALERT_VARIANTS: Record<string, 'danger' | 'warning'> = { bad: 'danger', warning: 'warning' };

function ZoneView({ zone }: { zone: ProtectionZone }): ReactNode {
  const { tone, text } = showZone(zone);
  return (
    <>
      <PageHeader
        title={titleOf(zone)}
        description={`Pairs ${zone.spec.clusters.map(({ name }) => name).join(' and ')}.`}
        parent={{ title: 'Zones', href: routes.zones }}
        action={<ZoneActions zone={zone} />}
      />
      {(tone !== 'good' || encryptionWarning(zone)) && (
        <PageSection>
          <Stack hasGutter>
            <RebuildBanners zone={zone} />
            {tone === 'good' ? (
              <EncryptionAlert zone={zone} />
            ) : (
              <Alert isInline component="h2" variant={ALERT_VARIANTS[tone] ?? 'info'} title={text}>
                {zone.status?.message ?? 'Waiting for the zone controller.'}
              </Alert>
            )}
          </Stack>
        </PageSection>
      )}
      <PageTabs
        tabs={{
          Details: <DetailsTab zone={zone} />,
          Nodes: <NodesTab zone={zone} />,
          Networks: <NetworksTab zone={zone} />,
          Settings: <SettingsTab zone={zone} />,
          YAML: <YamlView objects={[zone]} name={zone.metadata.name} />,
        }}
      />
    </>
  );
}

export function ZonePage(): ReactNode {
  return (
    <ObjectPage noun="Zone" useLive={useLiveZones}>
      {(zone) => <ZoneView zone={zone} />}
    </ObjectPage>
  );
}
