import {
  Client,
  createLogger,
  credentialsFromKubeconfig,
  CustomResourceDefinition,
} from '@site-recovery/kube';
import { startApiServer, waitFor } from '@site-recovery/sandbox';
import { afterAll, beforeAll, beforeEach, onTestFinished } from 'vitest';

// One bare API server for the file that calls `useApiServer`, and a namespace for each of its tests.
export let server;
export let admin: Client;
export let namespace: string;
/** What `log` has written in this test. */
export let lines: any[];
export const log = createLogger('test', { write: (line) => lines.push(JSON.parse(line)) });
log.setLevels([{ level: 'debug' }]);

export function useApiServer() {
  let tests = 0;
  beforeAll(async () => {
    server = await startApiServer();
    admin = new Client(credentialsFromKubeconfig(server.kubeconfig), { timeoutMs: 60_000 });
  });
  afterAll(async () => {
    await admin?.close();
    await server?.stop();
  });
  beforeEach(async () => {
    lines = [];
    namespace = `test-${++tests}`;
    await server.kubectl(['create', 'namespace', namespace]);
  });
}

export function newClient(options = {}, credentials = credentialsFromKubeconfig(server.kubeconfig)) {
  const client = new Client(credentials, options);
  onTestFinished(() => client.close());
  return client;
}

export const configMap = (name, data = {}, labels = {}) => ({ metadata: { name, namespace, labels }, data });
export const names = (objects) => objects.map(({ metadata }) => metadata.name).sort();

export async function installKind(kind) {
  const plural = `${kind.toLowerCase()}s`;
  const openAPIV3Schema = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  await admin.request({
    method: 'POST',
    path: `/apis/${CustomResourceDefinition.apiVersion}/${CustomResourceDefinition.plural}`,
    body: {
      metadata: { name: `${plural}.example.com` },
      spec: {
        group: 'example.com',
        scope: 'Namespaced',
        names: { kind, plural },
        versions: [
          {
            name: 'v1',
            served: true,
            storage: true,
            subresources: { status: {} },
            schema: { openAPIV3Schema },
          },
        ],
      },
    },
  });
  await waitFor(`${kind} to be served`, () => admin.list(typeOf(kind)));
  return typeOf(kind);
}
export const typeOf = (kind): any => ({
  apiVersion: 'example.com/v1',
  kind,
  plural: `${kind.toLowerCase()}s`,
  namespaced: true,
});
