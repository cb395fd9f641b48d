import { ClusterRole, type ObjectRef } from '@site-recovery/kube';
import { z } from 'zod';
import type { Kind } from '../kinds';
import { CONTROLLER_NAME, identify, satisfies, type Manifest } from '../manifest';
import type { Scope } from '../scope';

/** Helm and OLM both install this role, and only a cluster-wide object can own other such objects. */
const OWNER = 'site-recovery-admin';

const withOwners = z.object({ ownerReferences: z.array(z.object({ kind: z.string(), name: z.string() })) });

export function isOurs({ metadata }: Manifest): boolean {
  const owners = withOwners.safeParse(metadata).data?.ownerReferences ?? [];
  return owners.some(({ kind, name }) => kind === ClusterRole.kind && name === OWNER);
}

/** Writes objects that go when the operator is uninstalled. It never changes one that someone else made. */
export class Keeper {
  private owner: Promise<object> | undefined;

  constructor(readonly scope: Scope) {}

  get(kind: Kind, ref: ObjectRef): Promise<Manifest | undefined> {
    return this.scope.client.get(kind, ref, { signal: this.scope.signal });
  }

  /** For an object that is the user's to edit once it exists. */
  async createOnce(kind: Kind, object: Manifest): Promise<Manifest> {
    const { client, signal, log } = this.scope;
    const live = await this.get(kind, object.metadata);
    if (live) return live;
    const created = await client.create(kind, await this.owned(object), { signal });
    log.info({ object: identify(object) }, 'Created');
    return created;
  }

  async keep(kind: Kind, object: Manifest): Promise<void> {
    const { client, signal, log } = this.scope;
    const live = await this.get(kind, object.metadata);
    if (live && !isOurs(live)) return;
    const wanted = await this.owned(object);
    if (live && satisfies(live, wanted)) return;
    await client.apply(kind, wanted, { fieldManager: CONTROLLER_NAME, signal });
    log.info({ object: identify(object) }, 'Applied');
  }

  async drop(kind: Kind, ref: ObjectRef): Promise<void> {
    const { client, signal, log } = this.scope;
    const live = await this.get(kind, ref);
    if (!live || !isOurs(live)) return;
    await client.delete(kind, live, { signal });
    log.info({ object: identify(live) }, 'Removed');
  }

  private async owned(object: Manifest): Promise<Manifest> {
    this.owner ??= this.readOwner();
    return { ...object, metadata: { ...object.metadata, ownerReferences: [await this.owner] } };
  }

  private async readOwner(): Promise<object> {
    const { client, signal } = this.scope;
    const role = await client.get(ClusterRole, { name: OWNER }, { signal });
    if (!role) throw new Error(`ClusterRole ${OWNER} is missing. Install the operator again.`);
    return {
      apiVersion: ClusterRole.apiVersion,
      kind: ClusterRole.kind,
      name: OWNER,
      uid: role.metadata.uid,
    };
  }
}
