import { Finalizers, findCondition, ProtectionRequest, ProtectionZone } from '@site-recovery/api';
import { Outcome, type Informer, type Logger } from '@site-recovery/kube';
import type { Context } from './context';
import { credentialWarning } from './credential-status';
import { install, isInstalled } from './install';
import { zoneOf } from './manifest';
import { findAny } from './scope';
import { recheckAfterMs, zoneStatus, type ZoneReport } from './status';
import { leaveQuorum, uninstall } from './uninstall';
import { ZoneSession, type Site } from './zone-session';

/** The zone that a namespace belongs to comes first: the installed one, or else the oldest. */
function byClaim(a: ProtectionZone, b: ProtectionZone): number {
  const age = ({ metadata }: ProtectionZone): string =>
    `${metadata.creationTimestamp ?? ''} ${metadata.name}`;
  return Number(isInstalled(b)) - Number(isInstalled(a)) || age(a).localeCompare(age(b));
}

/** Reconciles a namespace, which holds one zone. */
export class ZoneReconciler {
  private readonly sessions = new Map<string, ZoneSession>();

  constructor(
    private readonly context: Context,
    private readonly zones: Informer<ProtectionZone>,
    private readonly enqueue: (namespace: string) => void,
  ) {}

  async reconcile(namespace: string, log: Logger): Promise<Outcome> {
    const [zone, ...surplus] = this.zones
      .list()
      .filter(({ metadata }) => metadata.namespace === namespace)
      .sort(byClaim);
    const session = await this.sessionFor(namespace, zone);
    if (!zone || !session) return this.sweep(namespace);

    for (const extra of surplus) {
      const message = `Namespace ${namespace} already has ProtectionZone ${zone.metadata.name}, and a namespace holds only one. Delete this zone, and create it in a namespace of its own.`;
      const findings = [{ reason: 'DuplicateZone', message, stalled: true }];
      await this.publish(extra, { installed: false, findings, sites: [] }, log);
    }
    if (zone.metadata.deletionTimestamp && !isInstalled(zone)) return Outcome.done;

    const sites = await session.sites(zone);
    if (!sites) {
      // A zone that has a status keeps it, so that a restart of this process disturbs nothing.
      const findings = [{ reason: 'Connecting', message: 'Connecting to the workload clusters.' }];
      if (!zone.status) await this.publish(zone, { installed: false, findings, sites: [] }, log);
      return Outcome.done;
    }
    const report = zone.metadata.deletionTimestamp
      ? await this.remove(session, zone, sites)
      : await install(this.context, session, zone, sites);
    if (!report) return Outcome.done;
    // After the install, since a new token replaces the connection that it uses.
    const renewalsInMs = await Promise.all(sites.map((site) => session.renewer.renew(site)));
    const warning = credentialWarning(sites, (site) => session.renewer.problemOf(site), new Date());
    const published = await this.publish(zone, { ...report, credentialWarning: warning }, log);
    return Outcome.later(Math.min(recheckAfterMs(published, report, new Date()), ...renewalsInMs));
  }

  async close(): Promise<void> {
    await Promise.all([...this.sessions.values()].map((session) => session.close()));
  }

  private async sessionFor(
    namespace: string,
    zone: ProtectionZone | undefined,
  ): Promise<ZoneSession | undefined> {
    const previous = this.sessions.get(namespace);
    if (zone && previous?.zoneUid === zone.metadata.uid) return previous;
    this.sessions.delete(namespace);
    this.context.charts.forget(namespace);
    await previous?.close();
    if (!zone) return undefined;
    const session = new ZoneSession(this.context.quorum, namespace, zone.metadata.uid, () =>
      this.enqueue(namespace),
    );
    this.sessions.set(namespace, session);
    return session;
  }

  /** Undefined once the zone is gone. */
  private async remove(
    session: ZoneSession,
    zone: ProtectionZone,
    sites: Site[],
  ): Promise<ZoneReport | undefined> {
    const removal = await uninstall(this.context, session.namespace, zone, sites);
    switch (removal.state) {
      case 'Done':
        await this.context.quorum.client.removeFinalizer(ProtectionZone, zone, Finalizers.uninstall);
        return undefined;
      case 'Waiting':
        return { installed: true, findings: [], sites: removal.sites };
      case 'InUse': {
        const report = await install(this.context, session, zone, sites);
        return { ...report, findings: [removal.finding, ...report.findings] };
      }
    }
  }

  /** A zone whose finalizer was removed by hand leaves webhooks behind, which would block its namespace. */
  private async sweep(namespace: string): Promise<Outcome> {
    const { quorum, inventory } = this.context;
    if (!(await inventory.objects()).some((object) => zoneOf(object) === namespace)) return Outcome.done;
    for (const kind of [ProtectionZone, ProtectionRequest]) {
      if (await findAny(quorum, kind, { namespace })) return Outcome.later(60_000);
    }
    await leaveQuorum(this.context, namespace);
    return Outcome.done;
  }

  private async publish(zone: ProtectionZone, report: ZoneReport, log: Logger): Promise<ProtectionZone> {
    const { quorum, events } = this.context;
    const status = zoneStatus(zone, report, new Date());
    const published = await quorum.client.patchStatus(ProtectionZone, zone, status, {
      signal: quorum.signal,
    });

    const { phase = 'Pending', message = '' } = status;
    const troubled = phase === 'Degraded' || phase === 'Failed';
    if (message !== zone.status?.message) log[troubled ? 'error' : 'info']({ phase }, message);
    if (phase !== zone.status?.phase) events[troubled ? 'warning' : 'normal'](zone, phase, message);
    const warning = report.credentialWarning;
    if (warning && warning.reason !== findCondition(zone, warning.type)?.reason)
      events.warning(zone, `Credential${warning.reason}`, warning.message);
    return published;
  }
}
