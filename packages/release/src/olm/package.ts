// What OperatorHub shows of the package.
import { readFileSync } from 'node:fs';
import { API_VERSION, ProtectionZone } from '@site-recovery/api';
import { inRepository, OLDEST_KUBERNETES, VERSION } from '../charts';
import type { Images } from '../image-names';

export const PACKAGE = 'site-recovery';
export const CHANNEL = 'tech-preview';
export const CSV_NAME = `${PACKAGE}.v${VERSION}`;
/** Any earlier version upgrades straight to this one, so a catalog needs no other. */
export const SKIP_RANGE = `<${VERSION}`;

export const ICON = {
  base64data: readFileSync(inRepository('apps/site-recovery-frontend/src/app/icon.svg'), 'base64'),
  mediatype: 'image/svg+xml',
};

export const LISTING = {
  displayName: 'Site Recovery',
  description: [
    'Site Recovery replicates the disks of KubeVirt and OpenShift Virtualization VMs between two clusters with DRBD, fails groups of VMs over and back, and runs drills.',
    'Install it on a third cluster, the quorum cluster, and create a ProtectionZone there. The operator installs the rest on all three. Each worker of the two workload clusters needs DRBD 9 and an LVM thin pool.',
    'Remove every ProtectionZone before you uninstall the operator.',
  ].join('\n\n'),
  keywords: ['disaster recovery', 'kubevirt', 'virtualization', 'drbd', 'failover'],
  maturity: 'alpha',
  provider: { name: 'The Site Recovery project' },
  minKubeVersion: OLDEST_KUBERNETES,
  // It serves every namespace through its clusterPermissions, and a second copy would fight the first.
  installModes: ['OwnNamespace', 'SingleNamespace', 'MultiNamespace', 'AllNamespaces'].map((type) => ({
    type,
    supported: type === 'OwnNamespace',
  })),
};

const EXAMPLE_ZONE = {
  apiVersion: API_VERSION,
  kind: ProtectionZone.kind,
  metadata: { name: 'zone1', namespace: 'dr-zone1' },
  spec: {
    storageBackendMode: 'DRBD',
    clusters: ['cluster1', 'cluster2'].map((id) => ({
      name: id,
      clusterID: id,
      kubeconfigSecretRef: { name: `${id}-kubeconfig` },
    })),
  },
};

const FEATURES = {
  disconnected: true,
  'fips-compliant': false,
  'proxy-aware': false,
  'tls-profiles': false,
  'token-auth-aws': false,
  'token-auth-azure': false,
  'token-auth-gcp': false,
};

export function listingAnnotations(images: Images, namespace: string): Record<string, string> {
  return {
    'alm-examples': JSON.stringify([EXAMPLE_ZONE]),
    capabilities: 'Seamless Upgrades',
    categories: 'Storage',
    containerImage: images('control-plane'),
    description: 'Disaster recovery for KubeVirt and OpenShift Virtualization VMs.',
    'olm.skipRange': SKIP_RANGE,
    'operatorframework.io/suggested-namespace': namespace,
    'operators.openshift.io/must-gather-image': images('tsr-gather'),
    ...Object.fromEntries(
      Object.entries(FEATURES).map(([name, has]) => [`features.operators.openshift.io/${name}`, String(has)]),
    ),
  };
}
