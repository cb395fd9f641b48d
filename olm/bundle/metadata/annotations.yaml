# Generated from the operator’s chart by packages/release. Do not edit.
annotations:
  operators.operatorframework.io.bundle.mediatype.v1: registry+v1
  operators.operatorframework.io.bundle.manifests.v1: manifests/
  operators.operatorframework.io.bundle.metadata.v1: metadata/
  operators.operatorframework.io.bundle.package.v1: site-recovery
  operators.operatorframework.io.bundle.channels.v1: tech-preview
  operators.operatorframework.io.bundle.channel.default.v1: tech-preview
  com.redhat.openshift.versions: v4.17
