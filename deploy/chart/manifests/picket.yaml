# Made from the Kustomize manifests by `npm run generate`.
{{- if .components.kubePrometheus }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: picket
  namespace: {{ quote .namespace }}
  labels:
    release: kube-prometheus-stack
spec:
  jobLabel: app.kubernetes.io/name
  podMetricsEndpoints:
    - honorLabels: true
      interval: 30s
      path: /metrics/self
      port: http
  selector:
    matchLabels:
      app.kubernetes.io/part-of: picket
{{- end }}
{{- if .components.alerts }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: picket
  namespace: {{ quote .namespace }}
  labels:
    release: kube-prometheus-stack
spec:
  groups:
    - name: picket-targets
      rules:
        - alert: PicketTargetDown
          annotations:
            description: "Run: picket why -A '{{ "{{" }} $labels.instance | reReplaceAll `'` `'\\''` }}'"
            runbook_url: docs/troubleshooting.md#a-target-is-failing
            summary: |-
              {{ "{{" }} $labels.instance }} is down
              {{ "{{" }}- $target := printf "cluster=%q,namespace=%q,job=%q,instance=%q" $labels.cluster $labels.namespace $labels.job $labels.instance }}
              {{ "{{" }}- range $at, $one := query (printf "count by (reason) (probe_failure_info{%s})" $target) | sortByLabel "reason" }}
              {{ "{{" }}- if $at }},{{ "{{" }} else }}:{{ "{{" }} end }} {{ "{{" }} $one.Labels.reason }}
              {{ "{{" }}- end }}
          expr: |-
            (
              picket_probe_quorum_success == 0
              or (probe_success == 0 unless on (cluster, namespace, job, instance) picket_probe_locations)
            )
            unless on (cluster, namespace, job, instance) (
              (picket_probe_misconfigured or picket_probe_maintenance)
              unless on (cluster, namespace, job, instance) ALERTS{alertname="PicketTargetDown", alertstate="firing"}
            )
          for: 2m
          labels:
            severity: critical
        - alert: PicketTargetPartlyDown
          annotations:
            description: "Run: picket why -A '{{ "{{" }} $labels.instance | reReplaceAll `'` `'\\''` }}'"
            runbook_url: docs/troubleshooting.md#a-target-fails-from-some-locations
            summary: "{{ "{{" }} $labels.instance }} fails from {{ "{{" }} $value }} of its locations, which is no quorum"
          expr: |-
            picket_probe_locations_failing > 0
            unless picket_probe_quorum_success == 0
            unless on (cluster, namespace, job, instance) (picket_probe_misconfigured or picket_probe_maintenance)
          for: 10m
          labels:
            severity: warning
        - alert: PicketErrorBudgetBurn
          annotations:
            description: "Run: picket uptime -A '{{ "{{" }} $labels.instance | reReplaceAll `'` `'\\''` }}'"
            runbook_url: docs/troubleshooting.md#a-target-is-spending-its-error-budget
            summary: "{{ "{{" }} $labels.instance }} is spending its error budget fast"
          expr: |-
            max without (location) (picket_probe_error_budget_burn) == 2
            unless on (cluster, namespace, job, instance) ALERTS{alertname="PicketTargetDown", alertstate="firing"}
          for: 2m
          labels:
            severity: critical
        - alert: PicketErrorBudgetBurn
          annotations:
            description: "Run: picket uptime -A '{{ "{{" }} $labels.instance | reReplaceAll `'` `'\\''` }}'"
            runbook_url: docs/troubleshooting.md#a-target-is-spending-its-error-budget
            summary: "{{ "{{" }} $labels.instance }} is spending its error budget steadily"
          expr: max without (location) (picket_probe_error_budget_burn) == 1
          for: 15m
          labels:
            severity: warning
        - alert: PicketCertificateExpiring
          annotations:
            description: Renew it. The one that expires may be an intermediate.
            runbook_url: docs/troubleshooting.md#a-targets-certificate-is-about-to-expire
            summary: A certificate of {{ "{{" }} $labels.instance }} expires in {{ "{{" }} $value | humanizeDuration }}
          expr: 3 * 86400 <= min without (location) (probe_ssl_earliest_cert_expiry) - time() < 14 * 86400
          for: 10m
          labels:
            severity: warning
        - alert: PicketCertificateExpiring
          annotations:
            description: Renew it. The one that expires may be an intermediate.
            runbook_url: docs/troubleshooting.md#a-targets-certificate-is-about-to-expire
            summary: A certificate of {{ "{{" }} $labels.instance }} has expired, or will within three days
          expr: min without (location) (probe_ssl_earliest_cert_expiry) - time() < 3 * 86400
          for: 10m
          labels:
            severity: critical
    - name: picket-nodes
      rules:
        - alert: PicketNodeProblem
          annotations:
            description: "Run: picket problems --node {{ "{{" }} $labels.node }}"
            runbook_url: docs/troubleshooting.md#a-node-has-a-problem
            summary: "{{ "{{" }} $labels.node }} has {{ "{{" }} $labels.type }} ({{ "{{" }} $labels.reason }})"
          expr: max by (cluster, node, type, reason) (problem_gauge) == 1
          for: 2m
          labels:
            severity: warning
        - alert: PicketNodeNetworkBroken
          annotations:
            description: "Run: picket mesh"
            runbook_url: docs/troubleshooting.md#the-mesh-blames-a-node
            summary: "The mesh blames {{ "{{" }} $labels.node }} ({{ "{{" }} $labels.kind }}: {{ "{{" }} $labels.reason }})"
          expr: max by (cluster, node, kind, reason) (picket_mesh_verdict{scope="node"})
          for: 2m
          labels:
            severity: warning
        - alert: PicketNetworkBroken
          annotations:
            description: "No one node is to blame. Run: picket mesh"
            runbook_url: docs/troubleshooting.md#the-network-is-broken
            summary: "The network is broken at {{ "{{" }} $labels.name }} ({{ "{{" }} $labels.kind }}: {{ "{{" }} $labels.reason }})"
          expr: max by (cluster, scope, name, kind, reason) (picket_mesh_verdict{scope!="node"})
          for: 2m
          labels:
            severity: '{{ "{{" }} if eq $labels.scope "server" }}warning{{ "{{" }} else }}critical{{ "{{" }} end }}'
        - alert: PicketTaintCapReached
          annotations:
            description: "Mend or replace a tainted node, or raise maxTaintedNode. Run: picket problems"
            runbook_url: docs/troubleshooting.md#a-sick-node-is-not-tainted
            summary: "Sick nodes that take new pods because the cap on taints is reached: {{ "{{" }} $value }}"
          expr: max by (cluster) (picket_taint_nodes{state="waiting"}) > 0
          for: 2m
          labels:
            severity: critical
        - alert: PicketDrainBlocked
          annotations:
            description: "This names the pod, and says why. Run: picket problems"
            runbook_url: docs/troubleshooting.md#a-drain-is-blocked
            summary: "Sick nodes whose drain or hand-off is blocked by a pod: {{ "{{" }} $value }}"
          expr: max by (cluster) (picket_drain_nodes{state="blocked"}) > 0
          for: 15m
          labels:
            severity: warning
    - name: picket-faults
      rules:
        - alert: PicketProbeMisconfigured
          annotations:
            description: |-
              {{ "{{" }} range query (printf "count by (detail) (picket_fault{cluster=%q,kind=%q,namespace=%q,name=%q,reason=%q})" $labels.cluster $labels.kind $labels.namespace $labels.name $labels.reason) | sortByLabel "detail" }}{{ "{{" }} .Labels.detail }}
              {{ "{{" }} end }}Run: picket status -A --state error
            runbook_url: docs/troubleshooting.md#a-probe-is-in-error
            summary: "{{ "{{" }} $labels.kind }} {{ "{{" }} $labels.name }} does not run as it is written: {{ "{{" }} $labels.reason }}"
          expr: |-
            max by (cluster, kind, namespace, name, reason) (
              picket_fault{kind=~"Probe|File|Ingress|HTTPRoute|Gateway|HealthCheck"}
            )
          for: 5m
          labels:
            severity: warning
        - alert: PicketModulesInvalid
          annotations:
            description: |-
              {{ "{{" }} range query (printf "count by (detail) (picket_fault{cluster=%q,kind=~'Module|ModulesFile'})" $labels.cluster) | sortByLabel "detail" }}{{ "{{" }} .Labels.detail }}
              {{ "{{" }} end }}Correct the file. "picket check FILE" validates it.
            runbook_url: docs/troubleshooting.md#a-change-to-the-modules-has-no-effect
            summary: The probers cannot use all of their modules file
          expr: |-
            max by (cluster) (picket_fault{kind=~"Module|ModulesFile"})
            or on () max by (cluster) (
              picket_build_info{service="prober"} and on (job, instance) blackbox_exporter_config_last_reload_successful == 0
            )
          for: 5m
          labels:
            severity: warning
        - alert: PicketTaintRulesInvalid
          annotations:
            description: |-
              {{ "{{" }} range query (printf "count by (detail) (picket_fault{cluster=%q,kind='TaintRules'})" $labels.cluster) | sortByLabel "detail" }}{{ "{{" }} .Labels.detail }}
              {{ "{{" }} end }}Correct the file. "picket check FILE" validates it.
            runbook_url: docs/troubleshooting.md#a-change-to-the-taint-rules-has-no-effect
            summary: The controller cannot use its taint rules
          expr: |-
            max by (cluster) (picket_fault{kind="TaintRules"})
            or on () max by (cluster) (picket_taint_config_valid == 0)
          for: 5m
          labels:
            severity: warning
        - alert: PicketDrainNeedsAPerson
          annotations:
            description: |-
              {{ "{{" }} range query (printf "count by (detail) (picket_fault{cluster=%q,kind='Drain',name=%q,reason=%q})" $labels.cluster $labels.name $labels.reason) | sortByLabel "detail" }}{{ "{{" }} .Labels.detail }}
              {{ "{{" }} end }}Run: picket problems
            runbook_url: docs/troubleshooting.md#a-drain-needs-a-person
            summary: "Picket cannot heal {{ "{{" }} or $labels.name `sick nodes` }} by itself: {{ "{{" }} $labels.reason }}"
          expr: max by (cluster, name, reason) (picket_fault{kind="Drain"})
          for: 2m
          labels:
            severity: '{{ "{{" }} if eq $labels.reason "halted" "breaker_tripped" }}critical{{ "{{" }} else }}warning{{ "{{" }} end }}'
        - alert: PicketApiGroupBlocked
          annotations:
            description: |-
              {{ "{{" }} range query (printf "count by (detail) (picket_fault{cluster=%q,kind='APIGroup',name=%q})" $labels.cluster $labels.group) | sortByLabel "detail" }}{{ "{{" }} .Labels.detail }}
              {{ "{{" }} end }}Run: picket doctor apiservices --kubeconfig ~/.kube/config
            runbook_url: docs/troubleshooting.md#kubectl-top-or-an-autoscaler-gets-no-metrics
            summary: Picket is asked to serve {{ "{{" }} $labels.group }}, and does not
          expr: |-
            max by (cluster, group) (label_replace(picket_fault{kind="APIGroup"}, "group", "$1", "name", "(.*)"))
            or on (group) max by (cluster, group) (picket_api_group_blocked == 1)
          for: 5m
          labels:
            severity: warning
        - alert: PicketBusFailing
          annotations:
            description: |-
              {{ "{{" }} range query (printf "count by (detail) (picket_fault{cluster=%q,kind='Bus'})" $labels.cluster) | sortByLabel "detail" }}{{ "{{" }} .Labels.detail }}
              {{ "{{" }} end }}Run: picket status -A
            runbook_url: docs/troubleshooting.md#nats-does-not-store-messages
            summary: NATS does not store what Picket sends, so outages may go unseen
          expr: |-
            max by (cluster) (picket_fault{kind="Bus", reason=~"disk_full|refused|failing"})
            or on () max by (cluster) (picket_bus_troubles{reason=~"disk_full|refused|failing"} > 0)
          for: 2m
          labels:
            severity: critical
        - alert: PicketBusAtRisk
          annotations:
            description: |-
              {{ "{{" }} range query (printf "count by (detail) (picket_fault{cluster=%q,kind='Bus'})" $labels.cluster) | sortByLabel "detail" }}{{ "{{" }} .Labels.detail }}
              {{ "{{" }} end }}Run: picket status -A
            runbook_url: docs/troubleshooting.md#nats-lacks-a-replica-or-has-lost-data
            summary: NATS has lost data, or has fewer copies of it than were asked for
          expr: |-
            max by (cluster) (picket_fault{kind="Bus", reason!~"disk_full|refused|failing"})
            or on () max by (cluster) (picket_bus_troubles{reason!~"disk_full|refused|failing"} > 0)
          for: 5m
          labels:
            severity: warning
        - alert: PicketFault
          annotations:
            description: |-
              {{ "{{" }} range query (printf "count by (detail) (picket_fault{cluster=%q,kind=%q,name=%q,reason=%q})" $labels.cluster $labels.kind $labels.name $labels.reason) | sortByLabel "detail" }}{{ "{{" }} .Labels.detail }}
              {{ "{{" }} end }}Run: picket status -A
            runbook_url: docs/troubleshooting.md#picket-reports-a-fault
            summary: "{{ "{{" }} $labels.kind }} {{ "{{" }} $labels.name }} is not doing its work: {{ "{{" }} $labels.reason }}"
          expr: |-
            max by (cluster, kind, name, reason) (
              picket_fault{
                kind!~"Probe|File|Ingress|HTTPRoute|Gateway|HealthCheck|Module|ModulesFile|TaintRules|Drain|APIGroup|Bus",
                kind!~"Cluster|Location|NodeAgent|NodeMonitor"
              }
            )
          for: 5m
          labels:
            severity: warning
    - name: picket-itself
      rules:
        - alert: PicketAbsent
          annotations:
            description: "Run: picket doctor prometheus --kubeconfig ~/.kube/config"
            runbook_url: docs/troubleshooting.md#prometheus-does-not-get-pickets-series
            summary: Prometheus cannot scrape Picket, so its other alerts cannot fire
          expr: absent(picket_build_info{service="metrics-api"})
          for: 5m
          labels:
            severity: critical
        - alert: PicketScrapeFailing
          annotations:
            description: |-
              Prometheus's page of targets has the cause, such as a sample limit.
              Run: picket doctor prometheus --kubeconfig ~/.kube/config
            runbook_url: docs/troubleshooting.md#prometheus-does-not-get-pickets-series
            summary: Prometheus cannot scrape {{ "{{" }} $labels.job }}, so the alerts on those series cannot fire
          expr: |-
            up{job=~"picket-probes|picket-problems"} == 0
            or (absent(up{job="picket-probes"}) and on () absent(probe_success) and on () picket_targets{state="passing"} > 0)
          for: 5m
          labels:
            severity: critical
        - alert: PicketBusDisconnected
          annotations:
            description: "Run: picket doctor storage --kubeconfig ~/.kube/config"
            runbook_url: docs/troubleshooting.md#services-cannot-reach-nats
            summary: "Processes of {{ "{{" }} $labels.job }} that cannot reach NATS: {{ "{{" }} $value }}"
          expr: count by (cluster, job) (picket_bus_connected == 0)
          for: 5m
          labels:
            severity: critical
        - alert: PicketClusterDisconnected
          annotations:
            description: Its targets are stale on the hub. The edge itself goes on probing and tainting.
            runbook_url: docs/troubleshooting.md#a-hub-cannot-reach-an-edge
            summary: The hub cannot reach {{ "{{" }} $labels.cluster }}
          expr: max by (cluster) (picket_cluster_connected{role="edge"}) == 0
          for: 5m
          labels:
            severity: warning
        - alert: PicketTargetsNotMeasured
          annotations:
            description: "Run: picket status -A --state {{ "{{" }} $labels.state }}"
            runbook_url: docs/troubleshooting.md#targets-are-stale
            summary: "Targets with no verdict, in the state {{ "{{" }} $labels.state }}: {{ "{{" }} $value }}"
          expr: min by (cluster, state) (picket_targets{state="stale"}) > 0
          for: 5m
          labels:
            severity: warning
        - alert: PicketProbesLate
          annotations:
            description: Add probers, or give them more threads and CPU.
            runbook_url: docs/troubleshooting.md#probes-start-late
            summary: "{{ "{{" }} $value | humanizePercentage }} of probes start over a second late"
          expr: |-
            1 - sum by (cluster) (rate(picket_prober_lateness_seconds_bucket{le=~"1(\\.0)?"}[5m]))
              / sum by (cluster) (rate(picket_prober_lateness_seconds_count[5m])) > 0.05
          for: 10m
          labels:
            severity: warning
        - alert: PicketNodeAgentSilent
          annotations:
            description: The node's problems go unseen, and its taints stay as they are.
            runbook_url: docs/troubleshooting.md#a-nodes-agent-does-not-report
            summary: The agent on {{ "{{" }} $labels.node }} is not reporting
          expr: max by (cluster, node) (picket_problem_agent_up) == 0
          for: 5m
          labels:
            severity: warning
        - alert: PicketNodeCheckBlind
          annotations:
            description: "Run: picket problems"
            runbook_url: docs/troubleshooting.md#a-node-check-is-unknown
            summary: "Nodes on which {{ "{{" }} $labels.type }} cannot be checked: {{ "{{" }} $value }}"
          expr: count by (cluster, type) (max by (cluster, node, type) (picket_problem_unknown))
          for: 30m
          labels:
            severity: warning
        - alert: PicketOwnCertificateExpiring
          annotations:
            description: Read the log of picket-bootstrap, which renews them.
            runbook_url: docs/troubleshooting.md#pickets-own-certificate-was-not-renewed
            summary: A certificate of {{ "{{" }} $labels.job }} was not renewed, and ends in {{ "{{" }} $value | humanizeDuration }}
          expr: |-
            min by (cluster, job, secret) (
              {__name__=~"picket_(serving_)?certificate_expiry_timestamp_seconds"}
            ) - time() < 21 * 86400
          for: 10m
          labels:
            severity: critical
{{- end }}
