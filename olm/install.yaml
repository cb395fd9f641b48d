# Generated from the operator’s chart by packages/release. Do not edit.
apiVersion: v1
kind: Namespace
metadata:
  name: trilio-site-recovery-system
---
apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata:
  name: site-recovery-catalog
  namespace: trilio-site-recovery-system
spec:
  sourceType: grpc
  image: localhost/site-recovery/catalog:0.2.0
  displayName: Site Recovery
  publisher: The Site Recovery project
  grpcPodConfig:
    securityContextConfig: restricted
---
apiVersion: operators.coreos.com/v1
kind: OperatorGroup
metadata:
  name: trilio-site-recovery-og
  namespace: trilio-site-recovery-system
spec:
  targetNamespaces:
    - trilio-site-recovery-system
---
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: site-recovery
  namespace: trilio-site-recovery-system
spec:
  name: site-recovery
  channel: tech-preview
  source: site-recovery-catalog
  sourceNamespace: trilio-site-recovery-system
