#!/bin/sh
# What `oc adm must-gather` runs. A later --dest-dir takes the place of this one.
exec "${0%/*}/tsrctl" gather --dest-dir /must-gather "$@"
