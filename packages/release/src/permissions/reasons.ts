/** Stands for every kind of Site Recovery's own API group. */
export const OWN_KINDS = 'own kinds';

function each(resources: string[], reason: string): Record<string, string> {
  return Object.fromEntries(resources.map((resource) => [resource, reason]));
}

/** Why each account or role has rights to each resource. A test fails for a rule that has no reason here. */
export const REASONS: Record<string, Record<string, string>> = {
  'protection-zone-controller': {
    [OWN_KINDS]:
      'Reconciles zones, proves their guards with dry runs, and holds what it grants each quorum manager',
    namespaces: 'Its uid tells the quorum cluster from a site',
    customresourcedefinitions: 'Installs and upgrades a zone’s kinds',
    ...each(
      [
        'configmaps',
        'serviceaccounts',
        'services',
        'deployments',
        'networkpolicies',
        'poddisruptionbudgets',
        'roles',
        'rolebindings',
      ],
      'Installs a quorum manager in each zone’s namespace, which may be any',
    ),
    secrets: 'Reads and renews each zone’s kubeconfigs, and makes its other Secrets',
    ...each(['prometheusrules', 'servicemonitors'], 'Installs the alerts and scrape targets'),
    ...each(
      [
        'mutatingwebhookconfigurations',
        'validatingwebhookconfigurations',
        'validatingadmissionpolicies',
        'validatingadmissionpolicybindings',
      ],
      'Installs the webhooks and guards',
    ),
    events: 'Reports on zones, and holds what it grants the console',
    leases: 'Elects its leader, and clears a removed zone’s lease',
    clusterroles: 'Makes this role the owner of what it adds to its own install',
    consolelinks: 'Lists the console in OpenShift’s menu',
    oauthclients: 'Lets people sign in to the console with OpenShift',
    routes: 'Publishes the console',
    pods: 'Restarts the console when its sign-in changes',
  },
  'site-recovery-console': {
    [OWN_KINDS]: 'Shows them. Changes are made with the user’s own token',
    namespaces: 'Its uid shows when a new zone’s kubeconfig leads back to this cluster',
    secrets: 'Stores a zone’s kubeconfigs and reads both sites with them, and records who has signed out',
    events: 'Shows a group’s history',
    deployments: 'Shows the quorum manager’s health',
  },
  'site-recovery-quorum-control-plane': {
    [OWN_KINDS]: 'Runs the zone’s operations, and reports its state',
    configmaps: 'Reads the zone’s settings, and notes what unprotecting left at a lost site',
    secrets: 'Reads the zone’s kubeconfigs',
    events: 'Reports on operations',
    leases: 'Elects its leader',
  },
  'site-recovery-workload-control-plane': {
    [OWN_KINDS]: 'Places each DRBDResource on a node',
    nodes: 'Finds the nodes that fit a VM',
    ...each(['persistentvolumeclaims', 'persistentvolumes'], 'Serves each DRBD device to its VM as a claim'),
    pods: 'Runs the holder pods, which keep a VM’s own claims attached',
    poddisruptionbudgets: 'Keeps a drain from evicting a holder that is in use',
    events: 'Reports on DRBDResources',
    configmaps: 'Reads the zones’ log levels',
    leases: 'Elects its leader',
  },
  'drbd-node-agent': {
    [OWN_KINDS]: 'Learns what its node must hold, and reports on it',
    nodes: 'Reads its node’s replication address',
    pods: 'Makes sure that no other pod uses a claim before it attaches',
    ...each(['persistentvolumeclaims', 'persistentvolumes'], 'Finds a claim’s device'),
    ...each(
      ['volumesnapshotclasses', 'volumesnapshots'],
      'Snapshots a claim before a resync, and for a drill',
    ),
    events: 'Reports on DRBDResources',
    configmaps: 'Reads the zones’ log levels',
    secrets: 'Reads the zones’ replication secrets',
    leases: 'Renews its heartbeat',
    securitycontextconstraints: 'Runs privileged on OpenShift',
  },
  'site-recovery-hook-runner': {
    localsubjectaccessreviews:
      'A quorum manager that is bound to this asks whether a hook’s author may run it',
    jobs: 'Runs hooks',
    ...each(['pods', 'pods/log'], 'Reads a hook’s result and output'),
  },
  'site-recovery-viewer': {
    [OWN_KINDS]: 'Sees a zone',
    configmaps: 'Sees its settings',
  },
  'site-recovery-operator': {
    [OWN_KINDS]: 'Sees a zone, protects VMs, and rehearses',
    configmaps: 'Sees its settings',
  },
  'site-recovery-admin': {
    [OWN_KINDS]: 'Runs a zone, failovers and repairs included',
    configmaps: 'Changes its settings',
    namespaces: 'Makes a new zone’s namespace',
  },
};
