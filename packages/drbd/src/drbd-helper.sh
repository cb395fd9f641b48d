#!/bin/sh
# DRBD's usermode_helper. The kernel runs it on the host as: drbd-helper EVENT RESOURCE|minor-N
# It asks the node agent through files, so a question outlives a restart of the agent.

event=$1
resource=$2
root=${0%/*}

# For fence-peer, 3, 4, 5 and 7 all resume I/O. 1 leaves it frozen, and stops a resync.
REFUSED=1
PEER_FENCED=7

# The agent has the kernel call this. It takes every step that a real call takes, and says so last.
self_test() {
  read -r boot </proc/sys/kernel/random/boot_id &&
    read -r unique </proc/sys/kernel/random/uuid &&
    read -r question <"$root/self-test/question" &&
    { sleep 0.1 2>/dev/null || sleep 1; } &&
    sync "$root/self-test/question" "$root/self-test" &&
    rm "$root/self-test/question" &&
    echo "$question" >"$root/self-test/answer"
}

case $event in
  disconnected)
    [ "$resource" != site-recovery-self-test ] || self_test
    # DRBD does not reconnect until this returns. A link that was closed on purpose stays closed anyway.
    [ "$DRBD_CSTATE" != Disconnecting ] && [ -e "$root/resources/$resource/hold-reconnect" ] || exit 0
    not_ours=0
    ;;
  fence-peer) not_ours=$REFUSED ;;
  before-resync-target | after-resync-target) not_ours=0 ;;
  *) exit 0 ;;
esac

# DRBD 8.4 names the device, not the resource, in an event about one volume.
minor=$DRBD_MINOR
case $resource in
  minor-*)
    minor=${resource#minor-}
    [ -f "$root/minors/$minor" ] || exit $not_ours
    read -r resource <"$root/minors/$minor" || exit $REFUSED
    ;;
esac
# A resource of ours whose folder is lost has no snapshot on record.
case $resource in sr-????????????????) not_ours=$REFUSED ;; esac
folder=$root/resources/$resource
[ -n "$resource" ] && [ -d "$folder" ] || exit $not_ours

# The volume is whole now, so its next resync needs a snapshot, even if the agent is down.
if [ "$event" = after-resync-target ]; then
  rm -f "$folder/resync-allowed-$minor"
  exit 0
fi

read -r boot </proc/sys/kernel/random/boot_id || exit $REFUSED
read -r unique </proc/sys/kernel/random/uuid || exit $REFUSED
call=$folder/calls/$event.$boot.$unique
grant=$folder/grants/$event.$boot.$unique

finish() {
  rm -f "$call" "$grant"
  exit "$1"
}

# DRBD does not flush what a resync writes. The agent does, and then removes this mark.
begin_resync() {
  mark=$folder/unflushed.$boot.$minor.$unique
  true >"$mark" && sync "$mark" "$folder" && finish 0
  finish $REFUSED
}

finish_if_answered() {
  case $event in
    before-resync-target)
      [ -e "$folder/resync-allowed" ] || [ -e "$folder/resync-allowed-$minor" ] && begin_resync
      return
      ;;
    disconnected)
      [ -e "$folder/resync-allowed" ] || [ ! -e "$folder/hold-reconnect" ] && finish 0
      return
      ;;
  esac
  [ -e "$grant" ] && finish $PEER_FENCED
  promotion=
  read -r promotion 2>/dev/null <"$folder/promotion"
  case $promotion in
    "$boot granted") finish $PEER_FENCED ;;
    "$boot refused") finish $REFUSED ;;
  esac
}

finish_if_answered
true >"$call" || exit $REFUSED
# The agent dismisses a call by removing its file.
while [ -e "$call" ]; do
  finish_if_answered
  sleep 0.1 2>/dev/null || sleep 1
done
finish $REFUSED
