apiVersion: v2
name: site-recovery-workload-control-plane
description: The workload manager and node agent that a cluster's zones share. The zone controller installs it.
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: '>=1.30.0-0'
