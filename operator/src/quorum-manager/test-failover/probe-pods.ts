// The pods with which a drill tries its NetworkPolicy, inside the test namespace and outside it.
import { Labels, SYSTEM_NAMESPACE } from '@site-recovery/api';
import { requireEnv, type Metadata, type NetworkPolicy, type Pod } from '@site-recovery/kube';
import { PROBE_PORT } from '../../common/isolation-probe';
import { digestOf } from '../estate/digest';
import type { DrillRun } from './run';

export type Side = 'inside' | 'outside';

export interface ProbePlace {
  side: Side;
  /** Tells the probes of one side apart. */
  role: string;
  nodeName: string;
}

const stemOf = ({ uid }: DrillRun): string => `isolation-probe-${digestOf(uid).slice(0, 10)}`;

export function probeMetadata(run: DrillRun, { side, role }: Omit<ProbePlace, 'nodeName'>): Metadata {
  const uid = run.site.drillNamespaces.get(run.namespace)?.metadata.uid;
  if (!uid) throw new Error(`the namespace ${run.namespace} has been deleted`);
  return {
    name: `${stemOf(run)}-${side}-${role}`,
    namespace: side === 'inside' ? run.namespace : SYSTEM_NAMESPACE,
    labels: { ...run.rootLabels, [Labels.isolationProbe]: side },
    // So that those outside go with the test namespace too.
    ownerReferences: [{ apiVersion: 'v1', kind: 'Namespace', name: run.namespace, uid }],
  };
}

/** Opens the outside probes to every pod, so that whatever blocks a connection is at the test namespace. */
export function outsidePolicy(run: DrillRun): NetworkPolicy {
  const metadata = probeMetadata(run, { side: 'outside', role: 'open' });
  const ports = [{ protocol: 'TCP', port: PROBE_PORT }];
  const spec = {
    podSelector: { matchLabels: metadata.labels },
    policyTypes: ['Ingress', 'Egress'],
    ingress: [{ ports }],
    egress: [{ ports }],
  };
  return { metadata, spec };
}

/** It listens, unless it is given addresses to try. */
export function probePod(
  run: DrillRun,
  place: ProbePlace,
  targets?: { allowed: string; forbidden: string },
): Pod {
  const task = targets
    ? { args: [`--allowed=${targets.allowed}`, `--forbidden=${targets.forbidden}`] }
    : {
        args: ['--listen=$(POD_IP)'],
        env: [{ name: 'POD_IP', valueFrom: { fieldRef: { fieldPath: 'status.podIP' } } }],
        ports: [{ containerPort: PROBE_PORT }],
        readinessProbe: { httpGet: { port: PROBE_PORT }, periodSeconds: 1, timeoutSeconds: 10 },
      };
  return {
    // A sidecar would accept every connection itself.
    metadata: { ...probeMetadata(run, place), annotations: { 'sidecar.istio.io/inject': 'false' } },
    spec: {
      nodeName: place.nodeName,
      tolerations: [{ operator: 'Exists' }],
      restartPolicy: 'Never',
      automountServiceAccountToken: false,
      enableServiceLinks: false,
      terminationGracePeriodSeconds: 1,
      securityContext: { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } },
      containers: [
        {
          name: 'probe',
          image: requireEnv('PROBE_IMAGE'),
          command: ['/isolation-probe'],
          ...task,
          resources: { requests: { cpu: '10m', memory: '32Mi' }, limits: { cpu: '1', memory: '128Mi' } },
          securityContext: {
            allowPrivilegeEscalation: false,
            readOnlyRootFilesystem: true,
            capabilities: { drop: ['ALL'] },
          },
        },
      ],
    },
  };
}
