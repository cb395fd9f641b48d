# A Prometheus rule file. The zone controller puts in the namespace and the runbook's address.
groups:
  - name: site-recovery-operator
    rules:
      - alert: SiteRecoveryZoneNotAvailable
        expr: |-
          max by (namespace, zone_namespace, zone) (site_recovery_zone_available{namespace="this-namespace"}) == 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Zone {{ $labels.zone }} in {{ $labels.zone_namespace }} is not Available.
          runbook_url: docs/runbook.md#a-zone-is-not-available
      - alert: SiteRecoveryZoneUnencrypted
        expr: |-
          max by (namespace, zone_namespace, zone) (site_recovery_zone_unencrypted{namespace="this-namespace"}) == 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Zone {{ $labels.zone }} in {{ $labels.zone_namespace }} replicates in the clear.
          runbook_url: docs/runbook.md#a-zone-is-not-encrypted
      - alert: SiteRecoveryKeyRotationStalled
        expr: |-
          max by (namespace, zone_namespace, zone) (site_recovery_zone_key_rotation_stalled{namespace="this-namespace"}) == 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Zone {{ $labels.zone }} in {{ $labels.zone_namespace }} cannot finish replacing its WireGuard keys.
          runbook_url: docs/runbook.md#a-zone-is-not-encrypted
      - alert: SiteRecoveryZoneControllerDown
        expr: |-
          absent(leader_election_master_status{namespace="this-namespace", name="protection-zone-controller"} == 1)
        for: 10m
        labels: { severity: warning, namespace: this-namespace }
        annotations:
          summary: No zone controller leads, so no zone is installed or repaired.
          runbook_url: docs/runbook.md#a-manager-is-down-or-failing
