#!/bin/sh
# The rest of the guest's first process, on the root that it keeps.
set -e
export PATH=/usr/sbin:/usr/bin:/sbin:/bin
trap 'busybox poweroff -f' EXIT

mkdir -p /tmp /var /image /etc/lvm
mount -t ext4 -o ro,nosuid /dev/vda /image
mount -t ext4 /dev/vdb /var
mkdir -p /var/lib/kubelet /var/lib/site-recovery /run/lvm /run/lock/lvm /run/udev
mount --bind /var/lib/kubelet /var/lib/kubelet
mount --make-shared /var/lib/kubelet

[ -n "$LAB_KUBELET" ] || mount -t cgroup2 cgroup2 /sys/fs/cgroup

# There is no udev and no dmeventd. No device is filtered out, as on a freshly installed worker.
cat >/etc/lvm/lvm.conf <<END
devices { obtain_device_list_from_udev = 0 }
activation { udev_sync = 0 udev_rules = 0 monitoring = 0 }
END

# A write to a frozen disk takes up one of Node's threads for as long as it waits.
UV_THREADPOOL_SIZE=32 unshare -m --propagation shared /lab/container.sh '' node /lab/daemon.mjs
