# Made from the Kustomize manifests by `npm run generate`.
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: picket-nats-config
  namespace: {{ quote .namespace }}
  labels:
    app.kubernetes.io/part-of: picket
data:
  alive.sh: |
    #!/bin/sh
    # The liveness probe. After one failed write, as on a full disk, NATS takes no more until it is restarted. Only its whole
    # health check says so, but that also fails while a cluster has no leader, which a restart would not mend.
    case $(printf 'GET /healthz HTTP/1.0\r\n\r\n' | nc 127.0.0.1 8222) in
      "") echo "NATS does not answer" && exit 1 ;;
      *"write error"* | *"JetStream not enabled"*) echo "NATS can no longer write to its store" && exit 1 ;;
    esac
  cluster.conf: |
    # The servers of the ha overlay. It is here so that a change to ha does not restart the server that has the data.
    include nats.conf

    # A server that is told to stop hands its streams over and sends its clients away. NATS takes no duration under 30 s.
    lame_duck_duration: "30s"
    lame_duck_grace_period: "2s"

    cluster {
      name: picket
      port: 6222
      # Clients come through the Service, whose name the certificate has.
      no_advertise: true
      routes: $ROUTES
      # A dead server is given up in 4 s, before the others have elected. Until then requests for it hang, and do not fail.
      ping_interval: "1s"
      ping_max: 3
      tls {
        cert_file: /etc/picket/secret/tls.crt
        key_file: /etc/picket/secret/tls.key
        ca_file: /etc/picket/secret/ca.crt
        # Otherwise any service's certificate could join as a server, and pass every grant.
        verify_cert_and_check_known_urls: true
        timeout: 5
      }
    }
{{- if eq .overlay "edge" }}
  edge.conf: |
    include nats.conf

    # A hub keeps one link for each server name, and every cluster's pod has the same one.
    server_name: $EDGE_NAME

    # That of nats.conf, with the domain under which the hub asks.
    jetstream {
      store_dir: $STORE_DIR
      max_file_store: 3GB
      max_memory_store: 128MB
      domain: $EDGE_NAME
    }

    leafnodes {
      remotes: [
        {
          url: $HUB_URL
          account: picket
          # The hub names the address of its pod, which means nothing here.
          ignore_discovered_servers: true
          tls {
            ca_file: /etc/picket/hub/ca.crt
            timeout: 5
          }
        }
      ]
    }
{{- end }}
{{- if eq .overlay "hub" }}
  hub.conf: |
    include nats.conf

    # Each edge is an account in users.conf, so adding one takes only a reload.
    # Do not add no_advertise: an edge on an earlier NATS refuses a hub that names no address of its own.
    leafnodes {
      port: 7422
      # NATS agrees on compression before the login, which would open its decompressor to anyone who reaches the port.
      compression: off
      # NATS lets a server that names no user into this account, which users.conf keeps shut.
      authorization { account: strangers }
      tls {
        cert_file: /etc/picket/secret/tls.crt
        key_file: /etc/picket/secret/tls.key
        timeout: 5
      }
    }
{{- end }}
  nats.conf: |
    server_name: $POD_NAME
    http_port: 8222

    # The streams reserve 1.8 GiB of disk and 33 MiB of memory.
    jetstream {
      store_dir: $STORE_DIR
      max_file_store: 3GB
      max_memory_store: 128MB
    }

    # A client or a leaf that has gone mute is given up within seconds.
    ping_interval: "3s"
    ping_max: 2

    tls {
      cert_file: /etc/picket/secret/tls.crt
      key_file: /etc/picket/secret/tls.key
      ca_file: /etc/picket/secret/ca.crt
      # A client's certificate is its credential, and its subject names the user.
      verify_and_map: true
      timeout: 5
    }

    # Written by picket bootstrap, so that the grants follow the version that is running.
    include ../secret/users.conf
  run.sh: |
    #!/bin/sh
    # Usage: run.sh CONFIG SECRET_DIR [ARGUMENTS OF nats-server...]
    # Becomes nats-server, and has it reload when its certificate is renewed or its users change.
    # NATS cannot reload its auth callout, so a change of that stops it, and the kubelet starts it again.
    config=$1 secret=$2
    shift 2
    callout() { sed -n '/"auth_callout"/,/}/p' "$secret/users.conf"; }
    started=$(callout)
    loaded=$(cat "$secret"/*)
    while sleep 5 && kill -0 $$; do
      current=$(cat "$secret"/*)
      [ "$(callout)" = "$started" ] || { kill -TERM $$; exit; }
      [ "$current" = "$loaded" ] || kill -HUP $$
      loaded=$current
    done &
    exec nats-server --config "$config" "$@"
