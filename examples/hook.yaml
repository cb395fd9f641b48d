# Runs a Job in every drill of production-pg, beside the isolated copies. The drill fails unless it exits with 0.
apiVersion: siterecovery.trilio.io/v1alpha1
kind: Hook
metadata:
  name: check-shop
  namespace: dr-production
spec:
  protectionGroupRef:
    name: production-pg
  point: VerifyDrill
  timeout: 2m
  onFailure: Fail
  job:
    # The sandbox's shell. On a real cluster, name an image that holds your check.
    image: localhost/sandbox/shell
    command:
      - sh
      - -c
      - |
        echo "Checking $SR_GROUP in $SR_TEST_NAMESPACE at $SR_TARGET"
        echo "$SR_VMS" | grep -o '"name":"orders-db"[^}]*"state":"Passed"'
