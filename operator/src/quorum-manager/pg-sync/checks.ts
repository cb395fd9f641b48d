// Readiness to fail over, computed in one place. A group's status, the console and a failover all use this.
import {
  CLUSTER_IDS,
  isPaired,
  otherCluster,
  sectorsDiffer,
  vmKey,
  type Check,
  type CheckName,
  type ClusterId,
} from '@site-recovery/api';
import type { Estate, VmView } from '../estate/estate';
import { listed, sentence } from '../estate/text';
import { isProtected } from '../protection/standing';
import { copiesDiffer } from '../verification/differences';
import { describeLock, lockOn } from '../vm/locks';
import { describeMissingPrimaryNetwork, lacksPrimaryNetwork } from '../vm/primary-network';
import { hasStartQueued } from '../vm/run-state';
import { isOutdated, resourceAt } from '../witness/store';
import { capacityProblems } from './capacity';
import { missingNetworks, planStandby, type StandbyPlan } from './standby-plan';

interface Subject {
  estate: Estate;
  target: ClusterId;
  members: VmView[];
  /** The members that are protected. */
  covered: VmView[];
  plans: Map<VmView, StandbyPlan>;
  /** Whether the VMs would be stopped at the source first. */
  planned: boolean;
}

interface Rule {
  name: CheckName;
  /** Whether it reads the target, and so says nothing while that is away. */
  atTarget?: boolean;
  passes: string;
  fails?: (subject: Subject) => string[];
  warns?: (subject: Subject) => string[];
  remedy: string;
}

/** Each VM's findings, with its name before them. */
function perVm(views: VmView[], find: (view: VmView) => (string | false | undefined)[]): string[] {
  return views.flatMap((view) =>
    find(view).flatMap((finding) => (finding ? [`${vmKey(view.ref)}: ${finding}`] : [])),
  );
}

function unreachable({ estate }: Subject, id: ClusterId): string[] {
  const site = estate.sites[id];
  return site.live ? [] : [`${estate.nameOf(id)} cannot be reached: ${site.problem}`];
}

function locksAt({ estate, covered }: Subject, id: ClusterId): string[] {
  return perVm(estate.sites[id].live ? covered : [], (view) => {
    const lock = lockOn(view.at[id]);
    return [lock && describeLock(lock, estate.nameOf(id))];
  });
}

const UNUSABLE = {
  Yes: undefined,
  Outdated: 'its copy at the target is outdated',
  FromSnapshot:
    'its copy at the target is in the middle of a resync; only the snapshot from before it can be booted',
  No: 'it has no usable copy at the target',
};

