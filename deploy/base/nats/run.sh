#!/bin/sh
# Usage: run.sh CONFIG SECRET_DIR [ARGUMENTS OF nats-server...]
# Becomes nats-server, and has it reload when its certificate is renewed or its users change.
config=$1 secret=$2
shift 2
loaded=$(cat "$secret"/*)
while sleep 5 && kill -0 $$; do
  current=$(cat "$secret"/*)
  [ "$current" = "$loaded" ] || kill -HUP $$
  loaded=$current
done &
exec nats-server --config "$config" "$@"
