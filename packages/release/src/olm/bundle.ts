import { SYSTEM_NAMESPACE } from '@site-recovery/api';
import { z } from 'zod';
import { VERSION, type Manifest } from '../charts';
import { grantsOf, isBinding, type Grant } from '../grants';
import { PROGRAM_IMAGES, type Images } from '../image-names';
import { CSV_NAME, ICON, LISTING, listingAnnotations } from './package';

/** The bundle holds these as they are. */
const AS_THEY_ARE = ['CustomResourceDefinition', 'ClusterRole', 'ConfigMap', 'Service'];
/** OLM makes these from the ClusterServiceVersion. */
const IN_THE_CSV = ['Deployment', 'ServiceAccount'];
/** The zone controller renders the chart for these: see operator/src/zone-controller/platform/unbundled.ts. */
const BY_THE_OPERATOR = ['NetworkPolicy', 'Secret', 'ValidatingAdmissionPolicy', 'ValidatingAdmissionPolicyBinding'];

const container = z.looseObject({ env: z.array(z.unknown()).default([]) });
const deploymentSpec = z.looseObject({
  template: z.looseObject({ spec: z.looseObject({ containers: z.array(container) }) }),
});
const crdSpec = z.object({
  group: z.string(),
  names: z.object({ kind: z.string() }),
  versions: z.array(
    z.object({
      name: z.string(),
      schema: z.object({ openAPIV3Schema: z.object({ description: z.string() }) }),
    }),
  ),
});

export interface OwnedCrd {
  name: string;
  version: string;
  kind: string;
  displayName: string;
  description: string;
}

export function ownedCrds(chart: Manifest[]): OwnedCrd[] {
  return chart
    .filter(({ kind }) => kind === 'CustomResourceDefinition')
    .flatMap(({ metadata, spec }) => {
      const { names, versions } = crdSpec.parse(spec);
      return versions.map(({ name, schema }) => ({
        name: metadata.name,
        version: name,
        kind: names.kind,
        displayName: names.kind,
        description: schema.openAPIV3Schema.description,
      }));
    });
}

/** What a mirror must hold. */
export function relatedImages(images: Images): { name: string; image: string }[] {
  return PROGRAM_IMAGES.map((name) => ({ name, image: images(name) }));
}

function permissions(grants: Grant[]): object[] {
  const accounts = new Set(grants.flatMap(({ account }) => account ?? []));
  return [...accounts].map((serviceAccountName) => ({
    serviceAccountName,
    rules: grants.filter(({ account }) => account === serviceAccountName).flatMap(({ rules }) => rules),
  }));
}

function deployment({ metadata, spec: rendered }: Manifest): object {
  const spec = deploymentSpec.parse(rendered);
  if (metadata.name === 'protection-zone-controller') {
    for (const { env } of spec.template.spec.containers) env.push({ name: 'INSTALLED_BY', value: 'olm' });
  }
  return { name: metadata.name, label: metadata.labels, spec };
}

function clusterServiceVersion(chart: Manifest[], images: Images): Manifest {
  const grants = grantsOf(chart);
  return {
    apiVersion: 'operators.coreos.com/v1alpha1',
    kind: 'ClusterServiceVersion',
    metadata: { name: CSV_NAME, annotations: listingAnnotations(images, SYSTEM_NAMESPACE) },
    spec: {
      version: VERSION,
      ...LISTING,
      icon: [ICON],
      customresourcedefinitions: { owned: ownedCrds(chart) },
      relatedImages: relatedImages(images),
      install: {
        strategy: 'deployment',
        spec: {
          clusterPermissions: permissions(grants.filter(({ isClusterWide }) => isClusterWide)),
          permissions: permissions(grants.filter(({ isClusterWide }) => !isClusterWide)),
          deployments: chart.filter(({ kind }) => kind === 'Deployment').map(deployment),
        },
      },
    },
  };
}

/** The bundle's objects, from the operator chart's. It throws rather than lose one. */
export function bundleObjects(chart: Manifest[], images: Images): Manifest[] {
  const heldRoles = grantsOf(chart).flatMap(({ role, account }) => (account ? [role] : []));
  const extras = chart.filter(
    (object) =>
      !isBinding(object) &&
      !heldRoles.includes(object) &&
      ![...IN_THE_CSV, ...BY_THE_OPERATOR].includes(object.kind),
  );
  const homeless = extras.find(({ kind }) => !AS_THEY_ARE.includes(kind));
  if (homeless) {
    throw new Error(
      `The operator’s chart holds ${homeless.kind} ${homeless.metadata.name}, which nothing would install under OLM. Add its kind to packages/release/src/olm/bundle.ts.`,
    );
  }
  return [
    clusterServiceVersion(chart, images),
    // OLM puts them in the Subscription's namespace.
    ...extras.map((object) => ({ ...object, metadata: { ...object.metadata, namespace: undefined } })),
  ];
}
