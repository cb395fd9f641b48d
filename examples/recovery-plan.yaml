# The demo's groups in order: payments needs the directory in the back office, and the shop needs payments.
apiVersion: siterecovery.trilio.io/v1alpha1
kind: RecoveryPlan
metadata:
  name: company
  namespace: dr-production
spec:
  description: Everything, in the order in which it has to come up.
  groups:
    - name: back-office-pg
    - name: payments-pg
      dependsOn: [back-office-pg]
    - name: production-pg
      dependsOn: [payments-pg]
