apiVersion: apps/v1
kind: Deployment
metadata:
  name: site-recovery-quorum-control-plane
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "quorum-control-plane" | nindent 4 }}
spec:
  # The witness must outlive a node: the replica that does not lead also answers.
  replicas: 2
  strategy:
    type: RollingUpdate
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: {{- include "selector" "quorum-control-plane" | nindent 6 }}
  template:
    metadata:
      labels: {{- include "selector" "quorum-control-plane" | nindent 8 }}
    spec:
      serviceAccountName: site-recovery-quorum-control-plane
      priorityClassName: system-cluster-critical
      # Required anti-affinity would strand a replica on a one-node cluster, and a rollout on a two-node
      # one. The spread constraint forces two nodes wherever there are two.
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels: {{- include "selector" "quorum-control-plane" | nindent 20 }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: DoNotSchedule
          nodeTaintsPolicy: Honor
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels: {{- include "selector" "quorum-control-plane" | nindent 14 }}
      containers:
        - name: manager
          image: {{ .Values.image | quote }}
          command: [/quorum-manager]
          args:
            {{- include "commonArgs" . | nindent 12 }}
            - --webhook-port=9443
            - --cert-dir=/etc/site-recovery/webhook
          env:
            {{- include "podEnv" . | nindent 12 }}
            - { name: PROBE_IMAGE, value: {{ .Values.image | quote }} }
          ports:
            - { name: metrics, containerPort: 8080 }
            - { name: health, containerPort: 8081 }
            - { name: webhook, containerPort: 9443 }
          resources:
            requests: { cpu: 100m, memory: 256Mi }
          volumeMounts:
            - { name: webhook-cert, mountPath: /etc/site-recovery/webhook, readOnly: true }
          terminationMessagePolicy: FallbackToLogsOnError
          {{- include "probes" . | nindent 10 }}
          {{- include "restricted" . | nindent 10 }}
      volumes:
        - name: webhook-cert
          secret: { secretName: webhook-server-cert }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: site-recovery-quorum-control-plane
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "quorum-control-plane" | nindent 4 }}
spec:
  minAvailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "selector" "quorum-control-plane" | nindent 6 }}
