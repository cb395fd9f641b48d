import {
  CLUSTER_IDS,
  CredentialAnnotations,
  otherCluster,
  zoneCluster,
  type ClusterId,
  type ProtectionZone,
} from '@site-recovery/api';
import { type Client, errorMessage, Secret } from '@site-recovery/kube';
import { type Session, UsageError } from '../cli';
import { connect, type Connection } from '../cli/connection';
import { clusterUid } from '../sites/identity';
import { readStored, type SecretRef, type StoredCredential } from './stored';

/** One site of a zone that may not exist yet, or any more. */
export interface Slot {
  namespace: string;
  zone: ProtectionZone | undefined;
  id: ClusterId;
  ref: SecretRef;
}

export interface SiteFlags {
  siteContext: string;
  siteKubeconfig?: string;
  secret?: string;
  /** The site was lost, and this cluster is to take its place. */
  newCluster?: boolean;
}

/** A slot, and an administrator's connection to the cluster that belongs in it. */
export interface Target extends Slot {
  quorum: Client;
  site: Connection;
  uid: string;
  stored: StoredCredential;
  /** Whether it is another cluster than the one that the zone knows. */
  replaces: boolean;
}

export async function findSlot(session: Session, site: string, secret?: string): Promise<Slot> {
  const [anyZone] = await session.zones();
  if (!anyZone && !session.flags.namespace)
    throw new UsageError('Name the zone’s namespace with -n, such as -n dr-production.');
  const zone = anyZone && (await session.zone());
  const id = zone ? await session.site(site) : CLUSTER_IDS.find((candidate) => candidate === site);
  if (!id) throw new UsageError('Until the zone exists, name its site cluster1 or cluster2.');
  const used = zone && zoneCluster(zone, id).kubeconfigSecretRef;
  const name = secret ?? used?.name ?? `${id}-kubeconfig`;
  return {
    namespace: await session.namespace(),
    zone,
    id,
    ref: { name, key: name === used?.name ? used.key : 'kubeconfig' },
  };
}

export function pinnedUid({ zone, id }: Pick<Slot, 'zone' | 'id'>): string | undefined {
  return zone?.status?.clusters?.find(({ clusterID }) => clusterID === id)?.uid;
}

/** Refuses a context that leads anywhere but to the slot's cluster, before anything is written. */
export async function findTarget(session: Session, siteName: string, flags: SiteFlags): Promise<Target> {
  const slot = await findSlot(session, siteName, flags.secret);
  const { namespace, zone, id, ref } = slot;
  const quorum = session.client;
  const site = connect({
    kubeconfig: flags.siteKubeconfig ?? session.flags.kubeconfig,
    context: flags.siteContext,
  });
  const uid = await clusterUid(site.client).catch((cause: unknown) => {
    throw new Error(`Cannot use --site-context ${flags.siteContext}: ${errorMessage(cause)}`, { cause });
  });
  const other = otherCluster(id);
  const otherName = zone ? zoneCluster(zone, other).kubeconfigSecretRef.name : `${other}-kubeconfig`;
  const [quorumUid, stored, otherSecret] = await Promise.all([
    clusterUid(quorum),
    readStored(quorum, namespace, ref),
    quorum.get(Secret, { namespace, name: otherName }),
  ]);

  const madeAt = (secret: Secret | undefined): string | undefined =>
    secret?.metadata.annotations?.[CredentialAnnotations.clusterUid];
  const refuse = (where: string): Error =>
    new Error(
      `--site-context ${flags.siteContext} leads to ${where}. Nothing was changed. Give the context of ${siteName}.`,
    );
  if (uid === quorumUid) throw refuse('the quorum cluster');
  if (uid === (pinnedUid({ zone, id: other }) ?? madeAt(otherSecret)))
    throw refuse(`the zone’s other site, ${other}`);
  const expected = pinnedUid(slot);
  const replaces = expected !== undefined && uid !== expected;
  if (replaces && !flags.newCluster) {
    throw refuse(
      `another cluster than the zone’s ${id}; if that was lost and this one replaces it, rotate with --new-cluster`,
    );
  }
  return { ...slot, quorum, site, uid, stored, replaces };
}
