# The quorum manager makes one for each VM on each workload cluster. Read it; do not apply it.
apiVersion: siterecovery.trilio.io/v1alpha1
kind: DRBDResource
metadata:
  name: wiki
  namespace: intranet
spec:
  zoneNamespace: dr-production
  site: cluster1
  virtualMachineName: wiki
  resourceName: sr-0123456789abcdef
  state: Up
  volumes:
    - {
        number: 0,
        name: root,
        sizeBytes: 10737418240,
        claimName: wiki-root-drbd,
        backingClaimName: wiki-root,
      }
  constraints: {}
  storage: { volumeGroup: site-recovery, thinPool: thinpool }
  portRange: { from: 7000, to: 7999 }
  peer: { address: 192.0.2.21, port: 7000 }
  revision: 3
  epoch: 1
  owner: cluster1
  role: Primary
