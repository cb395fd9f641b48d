apiVersion: v1
kind: Namespace
metadata: { name: restored }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: app-root, namespace: restored }
spec:
  accessModes: [ReadWriteOnce]
  volumeMode: Block
  resources:
    requests: { storage: 10Gi }
---
apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata: { name: app, namespace: restored }
spec:
  runStrategy: Always
  template:
    metadata:
      labels: { app: app }
    spec:
      domain:
        memory: { guest: 1Gi }
        devices:
          disks:
            - name: root
              disk: { bus: virtio }
          interfaces:
            - name: default
              masquerade: {}
      networks:
        - name: default
          pod: {}
      volumes:
        - name: root
          persistentVolumeClaim: { claimName: app-root }
---
apiVersion: v1
kind: ConfigMap
metadata: { name: restore-job, namespace: restored }
