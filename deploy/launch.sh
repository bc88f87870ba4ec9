#!/bin/sh
# The image's `picket`. Node takes its heap sizes only as it starts, so a first short run works them out from the
# container's memory limit.
set -eu
dist=$(dirname "$(readlink -f "$0")")/dist
# What NODE_OPTIONS loads or opens is meant for the second run alone.
flags=$(USERS_NODE_OPTIONS=${NODE_OPTIONS:-} NODE_OPTIONS='' node "$dist/print-node-flags.mjs" "${1:--}")
# shellcheck disable=SC2086
exec node $flags "$dist/picket.mjs" "$@"
