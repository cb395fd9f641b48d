import { renderChart } from '../charts';
import { NOTICE, toYaml, type Files } from '../files';
import { imageValues, type Images } from '../image-names';
import { bundleObjects } from './bundle';
import { catalogEntries, subscriptionObjects } from './catalog';
import { CHANNEL, PACKAGE } from './package';

export const OPM_IMAGE = 'quay.io/operator-framework/opm:latest';

const BUNDLE_ANNOTATIONS = {
  'operators.operatorframework.io.bundle.mediatype.v1': 'registry+v1',
  'operators.operatorframework.io.bundle.manifests.v1': 'manifests/',
  'operators.operatorframework.io.bundle.metadata.v1': 'metadata/',
  'operators.operatorframework.io.bundle.package.v1': PACKAGE,
  'operators.operatorframework.io.bundle.channels.v1': CHANNEL,
  'operators.operatorframework.io.bundle.channel.default.v1': CHANNEL,
  'com.redhat.openshift.versions': 'v4.17',
};

const BUNDLE_CONTAINERFILE = `${NOTICE}FROM scratch
${Object.entries(BUNDLE_ANNOTATIONS)
  .map(([name, value]) => `LABEL ${name}=${value}`)
  .join('\n')}
COPY --chmod=0755 manifests /manifests
COPY --chmod=0755 metadata /metadata
`;

const CATALOG_CONTAINERFILE = `${NOTICE}ARG OPM_IMAGE=${OPM_IMAGE}
FROM \${OPM_IMAGE}
LABEL operators.operatorframework.io.index.configs.v1=/configs
COPY --chmod=0755 configs /configs
# This also validates the catalog.
RUN ["/bin/opm", "serve", "/configs", "--cache-dir=/tmp/cache", "--cache-only"]
ENTRYPOINT ["/bin/opm"]
CMD ["serve", "/configs", "--cache-dir=/tmp/cache"]
`;

/** The bundle, the catalog and the manifests that subscribe to it, for these images. */
export async function olmFiles(images: Images): Promise<Files> {
  const chart = await renderChart('operator', imageValues(images));
  return new Map([
    ['bundle/Containerfile', BUNDLE_CONTAINERFILE],
    ['bundle/metadata/annotations.yaml', toYaml({ annotations: BUNDLE_ANNOTATIONS })],
    ...bundleObjects(chart, images).map((object): [string, string] => {
      const name = object.kind === 'ClusterServiceVersion' ? PACKAGE : object.metadata.name;
      return [`bundle/manifests/${name}.${object.kind.toLowerCase()}.yaml`, toYaml(object)];
    }),
    ['catalog/Containerfile', CATALOG_CONTAINERFILE],
    [`catalog/configs/${PACKAGE}/catalog.yaml`, toYaml(...catalogEntries(chart, images))],
    ['install.yaml', toYaml(...subscriptionObjects(images))],
  ]);
}
