// All that a zone's credential may do at a workload cluster. `tsrctl zone-credential` grants these rules, and the
// sandbox's zones run on them. An API server lets nobody grant what they lack, so they include the rules of the
// workload chart's roles.
import { KINDS } from './generate/kinds';
import { GROUP } from './names';

export interface ZoneRule {
  apiGroups: string[];
  resources: string[];
  verbs: string[];
  resourceNames?: string[];
}

const READ = ['get', 'list', 'watch'];
/** What server-side apply and pruning take. */
const INSTALL = ['create', 'patch', 'delete'];
const WRITE = [...INSTALL, 'update'];

const SITE_PLURALS = KINDS.filter(({ chart }) => chart === 'workload-control-plane').map(
  ({ plural }) => plural,
);

function rule(group: string, resources: string[], verbs: string[], resourceNames?: string[]): ZoneRule {
  return { apiGroups: [group], resources, verbs, ...(resourceNames && { resourceNames }) };
}

/** It watches the whole kind, but writes only the objects of these names. */
function installs(group: string, resource: string, names: string[]): ZoneRule[] {
  return [rule(group, [resource], READ), rule(group, [resource], INSTALL, names)];
}

/** Without any of these a zone does not work, and is not upgraded. */
export const REQUIRED_ZONE_RULES: ZoneRule[] = [
  // Installing the site's components.
  ...installs(
    'apiextensions.k8s.io',
    'customresourcedefinitions',
    SITE_PLURALS.map((plural) => `${plural}.${GROUP}`),
  ),
  ...installs('apps', 'deployments', ['site-recovery-workload-control-plane']),
  ...installs('apps', 'daemonsets', ['drbd-node-agent']),
  ...installs('', 'services', ['site-recovery-workload-metrics']),
  ...installs('security.openshift.io', 'securitycontextconstraints', ['site-recovery-node-agent']),
  rule(
    'security.openshift.io',
    ['securitycontextconstraints'],
    ['use'],
    ['site-recovery-node-agent', 'privileged'],
  ),
  rule(
    'rbac.authorization.k8s.io',
    ['clusterroles', 'clusterrolebindings', 'roles', 'rolebindings'],
    [...READ, ...INSTALL],
  ),
  rule(
    'admissionregistration.k8s.io',
    ['validatingadmissionpolicies', 'validatingadmissionpolicybindings'],
    [...READ, ...INSTALL],
  ),
  rule('monitoring.coreos.com', ['servicemonitors', 'prometheusrules'], [...READ, ...INSTALL]),

  // Replication.
  rule(GROUP, SITE_PLURALS, [...READ, ...WRITE]),
  rule(
    GROUP,
    SITE_PLURALS.map((plural) => `${plural}/status`),
    ['get', 'update', 'patch'],
  ),
  rule(GROUP, ['drbdresources/finalizers'], ['get', 'update', 'patch']),
  rule('', ['persistentvolumeclaims', 'persistentvolumes', 'pods'], [...READ, ...INSTALL]),
  rule('policy', ['poddisruptionbudgets'], [...READ, ...INSTALL]),
  rule('coordination.k8s.io', ['leases'], [...READ, 'create', 'update', 'patch']),
  rule('', ['events'], ['list', 'create', 'patch']),
  rule('events.k8s.io', ['events'], ['create', 'patch']),

  // VMs, their standbys, and the copies of what they refer to.
  rule('kubevirt.io', ['virtualmachines'], [...READ, ...WRITE]),
  rule('kubevirt.io', ['virtualmachineinstances'], READ),
  rule(
    'subresources.kubevirt.io',
    ['virtualmachines/start', 'virtualmachines/stop', 'virtualmachineinstances/unpause'],
    ['update'],
  ),
  // OpenShift lets only someone who may delete an object change its owners.
  rule('cdi.kubevirt.io', ['datavolumes'], ['get', 'list', 'patch', 'delete']),
  rule('', ['namespaces'], [...READ, ...INSTALL]),
  rule('', ['secrets', 'configmaps', 'serviceaccounts'], [...READ, ...WRITE]),
  rule('apps', ['controllerrevisions'], [...READ, ...WRITE]),
  rule(
    'instancetype.kubevirt.io',
    ['virtualmachineinstancetypes', 'virtualmachinepreferences'],
    [...READ, ...WRITE],
  ),

  // Whether a VM could start there.
  rule('', ['nodes'], READ),
  rule('scheduling.k8s.io', ['priorityclasses'], READ),
  rule('storage.k8s.io', ['storageclasses'], READ),
  rule('snapshot.storage.k8s.io', ['volumesnapshotclasses'], READ),

  // Drills.
  rule('snapshot.storage.k8s.io', ['volumesnapshots'], ['get', 'list', 'create', 'delete']),
  rule('snapshot.storage.k8s.io', ['volumesnapshotcontents'], ['get', 'list', ...INSTALL]),
  rule('k8s.cni.cncf.io', ['network-attachment-definitions'], [...READ, 'create']),
  rule('networking.k8s.io', ['networkpolicies'], ['create']),

  // Hooks. `tsrctl gather` reads logs too.
  rule('batch', ['jobs'], ['get', 'list', ...INSTALL]),
  rule('authorization.k8s.io', ['localsubjectaccessreviews'], ['create']),
  rule('', ['pods/log'], ['get']),
];

/** The workload chart's NetworkPolicy is installed only with these. */
export const NETWORK_POLICY_RULES = installs('networking.k8s.io', 'networkpolicies', [
  'site-recovery-workload-control-plane',
]);

/** A zone also works without those that are added here, and says so where it misses one. */
export const ZONE_RULES: ZoneRule[] = [
  ...REQUIRED_ZONE_RULES,
  ...NETWORK_POLICY_RULES,
  // Finds a restore that waits for a VM to stop.
  rule('snapshot.kubevirt.io', ['virtualmachinerestores'], READ),
  // Sees a DataVolume, or its owner, go while the VM is protected.
  rule('cdi.kubevirt.io', ['datavolumes'], ['watch']),
  // OpenShift asks for this before a claim gets its VM back as an owner with blockOwnerDeletion.
  rule('kubevirt.io', ['virtualmachines/finalizers'], ['update']),
  // Clears a standby's queued start, and the failed start that giving a stopped VM its strategy back leaves.
  rule('kubevirt.io', ['virtualmachines/status'], ['patch']),
];