const RULES: Rule[] = [
  {
    name: 'MembersProtected',
    passes: 'Every VM is protected.',
    fails: ({ members }) =>
      perVm(members, ({ request }) => [
        !request && 'it has no ProtectionRequest',
        request &&
          !isProtected(request) &&
          `its ProtectionRequest is ${request.metadata.deletionTimestamp ? 'being deleted' : (request.status?.phase ?? 'Pending')}`,
      ]),
    warns: ({ covered }) => perVm(covered, ({ request }) => request?.status?.deleted ?? []),
    remedy:
      'Protect each VM and wait for Protected, or take it out of the group. An unplanned failover recovers the others.',
  },
  {
    name: 'CopiesPaired',
    passes: 'The other site holds every acknowledged write.',
    fails: ({ covered, estate }) =>
      perVm(covered, (view) => {
        const { record } = view;
        if (isOutdated(view)) return ['its witness record is being rebuilt'];
        if (record?.awaiting)
          return [
            `its witness record was rebuilt without ${estate.nameOf(record.awaiting)}, so the copy may be behind`,
          ];
        if (copiesDiffer(view)) return ['its copies differ; repair them with a ReplicaVerification'];
        const strays = view.request?.status?.unreplicated;
        return [
          strays && `its disk ${strays.disks.join(', ')} has had no replica since ${strays.since}`,
          record &&
            !isPaired(record) &&
            `its copy has been behind since ${record.unpairedSince ?? 'an unknown time'}`,
        ];
      }),
    remedy:
      'Restore the replication link and let the resync finish. If the active site is lost for good, an unplanned failover with acceptDataLoss gives up the writes since then.',
  },
  {
    name: 'TargetReachable',
    passes: 'The target’s API server answers.',
    fails: (subject) => unreachable(subject, subject.target),
    remedy: 'Restore that cluster, the network to it, or the zone’s kubeconfig for it.',
  },
  {
    name: 'TargetDisksUsable',
    atTarget: true,
    passes: 'Every disk at the target can be booted.',
    fails: ({ covered, target }) =>
      perVm(covered, (view) => {
        const { replica, placement } = resourceAt(view, target)?.status ?? {};
        const drained = `its node ${placement?.nodeName ?? ''} at the target is drained; uncordon it`;
        return [replica?.letGoFor ? drained : UNUSABLE[replica?.usable ?? 'No']];
      }),
    warns: ({ covered }) =>
      perVm(covered, (view) => {
        const [one, other] = CLUSTER_IDS.map((id) => resourceAt(view, id));
        return [
          one &&
            other &&
            sectorsDiffer(one, other) &&
            'its copies differ in sector size, so it pauses if the sites connect after it has started; re-seed it on a matching pool',
        ];
      }),
    remedy: 'See the VM’s DRBDResource at the target for the cause, and let the resync finish.',
  },
  {
    name: 'SourceReachable',
    passes: 'The active site’s API server answers.',
    warns: (subject) => unreachable(subject, otherCluster(subject.target)),
    remedy: 'Only an unplanned failover is possible until it is back.',
  },
  {
    name: 'StandbyCurrent',
    atTarget: true,
    passes: 'Every standby VM, and all that it refers to, is current.',
    fails: ({ covered, plans, target }) =>
      perVm(covered, (view) => {
        const { vm, copies = [], obstacles = [] } = plans.get(view) ?? {};
        const stillUp = view.record?.owner !== target && view.at[target].instance !== undefined;
        return [
          ...obstacles,
          vm && 'its standby is being updated',
          ...copies.map(({ kind, name }) => `${kind} ${name} is being copied`),
          stillUp && 'it is still stopping at the target',
        ];
      }),
    warns: ({ covered, plans, target }) =>
      perVm(covered, (view) => [
        ...(plans.get(view)?.missing ?? []).map(
          ({ kind, name }) => `${kind} ${name} is missing, so it cannot start; create it`,
        ),
        view.record?.owner !== target &&
          hasStartQueued(view.at[target].vm) &&
          `its standby has a start request queued, which a failover would carry out; if this stays, run \`tsrctl zone-credential rotate ${target}\``,
      ]),
    remedy:
      'Copies are brought up to date within seconds. If this stays, mend what is named, or see the quorum manager’s log.',
  },
  {
    name: 'VMsUnlocked',
    passes: 'No KubeVirt restore or snapshot holds a VM.',
    fails: (subject) => [
      ...locksAt(subject, subject.target),
      ...(subject.planned ? locksAt(subject, otherCluster(subject.target)) : []),
    ],
    warns: (subject) => locksAt(subject, otherCluster(subject.target)),
    remedy:
      'KubeVirt neither starts nor stops a VM during either. If the object is gone already, clear restoreInProgress or snapshotInProgress in the VM’s status.',
  },
  {
    name: 'NetworksMapped',
    atTarget: true,
    passes: 'Every network exists at the target.',
    fails: ({ estate, covered, target }) =>
      perVm(covered, ({ ref: { namespace }, at }) => {
        const { site, vm } = at[target];
        return [
          lacksPrimaryNetwork(at[otherCluster(target)].site, site, namespace) &&
            describeMissingPrimaryNetwork(namespace, estate.nameOf(target)),
          ...(vm ? missingNetworks(site, vm) : []).map(
            (key) => `the network ${key} does not exist at the target`,
          ),
        ];
      }),
    remedy:
      'Create that network at the target. A secondary one can be added to the zone’s networkMappings instead.',
  },
  {
    name: 'TargetCapacity',
    atTarget: true,
    passes: 'The target’s nodes are ready, and have the memory, labels and devices.',
    fails: ({ covered, target }) => capacityProblems(covered, target),
    remedy:
      'A VM can start only on the node that holds its replica. Mend or uncordon that node, or give it what is named.',
  },
  {
    name: 'ResyncSnapshots',
    passes: 'The storage of every claim can snapshot.',
    warns: ({ covered }) =>
      perVm(covered, (view) => CLUSTER_IDS.flatMap((id) => claimsWithoutSnapshots(view, id))),
    remedy:
      'Add a VolumeSnapshotClass for that storage. Without one, a resync onto the claim needs room in the node’s thin pool, and no drill can run at that site.',
  },
];

/** A disk that was added after a failover has its claim at the other site. */
function claimsWithoutSnapshots(view: VmView, id: ClusterId): string[] {
  const { site } = view.at[id];
  if (!site.live) return [];
  return (resourceAt(view, id)?.spec.volumes ?? []).flatMap(({ backingClaimName: name }) => {
    if (name === undefined) return [];
    const className = site.claims.get({ name, namespace: view.ref.namespace })?.spec?.storageClassName ?? '';
    const provisioner = site.storageClasses.get(className)?.provisioner;
    const canSnapshot = site.snapshotClasses.list().some(({ driver }) => driver === provisioner);
    return canSnapshot ? [] : [`the class of its claim ${name} cannot snapshot`];
  });
}

export function readinessChecks(
  estate: Estate,
  members: VmView[],
  target: ClusterId,
  planned = true,
): Check[] {
  const covered = members.filter(({ request }) => isProtected(request));
  const plans = new Map(covered.map((view) => [view, planStandby(view, estate.zone, target)]));
  const subject = { estate, target, members, covered, plans, planned };
  return RULES.map(({ name, atTarget, passes, fails, warns, remedy }): Check => {
    if (atTarget && !estate.sites[target].live) {
      return {
        name,
        result: 'warn',
        reason: 'Unknown while the target cannot be reached.',
        remedy: 'See TargetReachable.',
      };
    }
    const failures = fails?.(subject) ?? [];
    const findings = failures.length > 0 ? failures : (warns?.(subject) ?? []);
    if (findings.length === 0) return { name, result: 'pass', reason: passes };
    return {
      name,
      result: failures.length > 0 ? 'fail' : 'warn',
      reason: sentence(listed(findings, '; ')),
      remedy,
    };
  });
}
