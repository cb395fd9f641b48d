apiVersion: v2
name: site-recovery-quorum-control-plane
description: One zone's quorum manager, webhooks and guards. The zone controller installs it.
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: '>=1.30.0-0'
