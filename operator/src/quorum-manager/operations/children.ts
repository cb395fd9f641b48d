// For an object that does its work by making operations. The quorum manager's writes pass no webhook, so it
// stamps these itself. Admission takes the same marks off whatever anyone else creates.
import {
  Annotations,
  PARENT_ANNOTATION,
  PARENT_LABEL,
  parentOf,
  type CustomObject,
  type OperationStatus,
} from '@site-recovery/api';
import {
  fitName,
  isAlreadyExists,
  isForbidden,
  isInvalid,
  type Client,
  type Draft,
  type Informer,
  type KubeObject,
  type MergePatch,
  type ResourceType,
} from '@site-recovery/kube';
import { digestOf } from '../estate/digest';

type Operation = CustomObject<{ abort: boolean }, OperationStatus>;
type Parent = CustomObject<unknown, unknown>;

/** For `controller.watch(children, { keys })`: a child's change wakes its parent, if that is of this kind. */
export function parentKey(kind: string): (child: KubeObject) => string | undefined {
  return (child) => {
    const parent = parentOf(child);
    return parent?.kind === kind ? `${child.metadata.namespace ?? ''}/${parent.name}` : undefined;
  };
}

/** Whether trying `ensure` again cannot help, as with a full quota or a name that another object has. */
export function isRefusal(error: unknown): boolean {
  return isForbidden(error) || isInvalid(error) || isAlreadyExists(error);
}

/** One parent's children of one kind. It has at most one for each `key`, such as a group's name. */
export class Children<T extends Operation> {
  constructor(
    private readonly client: Client,
    private readonly type: ResourceType<T>,
    private readonly cache: Informer<T>,
    private readonly parent: Parent,
  ) {}

  /** The same after any restart, and different for a later parent of the same name. */
  nameFor(key: string): string {
    const { name, uid } = this.parent.metadata;
    return fitName(`${name}-${key}`, `-${digestOf([uid, key]).slice(0, 5)}`);
  }

  list(): T[] {
    return this.cache.list().filter((child) => this.isOurs(child));
  }

  get(key: string): T | undefined {
    const child = this.cache.get(this.refFor(key));
    return child && this.isOurs(child) ? child : undefined;
  }

  /** Like `get`, but asks the API server before it says that there is none. */
  async find(key: string): Promise<T | undefined> {
    const child = this.get(key) ?? (await this.client.get(this.type, this.refFor(key)));
    return child && this.isOurs(child) ? child : undefined;
  }

  /**
   * Creates the child, unless an earlier try did. No webhook checks it, so its controller must. It is deleted
   * with its parent unless it `outlives` it.
   */
  async ensure(key: string, spec: Partial<T['spec']>, { outlives = false } = {}): Promise<T> {
    const { apiVersion, kind, metadata } = this.parent;
    const { name, uid = '' } = metadata;
    const requester = metadata.annotations?.[Annotations.requestedBy];
    const draft: object = {
      metadata: {
        ...this.refFor(key),
        labels: { [PARENT_LABEL]: uid },
        annotations: {
          [PARENT_ANNOTATION]: `${kind}/${name}`,
          ...(requester !== undefined && { [Annotations.requestedBy]: requester }),
        },
        ownerReferences: outlives ? undefined : [{ apiVersion, kind, name, uid, controller: true }],
      },
      spec,
    };
    try {
      return this.get(key) ?? (await this.client.create(this.type, draft as Draft<T>));
    } catch (error) {
      const earlier = isAlreadyExists(error) ? await this.find(key) : undefined;
      if (!earlier) throw error;
      return earlier;
    }
  }

  /** Passes an abort down. A child past its point of no return is left to finish. */
  async abort(child: T): Promise<void> {
    const { spec, status, metadata } = child;
    if (spec.abort || status?.committedAt || status?.completedAt) return;
    await this.client.patch(this.type, child, { spec: { abort: true } } as MergePatch<T>, {
      resourceVersion: metadata.resourceVersion,
    });
  }

  private refFor(key: string): { name: string; namespace?: string } {
    return { name: this.nameFor(key), namespace: this.parent.metadata.namespace };
  }

  private isOurs(child: T): boolean {
    return parentOf(child)?.uid === this.parent.metadata.uid;
  }
}
