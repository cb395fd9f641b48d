import { isDeepStrictEqual } from 'node:util';
import {
  DRBDResource,
  Labels,
  ProtectionRequest,
  type ClusterId,
  type ProtectionZone,
  type ZoneCluster,
} from '@site-recovery/api';
import { Secret, type Credentials, type KubeObject } from '@site-recovery/kube';
import { readZoneKubeconfig } from '../common/zone-kubeconfig';
import { AdmissionCheck } from './admission-check';
import { CredentialRenewer } from './credential-renewal';
import { KubeconfigKeeper, WITHOUT_KUBECONFIG } from './kubeconfig-keeper';
import type { Manifest } from './manifest';
import { findRemnant, isConfirmed } from './replacement';
import { findAny, newLifetime, startCache, type Cache, type Scope } from './scope';
import type { SiteObservation } from './site-checks';
import { SiteMonitor, type SiteConnection } from './site-monitor';
import { pinnedUid } from './status';
import type { TrustBundle } from './webhook-certificate';

export interface Site extends SiteObservation {
  /** Made with the last credentials that could be read, so that it outlives a deleted Secret. */
  connection?: SiteConnection;
  secret?: Secret;
  /** Those that the Secret holds now. */
  credentials?: Credentials;
}

/** What the controller keeps open for one zone. All of it can be rebuilt from the clusters. */
export class ZoneSession {
  readonly admission: AdmissionCheck;
  readonly renewer: CredentialRenewer;
  trust: TrustBundle | undefined;
  /** Made, and to be stored once the API server trusts it. */
  nextCertificate: Manifest | undefined;
  private readonly lifetime = newLifetime();
  private readonly secrets: Cache<Secret>;
  private readonly kubeconfigs: KubeconfigKeeper;
  private requests: Cache<KubeObject> | undefined;
  private readonly monitors = new Map<ClusterId, SiteMonitor>();

  constructor(
    private readonly quorum: Scope,
    readonly namespace: string,
    readonly zoneUid: string | undefined,
    private readonly onChange: () => void,
  ) {
    this.secrets = startCache({ ...quorum, signal: this.lifetime.signal }, Secret, { namespace }, onChange);
    this.kubeconfigs = new KubeconfigKeeper(quorum, () => this.hasRequests());
    this.admission = new AdmissionCheck(quorum, namespace);
    this.renewer = new CredentialRenewer(quorum, namespace);
  }

  async secret(name: string): Promise<(Secret & Manifest) | undefined> {
    const found = (await this.secrets.list()).find(({ metadata }) => metadata.name === name);
    return found && { ...found, apiVersion: Secret.apiVersion, kind: Secret.kind };
  }

  async hasRequests(): Promise<boolean> {
    this.requests ??= startCache<KubeObject>(
      { ...this.quorum, signal: this.lifetime.signal },
      { ...ProtectionRequest, parse: undefined },
      {
        namespace: this.namespace,
        optional: true,
        ignoreUpdates: true,
        trim: ({ metadata }) => ({ metadata }),
      },
      this.onChange,
    );
    return (await this.requests.list()).length > 0;
  }

  /** Both sites as they are now. Undefined while new credentials are being tried; the result triggers `onChange`. */
  async sites(zone: ProtectionZone): Promise<Site[] | undefined> {
    const sites = await Promise.all(zone.spec.clusters.map((cluster) => this.observe(zone, cluster)));
    return sites.every((site) => site.probe ?? site.secretProblem) ? sites : undefined;
  }

  async close(): Promise<void> {
    this.lifetime.abort();
    await Promise.all([...this.monitors.values()].map((monitor) => monitor.stop()));
  }

  private async observe(zone: ProtectionZone, cluster: ZoneCluster): Promise<Site> {
    const { name } = cluster.kubeconfigSecretRef;
    const secret = await this.kubeconfigs.keep(name, await this.secret(name));
    const { credentials, problem } = readZoneKubeconfig(cluster, secret);
    const previous = this.monitors.get(cluster.clusterID);
    if (credentials && !isDeepStrictEqual(credentials, previous?.credentials)) {
      const log = this.quorum.log.child({ key: this.namespace, site: cluster.clusterID });
      this.monitors.set(cluster.clusterID, new SiteMonitor(credentials, log, this.onChange));
      await previous?.stop();
    }
    const { probe, connection } = this.monitors.get(cluster.clusterID) ?? {};
    const site: Site = {
      cluster,
      probe,
      connection,
      secret,
      credentials,
      pinnedUid: pinnedUid(zone, cluster),
    };
    if (problem !== undefined) {
      // A Secret that is applied together with its zone may simply be late.
      site.secretProblem = {
        reason: secret ? 'KubeconfigInvalid' : 'SecretMissing',
        message: !secret && (await this.hasRequests()) ? `${problem} ${WITHOUT_KUBECONFIG}` : problem,
        stalled: !!secret,
      };
    }
    if (!connection || !probe?.facts || probe.facts.uid === site.pinnedUid) return site;
    try {
      const disks = await findAny(connection.scope, DRBDResource, {
        labelSelector: `${Labels.zone}=${this.namespace}`,
      });
      site.holdsDisksOf = disks && DRBDResource.parse(disks).spec.site;
      if (!site.pinnedUid) return site;
      site.remnant = await findRemnant(connection.scope, this.namespace);
    } catch (error) {
      return { ...site, probe: this.monitors.get(cluster.clusterID)?.failedProbe(error) };
    }
    const change = { site: cluster.clusterID, from: site.pinnedUid, to: probe.facts.uid };
    const isReplaced = !site.remnant && (await isConfirmed(this.quorum, this.namespace, change));
    return isReplaced ? { ...site, pinnedUid: change.to } : site;
  }
}
