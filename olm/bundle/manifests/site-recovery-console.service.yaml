# Generated from the operator’s chart by packages/release. Do not edit.
apiVersion: v1
kind: Service
metadata:
  name: site-recovery-console
  labels:
    app.kubernetes.io/part-of: site-recovery
    app.kubernetes.io/component: console
spec:
  selector:
    app.kubernetes.io/part-of: site-recovery
    app.kubernetes.io/component: console
  ports:
    - name: http
      port: 80
      targetPort: 8000
