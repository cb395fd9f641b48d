// What a cluster and its nodes must offer.
import {
  CHUNK_FIX,
  chunkWarning,
  type DRBDNode,
  findCondition,
  POOL_FILLING,
  POOL_FULL,
  poolFullness,
  poolOf,
  type StoragePool,
} from '@site-recovery/api';
import type { DaemonSet, Deployment } from '@site-recovery/kube';
import { about, type Finding } from './finding';

const OLDEST_MINOR = 30;

export function checkVersion(cluster: string, gitVersion: string): Finding {
  const { pass, fail } = about('ApiServer', cluster);
  const minor = Number(/^v1\.(\d+)/.exec(gitVersion)?.[1] ?? Infinity);
  return minor >= OLDEST_MINOR
    ? pass(`It answers, with Kubernetes ${gitVersion}.`)
    : fail(
        `It runs Kubernetes ${gitVersion}.`,
        `Upgrade it to Kubernetes 1.${OLDEST_MINOR} (OpenShift 4.17) or later.`,
      );
}

export interface Workloads {
  cluster: string;
  namespace: string;
  deployments: Deployment[];
  daemonSets: DaemonSet[];
  /** The names that must be among them, and how they get there. */
  expected: string[];
  howToInstall: string;
}

export function checkWorkloads({
  cluster,
  namespace,
  deployments,
  daemonSets,
  expected,
  howToInstall,
}: Workloads): Finding[] {
  const { pass, warn, fail } = about('Components', `${cluster}/${namespace}`);
  const all = [
    ...deployments.map(({ metadata, spec, status }) => ({
      name: metadata.name,
      wanted: spec?.replicas ?? 1,
      ready: status?.readyReplicas ?? 0,
    })),
    ...daemonSets.map(({ metadata, status }) => ({
      name: metadata.name,
      wanted: status?.desiredNumberScheduled ?? 0,
      ready: status?.numberReady ?? 0,
    })),
  ];
  const mend = `See why at ${cluster}: kubectl -n ${namespace} describe pods -l app.kubernetes.io/part-of=site-recovery`;
  const findings = [
    ...expected
      .filter((name) => !all.some((workload) => workload.name === name))
      .map((name) => fail(`${name} is not installed.`, howToInstall)),
    ...all.flatMap(({ name, wanted, ready }) => {
      if (wanted === 0)
        return [
          fail(`${name} is to run no pod.`, 'Scale it up again, or give it a node that it may run on.'),
        ];
      return ready >= wanted
        ? []
        : [(ready === 0 ? fail : warn)(`${name} has ${ready} of ${wanted} pods ready.`, mend)];
    }),
  ];
  return findings.length > 0 ? findings : [pass(`Ready: ${all.map(({ name }) => name).join(', ')}.`)];
}

function checkNode(
  site: string,
  node: DRBDNode,
  { volumeGroup, thinPool }: StoragePool,
): { usable: boolean; finding?: Finding } {
  const { warn, fail } = about('Node', `${site}/${node.metadata.name}`);
  const ready = findCondition(node, 'Ready');
  const pool = poolOf(node, { volumeGroup, thinPool });
  const makePool = `Create the thin pool ${volumeGroup}/${thinPool} on it (docs/nodes.md). It then joins by itself.`;
  if (ready?.status !== 'True') {
    const mend =
      ready?.reason === 'NoThinPool'
        ? makePool
        : ready?.reason.startsWith('Module')
          ? 'Load the DRBD 9 kernel module on it (docs/nodes.md). It then joins by itself.'
          : 'Prepare it as docs/nodes.md says. It then joins by itself.';
    return {
      usable: false,
      finding: warn(`It takes no volumes. ${ready?.message ?? 'Its agent has not reported.'}`, mend),
    };
  }
  if (!pool)
    return { usable: false, finding: warn('It takes no volumes, since it lacks the zone’s pool.', makePool) };
  const fullness = poolFullness(pool);
  if (fullness < POOL_FILLING) return { usable: true };
  const message = `Its pool ${volumeGroup}/${thinPool} is ${Math.floor(fullness * 100)}% full.`;
  return {
    usable: true,
    finding: (fullness >= POOL_FULL ? fail : warn)(
      message,
      `Grow it there: lvextend -L +SIZE ${volumeGroup}/${thinPool}`,
    ),
  };
}

/** A site needs one prepared node. Others may be left as they are, so they only warn. */
export function checkNodes(site: string, nodes: DRBDNode[], storage: StoragePool): Finding[] {
  const { pass, fail } = about('Nodes', site);
  const checked = nodes.map((node) => checkNode(site, node, storage));
  const usable = checked.filter((node) => node.usable).length;
  const message = `${usable} of ${nodes.length} nodes can take volumes.`;
  return [
    usable > 0
      ? pass(message)
      : fail(
          message,
          `Give a worker DRBD 9 and the thin pool ${storage.volumeGroup}/${storage.thinPool} (docs/nodes.md).`,
        ),
    ...checked.flatMap(({ finding }) => finding ?? []),
    ...nodes.flatMap((node) => {
      const pool = poolOf(node, storage);
      const warning = pool && chunkWarning(pool);
      return warning ? about('Node', `${site}/${node.metadata.name}`).warn(warning, CHUNK_FIX) : [];
    }),
  ];
}
