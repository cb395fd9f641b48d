// CDI's simulated webhook on its own, beside a real KubeVirt.
import { DataVolume } from '@site-recovery/api';
import { ValidatingWebhookConfiguration, WebhookServer, type Client } from '@site-recovery/kube';
import type { Loops } from '../cluster/loops';
import { webhooksAt } from '../kubevirt/registration';
import { admitDataVolume } from '../storage/cdi';
import type { Endpoint } from '../system/net';

const WEBHOOK = 'datavolume-validate';

export function addCdiWebhook(loops: Loops, serving: Endpoint & { certDir: string }): void {
  const server = new WebhookServer({ ...serving, log: loops.log });
  loops.add(server.validate(`/${WEBHOOK}`, DataVolume, (request) => admitDataVolume(loops.client, request)));
}

export async function registerCdiWebhook(client: Client, serving: Endpoint, ca: string): Promise<void> {
  await client.create(ValidatingWebhookConfiguration, {
    metadata: { name: 'cdi-api-datavolume-validate' },
    webhooks: [webhooksAt(serving, ca)(WEBHOOK, DataVolume, ['CREATE', 'UPDATE'])],
  });
}
