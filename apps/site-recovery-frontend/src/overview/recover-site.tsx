import type { ButtonProps } from '@patternfly/react-core';
import { CLUSTER_IDS, type ClusterId } from '@site-recovery/api';
import { useSearchParams } from 'next/navigation';
import { lazy, Suspense, type ReactNode } from 'react';
import { useRefusals } from '../client/permissions';
import { setSearchParams } from '../client/routes';
import { useZoneNames } from '../client/zones';
import { ActionButton } from '../components/action-button';

// The Overview is the first page, and most visits never open the wizard.
const RunWizard = lazy(async () => ({ default: (await import('../runs/wizard/run-wizard')).RunWizard }));

interface RecoverSiteProps extends Pick<ButtonProps, 'variant' | 'isInline'> {
  namespace: string | undefined;
  site: ClusterId;
}

export function RecoverSiteButton({ namespace = '', site, ...look }: RecoverSiteProps): ReactNode {
  const refusalIn = useRefusals([namespace]);
  return (
    <ActionButton
      {...look}
      disabledBecause={refusalIn(namespace, 'createFailover') ?? refusalIn(namespace, 'createRun')}
      onClick={() => setSearchParams({ action: 'recover', namespace, site }, 'push')}
    >
      Recover this site
    </ActionButton>
  );
}

/** Open while the address says `action=recover`, with a zone's `namespace` and the clusterID of the `site`. */
export function RecoverSiteWizard(): ReactNode {
  const params = useSearchParams();
  const { siteName } = useZoneNames();
  const namespace = params.get('namespace');
  const site = CLUSTER_IDS.find((id) => id === params.get('site'));
  if (params.get('action') !== 'recover' || !namespace || !site) return null;
  return (
    <Suspense>
      <RunWizard
        key={`${namespace} ${site}`}
        title={`Recover ${siteName(namespace, site)}`}
        namespace={namespace}
        site={site}
        onClose={() => setSearchParams({ action: undefined, namespace: undefined, site: undefined })}
      />
    </Suspense>
  );
}
