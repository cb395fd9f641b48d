# The quorum manager makes one for each drill, on the standby's cluster. Read it; do not apply it.
apiVersion: siterecovery.trilio.io/v1alpha1
kind: DrillSnapshot
metadata:
  name: intranet-drill
spec:
  holdLimitMs: 5000
  replicas:
    - name: wiki
      namespace: intranet
      resourceName: sr-0123456789abcdef
      nodeName: worker-1
      storage: { volumeGroup: site-recovery, thinPool: thinpool }
      pairing: '1'
      volumes:
        - { number: 0, snapshotName: sr-0123456789abcdef-drill-0 }
