# A Prometheus rule file. The zone controller puts in the namespace and the runbook's address.
groups:
  - name: site-recovery-zone
    rules:
      - alert: SiteRecoveryRPOViolated
        expr: max by (namespace, group) (site_recovery_group_rpo_seconds{namespace="this-namespace"}) > 60
        labels: { severity: warning }
        annotations:
          summary: Group {{ or $labels.group "(none)" }} has had no current standby for over a minute.
          runbook_url: docs/runbook.md#the-standby-is-behind
      - alert: SiteRecoveryRPOViolatedLong
        expr: |-
          max by (namespace, group) (site_recovery_group_rpo_seconds{namespace="this-namespace"}) > 900
        labels: { severity: critical }
        annotations:
          summary: Group {{ or $labels.group "(none)" }} has had no current standby for over 15 minutes.
          runbook_url: docs/runbook.md#the-standby-is-behind
      - alert: SiteRecoveryLinkFlapping
        expr: |-
          max by (namespace, group) (site_recovery_group_lapses_last_hour{namespace="this-namespace"}) >= 5
        labels: { severity: warning }
        annotations:
          summary: Group {{ or $labels.group "(none)" }} has fallen behind five times or more within an hour.
          runbook_url: docs/runbook.md#the-link-flaps
      - alert: SiteRecoverySyncStalled
        expr: |-
          max by (namespace, group) (site_recovery_group_stalled_syncs{namespace="this-namespace"}) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: Group {{ or $labels.group "(none)" }} has a sync that makes no progress.
          runbook_url: docs/runbook.md#a-sync-is-stalled
      - alert: SiteRecoveryReplicationDegraded
        expr: |-
          max by (namespace, group) (site_recovery_group_vms{namespace="this-namespace", health="Degraded"}) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Group {{ or $labels.group "(none)" }} has a VM whose replication is degraded.
          runbook_url: docs/runbook.md#replication-is-degraded
      - alert: SiteRecoveryReplicationUnknown
        expr: |-
          max by (namespace, group) (site_recovery_group_vms{namespace="this-namespace", health="Unknown"}) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Group {{ or $labels.group "(none)" }} has a VM whose replication cannot be seen.
          runbook_url: docs/runbook.md#health-is-unknown
      - alert: SiteRecoverySiteUnreachable
        expr: max by (namespace, site) (site_recovery_site_reachable{namespace="this-namespace"}) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: Site {{ $labels.site }} cannot be reached from the quorum cluster.
          runbook_url: docs/runbook.md#health-is-unknown
      - alert: SiteRecoveryCredentialExpiring
        expr: |-
          min by (namespace, site) (site_recovery_site_credential_remaining_seconds{namespace="this-namespace"}) < 30 * 86400
        labels: { severity: warning }
        annotations:
          summary: The credential for site {{ $labels.site }} expires within 30 days.
          runbook_url: docs/runbook.md#a-credential-is-expiring
      - alert: SiteRecoveryCredentialExpiringNow
        expr: |-
          min by (namespace, site) (site_recovery_site_credential_remaining_seconds{namespace="this-namespace"}) < 7 * 86400
        labels: { severity: critical }
        annotations:
          summary: The credential for site {{ $labels.site }} expires within 7 days, or has expired.
          runbook_url: docs/runbook.md#a-credential-is-expiring
      - alert: SiteRecoveryAgentSilent
        expr: max by (namespace, site, node) (site_recovery_agent_up{namespace="this-namespace"}) == 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: The agent on {{ $labels.node }} at {{ $labels.site }} sends no heartbeat.
          runbook_url: docs/runbook.md#health-is-unknown
      - alert: SiteRecoveryPoolFilling
        expr: |-
          max by (namespace, site, node, pool) (site_recovery_pool_use_ratio{namespace="this-namespace"}) >= 0.8
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Pool {{ $labels.pool }} on {{ $labels.node }} at {{ $labels.site }} is over 80% full.
          runbook_url: docs/runbook.md#a-pool-is-filling
      - alert: SiteRecoveryPoolFull
        expr: |-
          max by (namespace, site, node, pool) (site_recovery_pool_use_ratio{namespace="this-namespace"}) >= 0.95
        labels: { severity: critical }
        annotations:
          summary: Pool {{ $labels.pool }} on {{ $labels.node }} at {{ $labels.site }} is over 95% full.
          runbook_url: docs/runbook.md#a-pool-is-filling
      - alert: SiteRecoveryFailoverNotReady
        expr: |-
          max by (namespace, group) (site_recovery_group_failover_ready{namespace="this-namespace"}) == 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Group {{ $labels.group }} is not ready to fail over.
          runbook_url: docs/runbook.md#a-group-is-not-ready-to-fail-over
      - alert: SiteRecoveryFailoverFailed
        expr: |-
          max by (namespace, group) (site_recovery_group_last_failover_failed{namespace="this-namespace"}) == 1
        labels: { severity: warning }
        annotations:
          summary: The last failover of group {{ $labels.group }} failed.
          runbook_url: docs/runbook.md#a-failover-failed
      - alert: SiteRecoveryDrillFailed
        expr: |-
          max by (namespace, group) (site_recovery_group_last_drill_failed{namespace="this-namespace"}) == 1
        labels: { severity: warning }
        annotations:
          summary: The last drill of group {{ $labels.group }} failed.
          runbook_url: docs/runbook.md#a-drill-failed-or-is-overdue
      - alert: SiteRecoveryDrillOverdue
        expr: |-
          max by (namespace, group) (site_recovery_group_drill_age_seconds{namespace="this-namespace"}) > 30 * 86400
        labels: { severity: info }
        annotations:
          summary: Group {{ $labels.group }} has passed no drill for 30 days.
          runbook_url: docs/runbook.md#a-drill-failed-or-is-overdue
      - alert: SiteRecoveryScheduledDrillFailed
        expr: |-
          max by (namespace, schedule) (site_recovery_schedule_last_drill_failed{namespace="this-namespace"}) == 1
        labels: { severity: warning }
        annotations:
          summary: The last drill of schedule {{ $labels.schedule }} failed.
          runbook_url: docs/runbook.md#a-scheduled-drill-failed-or-is-overdue
      - alert: SiteRecoveryScheduledDrillOverdue
        expr: max by (namespace, schedule) (site_recovery_schedule_overdue{namespace="this-namespace"}) == 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: A drill of schedule {{ $labels.schedule }} was left out or aborted.
          runbook_url: docs/runbook.md#a-scheduled-drill-failed-or-is-overdue
      - alert: SiteRecoveryQuorumManagerDown
        expr: |-
          absent(leader_election_master_status{namespace="this-namespace", name="site-recovery-quorum-manager"} == 1)
        for: 5m
        labels: { severity: critical, namespace: this-namespace }
        annotations:
          summary: No quorum manager leads, so nothing can fail over and no health is current.
          runbook_url: docs/runbook.md#a-manager-is-down-or-failing
      - alert: SiteRecoveryQuorumManagerFailing
        expr: |-
          sum by (namespace, controller) (rate(controller_runtime_reconcile_errors_total{namespace="this-namespace"}[10m]))
            / sum by (namespace, controller) (rate(controller_runtime_reconcile_total{namespace="this-namespace"}[10m]))
            > 0.5
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Most attempts of the reconciler {{ $labels.controller }} fail.
          runbook_url: docs/runbook.md#a-manager-is-down-or-failing
