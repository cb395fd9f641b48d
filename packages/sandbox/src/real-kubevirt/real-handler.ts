// The real virt-handler, for nodes with a real kubelet.
import { DaemonSet, Secret, type Client } from '@site-recovery/kube';
import type { Authority } from '../control-plane/pki';
import { KUBEVIRT_NAMESPACE, type Manifest } from './install-strategy';

/** By Secret. KubeVirt's programs know one another by these names. */
const CERTIFICATES = {
  'kubevirt-virt-handler-certs': { commonName: 'kubevirt.io:system:client:virt-handler', usage: 'client' },
  'kubevirt-virt-handler-server-certs': {
    commonName: 'kubevirt.io:system:node:virt-handler',
    usage: 'server',
  },
  'kubevirt-virt-handler-migration-client-certs': {
    commonName: 'kubevirt.io:system:client:migration',
    usage: 'client',
  },
  'kubevirt-virt-handler-vsock-client-certs': {
    commonName: 'kubevirt.io:system:client:vsock',
    usage: 'client',
  },
} as const;

export async function installRealHandler(
  client: Client,
  printed: Manifest[],
  authority: Authority,
): Promise<void> {
  for (const [name, options] of Object.entries(CERTIFICATES)) {
    const { cert, key } = await authority.issue([], options);
    await client.create(Secret, {
      metadata: { namespace: KUBEVIRT_NAMESPACE, name },
      stringData: { 'tls.crt': cert, 'tls.key': key },
    });
  }
  const daemonSet = structuredClone(printed.find(({ kind }) => kind === DaemonSet.kind)) as
    DaemonSet | undefined;
  const pod = daemonSet?.spec?.template.spec;
  if (!daemonSet || !pod) throw new Error('virt-operator printed no DaemonSet. Use that of KubeVirt 1.9.');
  const notControlPlane = { key: 'node-role.kubernetes.io/control-plane', operator: 'DoesNotExist' };
  pod.affinity = {
    nodeAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: {
        nodeSelectorTerms: [{ matchExpressions: [notControlPlane] }],
      },
    },
  };
  delete pod.priorityClassName;
  for (const container of [...(pod.initContainers ?? []), ...pod.containers]) {
    container.imagePullPolicy = 'Never';
    // Under emulation it takes longer to start than this probe allows.
    delete container.livenessProbe;
  }
  await client.create(DaemonSet, daemonSet);
}
