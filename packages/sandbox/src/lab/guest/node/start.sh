#!/bin/sh
# Starts containerd and the kubelet, on the guest's own root. The lab has written the kubeconfig.
set -e
export PATH=/usr/local/bin:/usr/sbin:/usr/bin
mkdir -p /var/log /var/lib/containerd /kubevirt
ln -sfn ../run /var/run
# CNI does not sync its cache, and a pod whose entry a loss of power has emptied can never be removed.
mkdir -p /var/lib/cni
mount -t tmpfs tmpfs /var/lib/cni
[ ! -b /dev/vde ] || mount -o ro /dev/vde /kubevirt
# Only now, so that the lab's own container shares nothing but the kubelet's folder.
mount --make-rshared /
echo 1 >/proc/sys/net/ipv4/ip_forward
echo 1 >/proc/sys/net/ipv4/conf/eth1/proxy_arp
# No pod reaches another until network/node-rules.ts has found that the policies allow it. The node reaches all.
busybox ip route add blackhole default table 99
busybox ip rule add priority 50 iif lo table main
busybox ip rule add priority 300 from 10.97.0.0/24 to 10.97.0.0/24 table 99

# As under systemd. In the root cgroup, each of their threads would outweigh all pods together.
mount -t cgroup2 cgroup2 /sys/fs/cgroup
mkdir /sys/fs/cgroup/system
for pid in 1 $(busybox pidof node) $$; do echo "$pid" >/sys/fs/cgroup/system/cgroup.procs; done

setsid containerd --config /lab/node/containerd.toml </dev/null >>/var/log/containerd.log 2>&1 &
if [ ! -e /var/lib/containerd/imported ]; then
  until [ -S /run/containerd/containerd.sock ]; do sleep 0.2; done
  ctr --namespace k8s.io --connect-timeout 2m images import /lab/node/images.tar
  touch /var/lib/containerd/imported
  sync
fi
# Unpacking a whole Debian would take minutes. So each image's first layer only names the disk that is to take its place.
for note in /var/lib/containerd/io.containerd.snapshotter.v1.overlayfs/snapshots/*/fs/.lab-root; do
  [ ! -e "$note" ] || mount --bind "$(cat "$note")" "${note%/*}"
done

setsid kubelet --config /lab/node/kubelet.yaml --kubeconfig /var/lib/kubelet/kubeconfig \
  --node-ip "$(busybox ip -o -4 address show eth0 | sed 's/.*inet \([^/]*\).*/\1/')" \
  --housekeeping-interval 1m </dev/null >>/var/log/kubelet.log 2>&1 &
