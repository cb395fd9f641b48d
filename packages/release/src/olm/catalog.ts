import { GROUP, SYSTEM_NAMESPACE } from '@site-recovery/api';
import { VERSION, type Manifest } from '../charts';
import type { Images } from '../image-names';
import { ownedCrds, relatedImages } from './bundle';
import { CHANNEL, CSV_NAME, ICON, LISTING, listingAnnotations, PACKAGE, SKIP_RANGE } from './package';

/** A file-based catalog that offers the one bundle. */
export function catalogEntries(chart: Manifest[], images: Images): object[] {
  const owned = ownedCrds(chart);
  const annotations = listingAnnotations(images, SYSTEM_NAMESPACE);
  return [
    { schema: 'olm.package', name: PACKAGE, defaultChannel: CHANNEL, icon: ICON },
    {
      schema: 'olm.channel',
      package: PACKAGE,
      name: CHANNEL,
      entries: [{ name: CSV_NAME, skipRange: SKIP_RANGE }],
    },
    {
      schema: 'olm.bundle',
      package: PACKAGE,
      name: CSV_NAME,
      image: images('bundle'),
      properties: [
        ...owned.map(({ kind, version }) => ({ type: 'olm.gvk', value: { group: GROUP, kind, version } })),
        { type: 'olm.package', value: { packageName: PACKAGE, version: VERSION } },
        { type: 'olm.csv.metadata', value: { ...LISTING, annotations, crdDescriptions: { owned } } },
      ],
      relatedImages: [{ name: 'bundle', image: images('bundle') }, ...relatedImages(images)],
    },
  ];
}

/** What an administrator applies to install the operator from that catalog. */
export function subscriptionObjects(images: Images): Manifest[] {
  const namespace = SYSTEM_NAMESPACE;
  const source = 'site-recovery-catalog';
  return [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } },
    {
      apiVersion: 'operators.coreos.com/v1alpha1',
      kind: 'CatalogSource',
      metadata: { name: source, namespace },
      spec: {
        sourceType: 'grpc',
        image: images('catalog'),
        displayName: LISTING.displayName,
        publisher: LISTING.provider.name,
        grpcPodConfig: { securityContextConfig: 'restricted' },
      },
    },
    {
      apiVersion: 'operators.coreos.com/v1',
      kind: 'OperatorGroup',
      metadata: { name: 'trilio-site-recovery-og', namespace },
      spec: { targetNamespaces: [namespace] },
    },
    {
      apiVersion: 'operators.coreos.com/v1alpha1',
      kind: 'Subscription',
      metadata: { name: PACKAGE, namespace },
      spec: { name: PACKAGE, channel: CHANNEL, source, sourceNamespace: namespace },
    },
  ];
}
