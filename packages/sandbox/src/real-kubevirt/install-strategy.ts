import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { ConfigMap, type Client } from '@site-recovery/kube';
import { parseAllDocuments } from 'yaml';
import { z } from 'zod';
import { HANDLER_IMAGE, LAUNCHER_IMAGE } from '../kubelet/images';
import { run } from '../system/run';

export const KUBEVIRT_NAMESPACE = 'kubevirt';

const manifest = z.looseObject({
  apiVersion: z.string(),
  kind: z.string(),
  metadata: z.looseObject({ name: z.string(), namespace: z.string().optional() }),
});
export type Manifest = z.infer<typeof manifest>;

const DEPLOYMENT_CONFIG = {
  id: 'sandbox',
  namespace: KUBEVIRT_NAMESPACE,
  registry: 'localhost/kubevirt',
  kubeVirtVersion: 'sandbox',
  virtLauncherImage: LAUNCHER_IMAGE,
  virtHandlerImage: HANDLER_IMAGE,
};

/** All that virt-operator would install. It prints that into a ConfigMap, in a namespace that must exist. */
export async function readInstallStrategy(
  binDir: string,
  client: Client,
  kubeconfigPath: string,
  signal: AbortSignal,
): Promise<Manifest[]> {
  const args = ['--dump-install-strategy', '--listen=127.0.0.1', `--kubeconfig=${kubeconfigPath}`];
  const env = {
    VIRT_OPERATOR_IMAGE: 'localhost/kubevirt/virt-operator',
    TARGET_DEPLOYMENT_CONFIG: JSON.stringify(DEPLOYMENT_CONFIG),
  };
  await run(join(binDir, 'virt-operator'), args, { env, signal });

  const printed = (await client.list(ConfigMap, { namespace: KUBEVIRT_NAMESPACE })).find(
    ({ data }) => data?.manifests,
  );
  if (!printed) throw new Error('virt-operator printed no install strategy. Use that of KubeVirt 1.9.');
  await client.delete(ConfigMap, printed);
  return parseManifests(gunzipSync(Buffer.from(printed.data?.manifests ?? '', 'base64')).toString());
}

export function parseManifests(text: string): Manifest[] {
  return parseAllDocuments(text).flatMap((document) => manifest.nullable().parse(document.toJS()) ?? []);
}
