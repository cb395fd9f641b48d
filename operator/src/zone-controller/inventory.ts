import { DRBDReplicationPolicy, NETWORK_POLICY_RULES, SYSTEM_NAMESPACE } from '@site-recovery/api';
import * as kube from '@site-recovery/kube';
import { holdsOthers, planChanges } from './changes';
import { POLICY_KINDS, SecurityContextConstraints, type Kind } from './kinds';
import { CONTROLLER_NAME, digestOf, identify, MANAGED_SELECTOR, zoneOf, type Manifest } from './manifest';
import { isEstablished, isWorkload } from './readiness';
import { isServed, startCache, type Cache, type Scope } from './scope';

/** The kinds that we install on one sort of cluster. A chart may hold no others, since they would not be pruned. */
interface Layout {
  kinds: Kind[];
  /** Kinds of our own, which cannot be watched until their CRD is established. */
  customKinds: Kind[];
  /** Kinds that only some platforms have, or only some credentials may manage. Elsewhere they are left out. */
  optionalKinds: { kind: Kind; isUsable: (scope: Scope, kind: Kind) => Promise<boolean> }[];
  namespace?: string;
}

/** Read with every field kept. */
function untyped({ apiVersion, kind, plural, namespaced }: kube.ResourceType<unknown>): Kind {
  return { apiVersion, kind, plural, namespaced };
}

const EVERYWHERE = [
  kube.CustomResourceDefinition,
  kube.Deployment,
  kube.Role,
  kube.RoleBinding,
  kube.Secret,
  kube.Service,
  kube.ServiceAccount,
  ...POLICY_KINDS,
];

export const QUORUM_LAYOUT: Layout = {
  kinds: [
    ...EVERYWHERE,
    kube.NetworkPolicy,
    kube.PodDisruptionBudget,
    kube.MutatingWebhookConfiguration,
    kube.ValidatingWebhookConfiguration,
  ].map(untyped),
  customKinds: [untyped(DRBDReplicationPolicy)],
  optionalKinds: [],
};

export const SITE_LAYOUT: Layout = {
  kinds: [
    ...EVERYWHERE,
    kube.ClusterRole,
    kube.ClusterRoleBinding,
    kube.ConfigMap,
    kube.DaemonSet,
    kube.Namespace,
  ].map(untyped),
  customKinds: [],
  optionalKinds: [
    { kind: SecurityContextConstraints, isUsable: isServed },
    {
      kind: untyped(kube.NetworkPolicy),
      isUsable: async ({ client, signal }) =>
        (await kube.missingRights(client, NETWORK_POLICY_RULES, { signal })).length === 0,
    },
  ],
  namespace: SYSTEM_NAMESPACE,
};

interface InstallOptions {
  zoneNamespace: string;
  version: string;
  /** Runs once all but the workloads are in place. */
  beforeWorkloads?: () => Promise<void>;
}

/** Follows, applies and removes what the zone controller has put on one cluster. */
export class Inventory {
  private readonly caches = new Map<string, Cache<Manifest>>();
  /** What each apply sent and got back. An item that someone added to a list survives an apply, so one is enough. */
  private readonly lastApplied = new Map<string, string>();
  private served: Promise<Kind[]> | undefined;

  constructor(
    private readonly scope: Scope,
    private readonly layout: Layout,
    private readonly onChange: (object: Manifest) => void,
  ) {}

  /** The objects of every zone, and those that zones share. */
  async objects(): Promise<Manifest[]> {
    const builtIn = await this.read(this.layout.kinds);
    const served = builtIn.filter(isEstablished).map(({ metadata }) => metadata.name.split('.')[0]);
    const custom = await this.read(this.layout.customKinds.filter(({ plural }) => served.includes(plural)));
    return [...builtIn, ...custom, ...(await this.read(await this.servedOptionalKinds()))];
  }

  /** The API versions of the optional kinds that this cluster has. */
  async optionalApis(): Promise<string[]> {
    return (await this.servedOptionalKinds()).map(({ apiVersion }) => apiVersion);
  }

