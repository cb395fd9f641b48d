import { DataVolume, VirtualMachine } from '@site-recovery/api';
import {
  CustomResourceDefinition,
  MutatingWebhookConfiguration,
  Namespace,
  ValidatingWebhookConfiguration,
  type Client,
} from '@site-recovery/kube';
import type { Loops } from '../cluster/loops';
import { standInCrd } from '../cluster/stand-in-crds';
import { addCdi } from '../storage/cdi';
import type { Endpoint } from '../system/net';
import { kubeVirtCaches } from './caches';
import { DataSource } from './inference';
import { Instancetypes } from './instancetypes';
import {
  ApiService,
  createVirtApiService,
  VIRT_API_SERVICE,
  waitForSubresources,
  webhooksAt,
} from './registration';
import { LATEST_RELEASE, type KubeVirtRelease } from './release';
import { addRestoreController } from './restore-controller';
import { addSnapshotController } from './snapshot-controller';
import { SNAPSHOT_KINDS } from './snapshot-kinds';
import { SUBRESOURCES_GROUP } from './subresources';
import { addVmController } from './vm-controller';
import { addVmiController } from './vmi-controller';
import { createWebhooks } from './webhooks';

/** KubeVirt's and CDI's controllers and webhooks. */
export function addKubeVirt(
  loops: Loops,
  serving: Endpoint & { certDir: string },
  release: KubeVirtRelease = LATEST_RELEASE,
): void {
  const caches = kubeVirtCaches(loops);
  const instancetypes = new Instancetypes(loops, release);
  addVmController(loops, caches, instancetypes, release);
  addVmiController(loops, caches, release);
  addSnapshotController(loops, caches);
  addRestoreController(loops, caches);
  addCdi(loops, caches.dataVolumes);
  loops.add(createWebhooks(loops, serving, caches, instancetypes, release));
}

/** Registers those webhooks, and the aggregated API, with the API server. */
export async function registerKubeVirt(
  client: Client,
  webhooks: Endpoint,
  ca: string,
  signal: AbortSignal,
): Promise<void> {
  const caBundle = Buffer.from(ca).toString('base64');
  const webhook = webhooksAt(webhooks, ca);
  await Promise.all(
    [DataSource, ...SNAPSHOT_KINDS].map((type) => client.create(CustomResourceDefinition, standInCrd(type))),
  );
  await client.create(MutatingWebhookConfiguration, {
    metadata: { name: 'virt-api-mutator' },
    webhooks: [webhook('virtualmachines-mutator', VirtualMachine, ['CREATE', 'UPDATE'])],
  });
  await client.create(ValidatingWebhookConfiguration, {
    metadata: { name: 'virt-api-validator' },
    webhooks: [
      webhook('virtualmachine-validator', VirtualMachine, ['CREATE', 'UPDATE']),
      webhook('datavolume-validate', DataVolume, ['CREATE', 'UPDATE']),
      {
        ...webhook('launcher-eviction-validate', VirtualMachine, []),
        rules: [
          { apiGroups: [''], apiVersions: ['v1'], resources: ['pods/eviction'], operations: ['CREATE'] },
        ],
      },
    ],
  });

  await client.create(Namespace, { metadata: { name: VIRT_API_SERVICE.namespace } });
  await createVirtApiService(client);
  await client.create(ApiService, {
    metadata: { name: `v1.${SUBRESOURCES_GROUP}` },
    spec: {
      group: SUBRESOURCES_GROUP,
      version: 'v1',
      service: VIRT_API_SERVICE,
      caBundle,
      groupPriorityMinimum: 1000,
      versionPriority: 15,
    },
  });
  await waitForSubresources(client, signal);
}
