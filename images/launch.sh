#!/bin/sh
# Every program in an image is a copy of this file, beside its bundle.
exec node "$0.mjs" "$@"
