#!/bin/sh
# Debian has only the monolithic daemon, which names its socket otherwise.
mkdir -p /var/run/libvirt
ln -sf libvirt-sock /var/run/libvirt/virtqemud-sock
exec /usr/sbin/libvirtd "$@"
