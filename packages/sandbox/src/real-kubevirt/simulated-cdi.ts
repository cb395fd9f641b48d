// The simulated CDI on its own, beside a real KubeVirt.
import { DataVolume } from '@site-recovery/api';
import { ValidatingWebhookConfiguration, WebhookServer, type Client } from '@site-recovery/kube';
import type { Loops } from '../cluster/loops';
import { webhooksAt } from '../kubevirt/registration';
import { addCdi, admitDataVolume } from '../storage/cdi';
import type { Endpoint } from '../system/net';

const WEBHOOK = 'datavolume-validate';

export function addSimulatedCdi(loops: Loops, serving: Endpoint & { certDir: string }): void {
  addCdi(loops, loops.informer(DataVolume));
  const server = new WebhookServer({ ...serving, log: loops.log });
  loops.add(server.validate(`/${WEBHOOK}`, DataVolume, (request) => admitDataVolume(loops.client, request)));
}

export async function registerSimulatedCdi(client: Client, serving: Endpoint, ca: string): Promise<void> {
  await client.create(ValidatingWebhookConfiguration, {
    metadata: { name: 'cdi-api-datavolume-validate' },
    webhooks: [webhooksAt(serving, ca)(WEBHOOK, DataVolume, ['CREATE', 'UPDATE'])],
  });
}
