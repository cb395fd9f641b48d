apiVersion: v2
name: site-recovery-operator
description: Disaster recovery for KubeVirt VMs. Install this chart on the quorum cluster.
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: '>=1.30.0-0'
