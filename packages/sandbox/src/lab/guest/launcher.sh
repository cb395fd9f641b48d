#!/bin/bash
# Stands in for virt-launcher and its guest, on a real kubelet. It prints what the acceptance test's guest prints
# (e2e/acceptance/guest/counter.s). A record goes to every disk, and counts only if it is on all of them.
set -e
shopt -s nullglob
trap exit TERM

while [ $# -gt 0 ] && [ "$1" != --uid ]; do shift; done
mkdir -p "/var/run/kubevirt-private/$2"
exec >>"/var/run/kubevirt-private/$2/virt-serial0-log"

disks=(/var/run/kubevirt-private/vmi-disks/*/disk.img)
for path in /dev/*; do [ ! -b "$path" ] || disks+=("$path"); done

tpm=/var/run/kubevirt-private/libvirt/qemu/swtpm
if [ -d $tpm ]; then
  boots=$(($(cat $tpm/boots 2>/dev/null || echo 0) + 1))
  # As swtpm does it, with no flush.
  echo $boots >$tpm/next && mv $tpm/next $tpm/boots
  printf 'tpm %08x\n' $boots
fi

record=
for disk in "${disks[@]}"; do
  whole=$(dd if="$disk" iflag=direct bs=1M count=2 status=none | tail -c +513 | tr -d '\0' |
    awk '$0 != NR { exit } { whole = NR } END { print whole + 0 }')
  [ -n "$record" ] && [ "$record" -le "$whole" ] || record=$whole
done
printf 'found %08x\n' "$record"

while ((++record < 4096)); do
  for disk in "${disks[@]}"; do
    dd of="$disk" seek="$record" oflag=direct,dsync conv=sync,notrunc status=none <<<"$record"
  done
  printf 'ack %08x\n' "$record"
  sleep 1
done
