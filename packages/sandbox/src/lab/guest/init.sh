#!/bin/busybox sh
# The guest's first process. The kernel's command line sets LAB_NAME, LAB_ADDRESS, LAB_DRBD and, for a
# node with a real kubelet, LAB_KUBELET.
set -e
/bin/busybox mkdir -p /sbin /proc /sys /dev /run
/bin/busybox --install -s /bin
ln -s /bin/busybox /sbin/modprobe
export PATH=/bin
trap 'poweroff -f' EXIT

mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
mount -t tmpfs tmpfs /run
modprobe -a virtio_pci virtio_rng virtio_blk virtio_net virtio_console virtio_scsi sd_mod \
  crc32c_generic ext4 overlay loop dm_thin_pool dm_snapshot
if [ "$LAB_DRBD" = 9 ]; then
  # As LINBIT's module loader leaves it. Loading the transport on demand would stall the first `up`.
  modprobe drbd usermode_helper=disabled
  modprobe drbd_transport_tcp
else
  modprobe drbd
fi
dmesg -n 7

hostname "$LAB_NAME"
ip link set lo up
# As on RHCOS: a packet is dropped unless an answer would leave by the interface that it came in on.
echo 1 >/proc/sys/net/ipv4/conf/eth0/rp_filter
echo 1 >/proc/sys/net/ipv4/conf/default/rp_filter
ip address add "$LAB_ADDRESS/24" dev eth0
ip link set eth0 mtu 9000 up

[ -n "$LAB_KUBELET" ] || exec /lab/boot.sh

modprobe -a veth tun
ip address add 10.96.0.15/24 dev eth1
ip link set eth1 up

# runc cannot pivot away from the initramfs, so the node's own disk becomes the root.
mkdir /layer
mount -t tmpfs tmpfs /layer
cd /layer
mkdir lower upper work root
mount -t ext4 -o ro /dev/vdd lower
mount -t overlay -o lowerdir=lower,upperdir=upper,workdir=work overlay root
cp -a /lab root/
cp -a /lib/modules root/usr/lib/
cp /bin/busybox root/usr/bin/
ln -sf /usr/bin/busybox root/usr/sbin/modprobe
for path in proc sys dev run; do mount --move /$path root/$path; done
exec switch_root /layer/root /lab/boot.sh
