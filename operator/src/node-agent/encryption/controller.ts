import {
  DRBDNode,
  Labels,
  readEncryptionPolicy,
  replicationSecretName,
  type DRBDResource,
} from '@site-recovery/api';
import { isOwnResource, RESOURCES_FOLDER, type Drbd, type Host } from '@site-recovery/drbd';
import { aborted, isSameJson, Outcome, type Informer, type Manager, type Secret } from '@site-recovery/kube';
import { Encryption } from './encryption';
import { GuardedDrbd } from './guarded-drbd';
import type { Pairing } from './holds';
import { linkOf, type Delivered } from './zones';

const RECHECK_MS = 5_000;

interface Dependencies {
  host: Host;
  nodeName: string;
  resources: Informer<DRBDResource>;
  secrets: Informer<Secret>;
}

function policiesIn(secrets: Secret[]): Delivered['policies'] {
  const entries = secrets.flatMap(({ metadata, data }) => {
    const namespace = metadata.labels?.[Labels.zone] ?? '';
    const policy = metadata.name === replicationSecretName(namespace) && readEncryptionPolicy(data);
    return policy ? [[namespace, policy] as const] : [];
  });
  return new Map(entries);
}

interface Guards {
  /** The Drbd that replicas must use: it connects nothing that could leave the node in the clear. */
  drbd: Drbd;
  /** Why no VM should come to depend on this resource's tunnel yet. */
  tunnelProblem: (resource: string) => string | undefined;
}

export function addEncryptionController(
  manager: Manager,
  { host, nodeName, resources, secrets }: Dependencies,
): Guards {
  const isHere = ({ status }: DRBDResource): boolean => status?.placement?.nodeName === nodeName;
  const drbdNodes = manager.informer(DRBDNode, { fieldSelector: `metadata.name=${nodeName}` });

  async function delivered(): Promise<Delivered | undefined> {
    if (!resources.hasSynced || !secrets.hasSynced) return undefined;
    const folders = (await host.list(RESOURCES_FOLDER)).filter(isOwnResource);
    const here = resources.list().filter(isHere);
    const names = new Set(here.map(({ spec }) => spec.resourceName));
    const hasLeftovers = folders.some((name) => !names.has(name));
    return { policies: policiesIn(secrets.list()), resources: here, hasLeftovers };
  }

  const controller = manager.controller({
    name: 'encryption',
    kind: DRBDNode.kind,
    // The report has a key of its own, so that an API server that is away holds up no tunnel.
    async reconcile(key) {
      if (key === 'tunnels') {
        await encryption.reconcile();
        controller.enqueue('report');
        return Outcome.later(RECHECK_MS);
      }
      const [node, { report }] = [drbdNodes.get(nodeName), encryption];
      if (node && report)
        await manager.client.patchStatus(DRBDNode, node, { ...node.status, encryption: report });
      return Outcome.done;
    },
  });
  const wake = (): void => controller.enqueue('tunnels');
  const encryption = new Encryption({ host, nodeName, log: controller.log, delivered, wake });

  const endpoints = (resource: DRBDResource | undefined): unknown =>
    resource && isHere(resource) ? [resource.status?.placement?.port, resource.spec.peer] : undefined;
  resources.onChange((previous, current) => {
    if (!isSameJson(endpoints(previous), endpoints(current))) wake();
  });
  secrets.onChange(wake);
  drbdNodes.onChange(() => controller.enqueue('report'));
  void Promise.all([resources.synced, secrets.synced]).then(wake);
  wake();
  manager.add({ run: (signal) => aborted(signal).then(() => encryption.close()) });

  function pairingOf(name: string): Pairing {
    const resource = resources.list().find((it) => it.spec.resourceName === name && isHere(it));
    return { zone: resource?.spec.zoneNamespace, peer: resource && linkOf(resource)?.peer };
  }
  return {
    drbd: new GuardedDrbd(host, (name) => encryption.secure(pairingOf(name))),
    tunnelProblem: (name) => encryption.unproved(pairingOf(name)),
  };
}
