#!/bin/sh
# Stands in for `virt-tail --logfile FILE`. As process 1, tail would ignore SIGTERM.
trap exit TERM
tail -n +1 -F "$2" 2>/dev/null &
wait
