# Generated from the operator’s chart by packages/release. Do not edit.
apiVersion: v1
kind: ConfigMap
metadata:
  name: site-recovery-dashboard
  labels:
    app.kubernetes.io/part-of: site-recovery
    grafana_dashboard: "1"
data:
  site-recovery.json: |
    {
      "uid": "site-recovery",
      "title": "Site Recovery",
      "tags": ["site-recovery"],
      "schemaVersion": 39,
      "refresh": "30s",
      "time": { "from": "now-24h", "to": "now" },
      "graphTooltip": 1,
      "templating": {
        "list": [
          {
            "name": "datasource",
            "label": "Prometheus of the quorum cluster",
            "type": "datasource",
            "query": "prometheus"
          },
          {
            "name": "namespace",
            "label": "Zone",
            "type": "query",
            "datasource": { "type": "prometheus", "uid": "${datasource}" },
            "query": "label_values(site_recovery_site_reachable, namespace)",
            "refresh": 2
          },
          {
            "name": "group",
            "label": "Group",
            "type": "query",
            "datasource": { "type": "prometheus", "uid": "${datasource}" },
            "query": "label_values(site_recovery_group_rpo_seconds{namespace=\"$namespace\"}, group)",
            "refresh": 2,
            "multi": true,
            "includeAll": true,
            "allValue": ".*",
            "current": { "text": "All", "value": "$__all" }
          }
        ]
      },
      "panels": [
        {
          "id": 1,
          "type": "stat",
          "title": "Worst RPO",
          "description": "The target is always 0.",
          "datasource": { "type": "prometheus", "uid": "${datasource}" },
          "gridPos": { "x": 0, "y": 0, "w": 6, "h": 4 },
          "fieldConfig": {
            "defaults": {
              "unit": "s",
              "min": 0,
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  { "color": "green", "value": null },
                  { "color": "red", "value": 1 }
                ]
              }
            }
          },
          "targets": [
            {
              "refId": "A",
              "expr": "max(site_recovery_group_rpo_seconds{namespace=\"$namespace\", group=~\"$group\"})",
              "legendFormat": "RPO",
              "instant": true
            }
          ]
        },
        {
          "id": 2,
          "type": "stat",
          "title": "VMs not healthy",
          "description": "Syncing, Degraded or Unknown.",
          "datasource": { "type": "prometheus", "uid": "${datasource}" },
          "gridPos": { "x": 6, "y": 0, "w": 6, "h": 4 },
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "min": 0,
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  { "color": "green", "value": null },
                  { "color": "orange", "value": 1 }
                ]
              }
            }
          },
          "targets": [
            {
              "refId": "A",
              "expr": "sum(site_recovery_group_vms{namespace=\"$namespace\", group=~\"$group\", health!=\"Healthy\"})",
              "legendFormat": "VMs",
              "instant": true
            }
          ]
        },
        {
          "id": 3,
          "type": "stat",
          "title": "Groups not ready to fail over",
          "description": "A readiness check fails.",
          "datasource": { "type": "prometheus", "uid": "${datasource}" },
          "gridPos": { "x": 12, "y": 0, "w": 6, "h": 4 },
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "min": 0,
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  { "color": "green", "value": null },
                  { "color": "red", "value": 1 }
                ]
              }
            }
          },
          "targets": [
            {
              "refId": "A",
              "expr": "sum(1 - site_recovery_group_failover_ready{namespace=\"$namespace\", group=~\"$group\"})",
              "legendFormat": "Groups",
              "instant": true
            }
          ]
        },
        {
          "id": 4,
          "type": "stat",
          "title": "Sites out of reach",
          "description": "As seen from the quorum cluster.",
          "datasource": { "type": "prometheus", "uid": "${datasource}" },
          "gridPos": { "x": 18, "y": 0, "w": 6, "h": 4 },
          "fieldConfig": {
            "defaults": {
              "unit": "none",
              "min": 0,
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  { "color": "green", "value": null },
                  { "color": "red", "value": 1 }
                ]
              }
            }
          },
          "targets": [
            {
              "refId": "A",
              "expr": "sum(1 - site_recovery_site_reachable{namespace=\"$namespace\"})",
              "legendFormat": "Sites",
              "instant": true
            }
          ]
        },
        {
          "id": 5,
          "type": "timeseries",
          "title": "RPO",
          "description": "The time since each group was last paired.",
          "datasource": { "type": "prometheus", "uid": "${datasource}" },
          "gridPos": { "x": 0, "y": 4, "w": 12, "h": 8 },
          "fieldConfig": { "defaults": { "unit": "s", "min": 0 } },
          "targets": [
            {
              "refId": "A",
              "expr": "max by (group) (site_recovery_group_rpo_seconds{namespace=\"$namespace\", group=~\"$group\"})",
              "legendFormat": "{{group}}"
            }
          ]
        },
        {
          "id": 6,
          "type": "timeseries",
          "title": "Out of sync",
          "description": "What the standby copies lack.",
          "datasource": { "type": "prometheus", "uid": "${datasource}" },
          "gridPos": { "x": 12, "y": 4, "w": 12, "h": 8 },
          "fieldConfig": { "defaults": { "unit": "bytes", "min": 0 } },
          "targets": [
            {
              "refId": "A",
              "expr": "max by (group) (site_recovery_group_out_of_sync_bytes{namespace=\"$namespace\", group=~\"$group\"})",
              "legendFormat": "{{group}}"
            }
          ]
        },
        {
          "id": 7,
          "type": "timeseries",
          "title": "VMs by health",
          "description": "Unknown means an unreachable site or a silent agent.",
          "datasource": { "type": "prometheus", "uid": "${datasource}" },
          "gridPos": { "x": 0, "y": 12, "w": 12, "h": 8 },
          "fieldConfig": { "defaults": { "unit": "none", "min": 0 } },
          "targets": [
            {
              "refId": "A",
              "expr": "sum by (health) (site_recovery_group_vms{namespace=\"$namespace\", group=~\"$group\"})",
              "legendFormat": "{{health}}"
            }
          ]
        },
        {
          "id": 8,
          "type": "timeseries",
          "title": "Pool use",
          "description": "The fuller of data and metadata. Disks fail when their thin pool is full.",
          "datasource": { "type": "prometheus", "uid": "${datasource}" },
          "gridPos": { "x": 12, "y": 12, "w": 12, "h": 8 },
          "fieldConfig": {
            "defaults": {
              "unit": "percentunit",
              "min": 0,
              "max": 1,
              "custom": { "thresholdsStyle": { "mode": "dashed" } },
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  { "color": "green", "value": null },
                  { "color": "orange", "value": 0.8 },
                  { "color": "red", "value": 0.95 }
                ]
              }
            }
          },
          "targets": [
            {
              "refId": "A",
              "expr": "max by (site, node, pool) (site_recovery_pool_use_ratio{namespace=\"$namespace\"})",
              "legendFormat": "{{site}} {{node}} {{pool}}"
            }
          ]
        },
        {
          "id": 9,
          "type": "bargauge",
          "title": "Recovery time",
          "description": "Of each group’s last completed failover.",
          "datasource": { "type": "prometheus", "uid": "${datasource}" },
          "gridPos": { "x": 0, "y": 20, "w": 12, "h": 6 },
          "fieldConfig": {
            "defaults": {
              "unit": "s",
              "min": 0,
              "thresholds": { "mode": "absolute", "steps": [{ "color": "green", "value": null }] }
            }
          },
          "targets": [
            {
              "refId": "A",
              "expr": "max by (group) (site_recovery_group_recovery_time_seconds{namespace=\"$namespace\", group=~\"$group\"})",
              "legendFormat": "{{group}}",
              "instant": true
            }
          ],
          "options": { "orientation": "horizontal" }
        },
        {
          "id": 10,
          "type": "bargauge",
          "title": "Drill age",
          "description": "Since a drill last passed, or since the group was made.",
          "datasource": { "type": "prometheus", "uid": "${datasource}" },
          "gridPos": { "x": 12, "y": 20, "w": 12, "h": 6 },
          "fieldConfig": {
            "defaults": {
              "unit": "s",
              "min": 0,
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  { "color": "green", "value": null },
                  { "color": "orange", "value": 2592000 }
                ]
              }
            }
          },
          "targets": [
            {
              "refId": "A",
              "expr": "max by (group) (site_recovery_group_drill_age_seconds{namespace=\"$namespace\", group=~\"$group\"})",
              "legendFormat": "{{group}}",
              "instant": true
            }
          ],
          "options": { "orientation": "horizontal" }
        },
        {
          "id": 11,
          "type": "timeseries",
          "title": "Reconcile errors",
          "description": "In the quorum manager.",
          "datasource": { "type": "prometheus", "uid": "${datasource}" },
          "gridPos": { "x": 0, "y": 26, "w": 6, "h": 7 },
          "fieldConfig": { "defaults": { "unit": "ops", "min": 0 } },
          "targets": [
            {
              "refId": "A",
              "expr": "sum by (controller) (rate(controller_runtime_reconcile_errors_total{namespace=\"$namespace\"}[$__rate_interval]))",
              "legendFormat": "{{controller}}"
            }
          ]
        },
        {
          "id": 12,
          "type": "timeseries",
          "title": "Reconcile time, 99th percentile",
          "description": "In the quorum manager.",
          "datasource": { "type": "prometheus", "uid": "${datasource}" },
          "gridPos": { "x": 6, "y": 26, "w": 6, "h": 7 },
          "fieldConfig": { "defaults": { "unit": "s", "min": 0 } },
          "targets": [
            {
              "refId": "A",
              "expr": "histogram_quantile(0.99, sum by (controller, le) (rate(controller_runtime_reconcile_time_seconds_bucket{namespace=\"$namespace\"}[$__rate_interval])))",
              "legendFormat": "{{controller}}"
            }
          ]
        },
        {
          "id": 13,
          "type": "timeseries",
          "title": "Queue depth",
          "description": "Keys that wait for a worker.",
          "datasource": { "type": "prometheus", "uid": "${datasource}" },
          "gridPos": { "x": 12, "y": 26, "w": 6, "h": 7 },
          "fieldConfig": { "defaults": { "unit": "none", "min": 0 } },
          "targets": [
            {
              "refId": "A",
              "expr": "max by (controller) (workqueue_depth{namespace=\"$namespace\"})",
              "legendFormat": "{{controller}}"
            }
          ]
        },
        {
          "id": 14,
          "type": "timeseries",
          "title": "API requests",
          "description": "To all three clusters.",
          "datasource": { "type": "prometheus", "uid": "${datasource}" },
          "gridPos": { "x": 18, "y": 26, "w": 6, "h": 7 },
          "fieldConfig": { "defaults": { "unit": "reqps", "min": 0 } },
          "targets": [
            {
              "refId": "A",
              "expr": "sum by (host, code) (rate(rest_client_requests_total{namespace=\"$namespace\"}[$__rate_interval]))",
              "legendFormat": "{{host}} {{code}}"
            }
          ]
        }
      ]
    }
