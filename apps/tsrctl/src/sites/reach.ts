import type { ProtectionZone, ZoneCluster } from '@site-recovery/api';
import { type Client, errorMessage } from '@site-recovery/kube';
import { Option } from 'commander';
import { repeatable, type Session } from '../cli';
import { connect } from '../cli/connection';
import { inspectCredential, type Inspection } from '../credential/inspect';
import { pinnedUid } from '../credential/target';
import { clusterUid } from './identity';

export interface SiteContextFlags {
  siteContext?: string[];
}

export function siteContextOption(): Option {
  return new Option(
    '--site-context <name>',
    'a context of your own for a workload cluster, where the zone’s credential will not do; repeatable',
  ).argParser(repeatable(String));
}

export interface OwnContext {
  name: string;
  client: Client;
  /** Absent if it does not answer, and `problem` says why. */
  uid?: string;
  problem?: string;
}

export function reachContexts(
  { flags: { kubeconfig } }: Session,
  names: string[] = [],
): Promise<OwnContext[]> {
  const contexts = [...new Set(names)].map((name) => ({
    name,
    client: connect({ kubeconfig, context: name }).client,
  }));
  return Promise.all(
    contexts.map((context) =>
      clusterUid(context.client).then(
        (uid) => ({ ...context, uid }),
        (error: unknown) => ({ ...context, problem: errorMessage(error) }),
      ),
    ),
  );
}

export interface ReachedSite {
  cluster: ZoneCluster;
  uid?: string;
  /** Absent if the zone's Secret could not be read, and `problem` says why. */
  inspection?: Inspection;
  problem?: string;
  /** The user's own context for it, or else the zone's credential. Absent if neither gets through. */
  client?: Client;
}

export function reachSites(
  quorum: Client,
  zone: ProtectionZone,
  contexts: OwnContext[],
): Promise<ReachedSite[]> {
  return Promise.all(
    zone.spec.clusters.map(async (cluster) => {
      const slot = {
        namespace: zone.metadata.namespace ?? '',
        zone,
        id: cluster.clusterID,
        ref: cluster.kubeconfigSecretRef,
      };
      const uid = pinnedUid(slot);
      const own = contexts.find((context) => uid !== undefined && context.uid === uid)?.client;
      try {
        const { inspection, client } = await inspectCredential(quorum, slot);
        return { cluster, uid, inspection, problem: inspection.problem, client: own ?? client };
      } catch (error) {
        return { cluster, uid, problem: errorMessage(error), client: own };
      }
    }),
  );
}
