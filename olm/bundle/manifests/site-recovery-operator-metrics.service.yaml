# Generated from the operator’s chart by packages/release. Do not edit.
apiVersion: v1
kind: Service
metadata:
  name: site-recovery-operator-metrics
  labels:
    app.kubernetes.io/part-of: site-recovery
    siterecovery.trilio.io/metrics: site-recovery-operator
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/part-of: site-recovery
  ports:
    - name: metrics
      port: 8080
      targetPort: metrics
