import { Service } from '@site-recovery/kube';
import { startCache, type Cache, type Scope } from './scope';

const PLATFORM = { namespace: 'openshift-monitoring', fieldSelector: 'metadata.name=prometheus-k8s' };
/** OpenShift's monitoring operator makes this Service when the feature is turned on, and deletes it again. */
const USER_WORKLOAD = {
  namespace: 'openshift-user-workload-monitoring',
  fieldSelector: 'metadata.name=prometheus-user-workload',
};

/** OpenShift's own Prometheus ignores our namespaces, and the one that would not is off by default. */
export class UserWorkloadMonitoring {
  private caches?: Cache<Service>[];

  constructor(
    private readonly scope: Scope,
    private readonly onChange: () => void,
  ) {}

  /** False too where it cannot be told, and on any cluster but OpenShift. */
  async isOff(): Promise<boolean> {
    this.caches ??= [PLATFORM, USER_WORKLOAD].map((selection) =>
      startCache(this.scope, Service, { ...selection, ignoreUpdates: true }, this.onChange),
    );
    const [platform, own] = await Promise.all(
      this.caches.map((cache) => cache.list().catch(() => undefined)),
    );
    return platform?.length === 1 && own?.length === 0;
  }
}
