export const GROUP = 'siterecovery.trilio.io';
export const VERSION = 'v1alpha1';
export const API_VERSION = `${GROUP}/${VERSION}`;

export const SYSTEM_NAMESPACE = 'trilio-site-recovery-system';
export const ZONE_CONFIG_MAP = 'site-recovery-zone-config';
export const LOGGING_CONFIG_MAP = 'site-recovery-logging';

/** In a zone's namespace: what the API server proves itself with when it reports a deletion. */
export const WEBHOOK_CALLER_SECRET = { name: 'site-recovery-webhook-caller', key: 'token' } as const;

export const Labels = {
  /** On what a zone made at a workload cluster: the zone's namespace. */
  zone: `${GROUP}/zone`,
  /** On a protected VM at both sites, and on what serves its disks: its DRBD resource's name. */
  resource: `${GROUP}/resource`,
  /** On what a drill made at the standby site, its copies' pods included: the TestFailover's uid. */
  drill: `${GROUP}/drill`,
  /** On the pods that try a drill's NetworkPolicy: `inside` or `outside` its namespace. */
  isolationProbe: `${GROUP}/isolation-probe`,
  /** On a disruption budget that keeps a drain from shutting a VM down: that VM's DRBD resource's name. */
  evictionHold: `${GROUP}/eviction-hold`,
  /** On the PV of a claim that was deleted beneath DRBD: that DRBD resource's name. */
  retainedFor: `${GROUP}/retained-for`,
  /** On the Lease that a node agent renews. Its holder is the node. */
  heartbeat: `${GROUP}/heartbeat`,
  /** On a ConfigMap that remembers what an unprotect had to leave at a lost site. */
  leftover: `${GROUP}/leftover`,
} as const;

export const Annotations = {
  /** The VM mutex: `<kind>:<quorum-namespace>:<uid>` of whoever may change the VM's run state. */
  vmControlOwner: `${GROUP}/vm-control-owner`,
  /** The run state that the mutex's owner found, as JSON. */
  savedSpec: `${GROUP}/saved-spec`,
  /** On a halted standby: the run state of the VM at the active site, as JSON. */
  standby: `${GROUP}/standby`,
  /** On a copy that we made at the other site: a hash of its content when it was last copied. */
  copyDigest: `${GROUP}/copy-digest`,
  /** On a protected VM: the volumes and DataVolume templates it had before, as JSON. */
  originalDisks: `${GROUP}/original-disks`,
  /** On a protected VM: its `namespace/name`. A clone carries it along, and so is seen not to be that VM. */
  protectedAs: `${GROUP}/protected-as`,
  /** On a standby or a DRBDResource that is about to be deleted, which the guards then allow. */
  released: `${GROUP}/released`,
  /** On a protected VM, or its claim or DataVolume: the owner references that it had of its own, as JSON. */
  owners: `${GROUP}/owners`,
  /** On a DRBDResource that was made again after a deletion: the workload manager's part of the old status, as JSON. */
  formerStatus: `${GROUP}/former-status`,
  /** On a zone or ProtectionRequest being deleted: the sites, joined by commas, that will not come back. */
  abandonSites: `${GROUP}/abandon-sites`,
  /** On a DRBDResource: the capacity of each backing claim when its disk was last sized, as JSON. */
  claimCapacities: `${GROUP}/claim-capacities`,
  /** On a backing claim that may be behind the VM's disk: why. */
  stale: `${GROUP}/stale`,
  /** On an operation, stamped at admission. */
  requestedBy: `${GROUP}/requested-by`,
  /** On a ProtectionRequest whose record was rebuilt with a site away: the site an administrator names. */
  confirmOwner: `${GROUP}/confirm-owner`,
  /** On a zone: each new value makes its nodes replace their WireGuard keys. */
  rotateKeys: `${GROUP}/rotate-keys`,
  /** On a Node: the address that DRBD uses there. */
  replicationAddress: `${GROUP}/replication-address`,
} as const;

/** On a DRBDResource that a re-seed has given up: that ReplicaReseed's name. Its node keeps the data for now. */
export const REPLACED_ANNOTATION = `${GROUP}/replaced-by`;

/** The reason of a ProtectionRequest's warning, and of its Event, when a VM or a claim has lost its owners. */
export const OWNER_DELETED = 'OwnerDeleted';

export const Finalizers = {
  uninstall: `${GROUP}/uninstall`,
  unprotect: `${GROUP}/unprotect`,
  operation: `${GROUP}/operation`,
  /** On a DRBDResource, until the node agent has let go of its devices. */
  node: `${GROUP}/node`,
  /** On a DRBDResource, until its PVs, claims and holder pod are gone. */
  claims: `${GROUP}/claims`,
} as const;

/** The Secret in the system namespace of both sites that authenticates a zone's replication link. */
export function replicationSecretName(zoneNamespace: string): string {
  return `site-recovery-link-${zoneNamespace}`;
}
export const REPLICATION_SECRET_KEY = 'sharedSecret';

/** Where the console stores a site's kubeconfig. The admin role may write Secrets of these names, and no others. */
export function consoleKubeconfigRef(clusterID: string): { name: string; key: string } {
  return { name: `site-recovery-${clusterID}-kubeconfig`, key: 'kubeconfig' };
}

/** The ConfigMap in a site's system namespace that mirrors a zone's log levels. */
export function mirroredLoggingName(zoneNamespace: string): string {
  return `${LOGGING_CONFIG_MAP}-${zoneNamespace}`;
}

/** One volume's snapshot in a set that a DRBDResource keeps. A PVC restored from it has the same name. */
export function snapshotMemberName(set: string, volume: number): string {
  return `${set}-${volume}`;
}

/** On a pod: asks the descheduler to leave it alone. Only its presence counts. */
export const PREFER_NO_EVICTION = 'descheduler.alpha.kubernetes.io/prefer-no-eviction';

/** In `SYSTEM_NAMESPACE` at each site. */
export const WORKLOAD_MANAGER_LEASE = 'site-recovery-workload-manager';
