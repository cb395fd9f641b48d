import { KubeConfig, Log } from '@kubernetes/client-node';
import {
  Client,
  credentialsFromKubeconfigFile,
  errorMessage,
  keyOf,
  Namespace,
  type KubeObject,
  type ResourceType,
  type Target,
} from '@site-recovery/kube';
import { waitFor, type WaitOptions } from '@site-recovery/sandbox';
import { waitForObject } from '../support/objects';

const ROLES = ['quorum', 'source', 'target'] as const;
type Role = (typeof ROLES)[number];
export type Site = Exclude<Role, 'quorum'>;

const byRole = <T>(make: (role: Role) => T) =>
  Object.fromEntries(ROLES.map((role) => [role, make(role)])) as Record<Role, T>;

/** Three contexts of a kubeconfig, which are all that the acceptance test has. */
export class Clusters {
  readonly clients: Record<Role, Client>;
  readonly logs: Record<Role, Log>;

  constructor(
    readonly kubeconfig: string,
    readonly contexts: Record<Role, string>,
    readonly wait: WaitOptions,
  ) {
    this.clients = byRole(
      (role) =>
        new Client(credentialsFromKubeconfigFile(kubeconfig, { context: contexts[role] }), {
          userAgent: 'site-recovery-acceptance',
        }),
    );
    this.logs = byRole((role) => {
      const config = new KubeConfig();
      config.loadFromFile(kubeconfig);
      config.setCurrentContext(contexts[role]);
      return new Log(config);
    });
  }

  /** Rejects unless all three answer, and the two sites are different clusters. */
  async check() {
    const [, source, target] = await Promise.all(
      ROLES.map((role) =>
        this.clients[role].get(Namespace, { name: 'kube-system' }).catch((cause) => {
          throw new Error(`The context ${this.contexts[role]} does not work: ${errorMessage(cause)}`, {
            cause,
          });
        }),
      ),
    );
    if (source?.metadata.uid !== target?.metadata.uid) return;
    throw new Error('--source and --target lead to one cluster. Name a context for each workload cluster.');
  }

  waitFor<T extends KubeObject>(
    role: Role,
    type: ResourceType<T>,
    target: Target,
    goal: string,
    holds: (object: T) => unknown,
  ) {
    return waitForObject(this.clients[role], type, target, goal, holds, this.wait);
  }

  /** Deletes an object, as soon as that is allowed, and waits until it has gone. */
  async remove(role: Role, type: ResourceType<any>, target: Target) {
    const client = this.clients[role];
    async function read() {
      const object = await client.get(type, target);
      if (object && !object.metadata.deletionTimestamp) await client.delete(type, target);
      return object && (object.status ?? 'it is still there');
    }
    await waitFor(`${type.kind} ${keyOf(target)} to go`, read, (status) => !status, this.wait);
  }

  async close() {
    await Promise.all(ROLES.map((role) => this.clients[role].close()));
  }
}
