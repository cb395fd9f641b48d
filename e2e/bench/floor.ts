// The least that a planned failover can cost these API servers.
import { Agent, request } from 'node:https';
import { CLUSTER_IDS, VirtualMachine, type ClusterId, type VmRef } from '@site-recovery/api';
import { credentialsFromKubeconfigFile, CustomResourceDefinition, resourcePath } from '@site-recovery/kube';
import { waitFor } from '@site-recovery/sandbox';
import type { Estate } from '../support/estate';
import { secondsSince } from './figures';

const WRITES_PER_VM = 12;
const AT_ONCE = 32;
const GROUP = 'floor.siterecovery.trilio.io';

/** The sites' own VM schema under another group, so that no webhook or controller adds to the floor. */
const Twin = { ...VirtualMachine, apiVersion: `${GROUP}/v1` };
const twinOf = (index: number) => ({ namespace: 'default', name: `twin-${index}` });

async function createTwins(estate: Estate, site: ClusterId, model: VmRef) {
  const client = estate.clients[site];
  const name = `${Twin.plural}.${GROUP}`;
  if (await client.get(CustomResourceDefinition, { name })) return;
  const { spec } = (await client.get(CustomResourceDefinition, { name: `${Twin.plural}.kubevirt.io` }))!;
  await client.create(CustomResourceDefinition, {
    metadata: { name },
    spec: { ...spec, group: GROUP, names: { kind: Twin.kind, plural: Twin.plural } },
  });
  await waitFor('the floor’s kind to be served', () => client.listRaw(Twin));

  const vm = (await estate.clients.cluster1.get(VirtualMachine, model))!;
  for (let index = 0; index < AT_ONCE; index++) {
    const twin = await client.create(Twin, { metadata: twinOf(index), spec: vm.spec });
    await client.patchStatus(Twin, twin, vm.status);
  }
}

function bareClient(estate: Estate, context: ClusterId) {
  const { server, token, tls } = credentialsFromKubeconfigFile(estate.sandbox.kubeconfigPath, { context });
  const agent = new Agent({ keepAlive: true, ca: tls?.ca });
  const headers = {
    authorization: `Bearer ${String(token)}`,
    'content-type': 'application/merge-patch+json',
  };
  const patch = (path: string, body: object) =>
    new Promise<void>((resolve, reject) => {
      request(server + path, { method: 'PATCH', agent, headers }, (response) => {
        if (response.statusCode === 200) response.resume().on('end', resolve);
        else reject(new Error(`The floor’s write was answered with ${response.statusCode}.`));
      })
        .on('error', reject)
        .end(JSON.stringify(body));
    });
  return { patch, close: () => agent.destroy() };
}

/** Seconds for 12 writes to a copy of `model` for each of `vms`, half of them at each site. */
export async function measureFloor(estate: Estate, model: VmRef, vms: number) {
  await Promise.all(CLUSTER_IDS.map((site) => createTwins(estate, site, model)));
  const clients = CLUSTER_IDS.map((site) => bareClient(estate, site));
  const write = async (count: number) => {
    let sent = 0;
    // Each of them keeps to an object of its own, so no write waits for another.
    const writers = Array.from({ length: AT_ONCE }, async (_, index) => {
      while (sent++ < count) {
        const annotations = { written: `${performance.now()}` };
        await clients[sent % 2]!.patch(resourcePath(Twin, twinOf(index)), { metadata: { annotations } });
      }
    });
    await Promise.all(writers);
  };
  // Opens the connections.
  await write(4 * AT_ONCE);
  const startedAt = performance.now();
  await write(WRITES_PER_VM * vms);
  const seconds = secondsSince(startedAt);
  for (const client of clients) client.close();
  return seconds;
}
