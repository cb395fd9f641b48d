apiVersion: v1
kind: Service
metadata:
  name: site-recovery-webhook
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "quorum-control-plane" | nindent 4 }}
spec:
  selector: {{- include "selector" "quorum-control-plane" | nindent 4 }}
  ports:
    - { name: webhook, port: 443, targetPort: 9443, protocol: TCP }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: site-recovery-{{ .Release.Namespace }}
  labels: {{- include "selector" "quorum-control-plane" | nindent 4 }}
webhooks:
  {{- range $resource, $operations := dict
    "protectionrequests" (list "CREATE")
    "protectiongroups" (list "CREATE" "UPDATE")
    "recoveryplans" (list "CREATE" "UPDATE")
    "drillschedules" (list "CREATE" "UPDATE")
    "hooks" (list "CREATE" "UPDATE")
    "failoverrequests" (list "CREATE" "UPDATE" "DELETE")
    "testfailovers" (list "CREATE" "UPDATE")
    "planruns" (list "CREATE" "UPDATE" "DELETE")
    "nodeevacuations" (list "CREATE" "UPDATE" "DELETE")
    "replicareseeds" (list "CREATE" "UPDATE" "DELETE")
    "replicaverifications" (list "CREATE" "UPDATE" "DELETE")
    "siterebuilds" (list "CREATE" "UPDATE" "DELETE")
    "snapshotdiscards" (list "CREATE" "UPDATE" "DELETE")
  }}
  {{- include "webhook" (dict "root" $ "action" "validate" "resource" $resource "operations" $operations) | nindent 2 }}
  {{- end }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: site-recovery-{{ .Release.Namespace }}
  labels: {{- include "selector" "quorum-control-plane" | nindent 4 }}
webhooks:
  {{- range list
    "failoverrequests" "testfailovers" "planruns"
    "nodeevacuations" "replicareseeds" "replicaverifications" "siterebuilds" "snapshotdiscards"
  }}
  {{- include "webhook" (dict "root" $ "action" "mutate" "resource" . "operations" (list "CREATE")) | nindent 2 }}
  {{- end }}
  {{- range list "hooks" "drillschedules" }}
  {{- include "webhook" (dict "root" $ "action" "mutate" "resource" . "operations" (list "CREATE" "UPDATE")) | nindent 2 }}
  {{- end }}