  /** Makes the cluster hold `wanted`. False while a CRD is still being established: its watch will tell. */
  async install(objects: Manifest[], options: InstallOptions): Promise<boolean> {
    const usable = await this.servedOptionalKinds();
    const unusable = this.layout.optionalKinds.filter(({ kind }) => !usable.includes(kind));
    const wanted = objects.filter((object) => !unusable.some(({ kind }) => kind.kind === object.kind));
    const applyWhere = async (test: (object: Manifest) => boolean): Promise<void> => {
      const live = await this.objects();
      const versions = new Map(live.map((object) => [identify(object), object.metadata.resourceVersion]));
      const due = planChanges(wanted, live, options).apply.filter(test);
      await allFinished(due.map((object) => this.apply(object, versions.get(identify(object)))));
    };
    await applyWhere(holdsOthers);
    const crds = await this.read([untyped(kube.CustomResourceDefinition)]);
    if (!crds.every(isEstablished)) return false;

    // The API server checks a binding against the role or policy that it names.
    await applyWhere((object) => !isWorkload(object) && !object.kind.endsWith('Binding'));
    await applyWhere((object) => !isWorkload(object));
    await options.beforeWorkloads?.();
    await applyWhere(isWorkload);
    const { prune } = planChanges(wanted, await this.objects(), options);
    // The quorum cluster may be a site of someone else's zone, whose shared objects look like ours.
    await this.remove(prune.filter((object) => this.layout.namespace !== undefined || zoneOf(object)));
    return true;
  }

  async remove(objects: Manifest[]): Promise<void> {
    const { client, signal, log } = this.scope;
    await allFinished(
      objects.map(async (object) => {
        await client.delete(this.kindOf(object), object, { signal });
        this.lastApplied.delete(identify(object));
        log.info({ object: identify(object) }, 'Removed');
      }),
    );
  }

  private async apply(object: Manifest, liveVersion: string | undefined): Promise<void> {
    const { client, signal, log } = this.scope;
    const sent = digestOf(JSON.stringify(object));
    if (liveVersion && this.lastApplied.get(identify(object)) === sent + liveVersion) return;
    const applied = await client.apply(this.kindOf(object), object, {
      fieldManager: CONTROLLER_NAME,
      signal,
    });
    this.lastApplied.set(identify(object), sent + (applied.metadata.resourceVersion ?? ''));
    log.info({ object: identify(object) }, 'Applied');
  }

  /** Asked until the cluster has answered once. */
  private servedOptionalKinds(): Promise<Kind[]> {
    const asked = async ({ kind, isUsable }: Layout['optionalKinds'][number]): Promise<Kind[]> =>
      (await isUsable(this.scope, kind)) ? [kind] : [];
    this.served ??= Promise.all(this.layout.optionalKinds.map(asked)).then(
      (found) => found.flat(),
      (error: unknown) => {
        this.served = undefined;
        throw error;
      },
    );
    return this.served;
  }

  private kindOf(object: Manifest): Kind {
    const { kinds, customKinds, optionalKinds } = this.layout;
    const found = [...kinds, ...customKinds, ...optionalKinds.map(({ kind }) => kind)].find(
      ({ kind }) => kind === object.kind,
    );
    if (!found)
      throw new Error(`A chart holds ${identify(object)}, but the inventory does not follow that kind`);
    return found;
  }

  private async read(kinds: Kind[]): Promise<Manifest[]> {
    return (await Promise.all(kinds.map((kind) => this.cacheOf(kind).list()))).flat();
  }

  private cacheOf(kind: Kind): Cache<Manifest> {
    const selection = {
      labelSelector: MANAGED_SELECTOR,
      namespace: kind.namespaced ? this.layout.namespace : undefined,
    };
    const cache = this.caches.get(kind.kind) ?? startCache(this.scope, kind, selection, this.onChange);
    this.caches.set(kind.kind, cache);
    return cache;
  }
}

/** Like Promise.all, but no write is still under way when it rejects. */
export async function allFinished(work: Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(work);
  await Promise.all(work);
}
