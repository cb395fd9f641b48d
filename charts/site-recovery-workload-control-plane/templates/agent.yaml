{{- $hostPaths := dict
  "dev" "/dev"
  "sys" "/sys"
  "lvm-config" "/etc/lvm"
  "lvm-locks" "/run/lock/lvm"
  "lvm-run" "/run/lvm"
  "udev" "/run/udev"
  "kubelet" "/var/lib/kubelet"
  "state" "/var/lib/site-recovery"
}}
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: drbd-node-agent
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "selector" "drbd-node-agent" | nindent 4 }}
spec:
  updateStrategy:
    type: RollingUpdate
    rollingUpdate: { maxUnavailable: 1 }
  selector:
    matchLabels: {{- include "selector" "drbd-node-agent" | nindent 6 }}
  template:
    metadata:
      labels: {{- include "selector" "drbd-node-agent" | nindent 8 }}
      annotations:
        openshift.io/required-scc: site-recovery-node-agent
    spec:
      serviceAccountName: drbd-node-agent
      priorityClassName: system-node-critical
      # DRBD binds its ports in the network namespace of its caller.
      hostNetwork: true
      # The process that ends a drill's pause of writes has to outlive this container.
      hostPID: true
      # A frozen VM waits for its node's agent, so no taint may evict one.
      tolerations:
        - operator: Exists
      nodeSelector:
        kubernetes.io/os: linux
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            # Every node but a control-plane node that runs no VMs.
            nodeSelectorTerms:
              - matchExpressions: [{ key: node-role.kubernetes.io/control-plane, operator: DoesNotExist }]
              - matchExpressions: [{ key: kubevirt.io/schedulable, operator: Exists }]
      containers:
        - name: agent
          image: {{ .Values.images.nodeAgent | quote }}
          command: [/drbd-node-agent]
          args:
            {{- include "commonArgs" . | nindent 12 }}
            - --metrics-port=9780
            - --health-port=9781
          env: {{- include "podEnv" . | nindent 12 }}
            # V8 would keep 32 MB or more for short-lived objects, on every node.
            - { name: NODE_OPTIONS, value: --max-semi-space-size=4 }
          ports:
            - { name: metrics, containerPort: 9780 }
            - { name: health, containerPort: 9781 }
          resources:
            requests: { cpu: 50m, memory: 128Mi }
          securityContext: { privileged: true, runAsUser: 0 }
          # The default is under /dev, which is the host's.
          terminationMessagePath: /tmp/termination-log
          terminationMessagePolicy: FallbackToLogsOnError
          {{- include "probes" . | nindent 10 }}
          volumeMounts:
            {{- range $name, $path := $hostPaths }}
            - name: {{ $name }}
              mountPath: {{ $path }}
              {{- if eq $name "kubelet" }}
              mountPropagation: HostToContainer
              {{- end }}
            {{- end }}
      volumes:
        {{- range $name, $path := $hostPaths }}
        - name: {{ $name }}
          hostPath: { path: {{ $path }}, type: DirectoryOrCreate }
        {{- end }}
