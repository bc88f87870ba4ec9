# Made from rules.yaml by `npm run generate`.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: picket
  namespace: picket
  labels: { release: kube-prometheus-stack }
spec:
  groups:
    # A team chooses its targets' names, and the person on call pastes the commands. So a quote in a name is escaped.
    - name: picket-targets
      rules:
        # The reason is looked up for the summary. As a label, each change of it would end the alert and start another.
        # A failure in maintenance, or one that an ignored field explains, pages nobody. It does not end a page that is out.
        - alert: PicketTargetDown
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
          labels: { severity: critical }
          annotations:
            runbook_url: docs/troubleshooting.md#a-target-is-failing
            summary: |-
              {{ $labels.instance }} is down
              {{- $target := printf "cluster=%q,namespace=%q,job=%q,instance=%q" $labels.cluster $labels.namespace $labels.job $labels.instance }}
              {{- range $at, $one := query (printf "count by (reason) (probe_failure_info{%s})" $target) | sortByLabel "reason" }}
              {{- if $at }},{{ else }}:{{ end }} {{ $one.Labels.reason }}
              {{- end }}
            description: |-
              Run: picket why -A '{{ $labels.instance | reReplaceAll `'` `'\''` }}'
        - alert: PicketTargetPartlyDown
          expr: |-
            picket_probe_locations_failing > 0
            unless picket_probe_quorum_success == 0
            unless on (cluster, namespace, job, instance) (picket_probe_misconfigured or picket_probe_maintenance)
          for: 10m
          labels: { severity: warning }
          annotations:
            runbook_url: docs/troubleshooting.md#a-target-fails-from-some-locations
            summary: "{{ $labels.instance }} fails from {{ $value }} of its locations, which is no quorum"
            description: |-
              Run: picket why -A '{{ $labels.instance | reReplaceAll `'` `'\''` }}'
        # A target that is down now has its own alert, so this is for one that fails on and off.
        - alert: PicketErrorBudgetBurn
          expr: |-
            max without (location) (picket_probe_error_budget_burn) == 2
            unless on (cluster, namespace, job, instance) ALERTS{alertname="PicketTargetDown", alertstate="firing"}
          for: 2m
          labels: { severity: critical }
          annotations:
            runbook_url: docs/troubleshooting.md#a-target-is-spending-its-error-budget
            summary: "{{ $labels.instance }} is spending its error budget fast"
            description: |-
              Run: picket uptime -A '{{ $labels.instance | reReplaceAll `'` `'\''` }}'
        - alert: PicketErrorBudgetBurn
          expr: max without (location) (picket_probe_error_budget_burn) == 1
          for: 15m
          labels: { severity: warning }
          annotations:
            runbook_url: docs/troubleshooting.md#a-target-is-spending-its-error-budget
            summary: "{{ $labels.instance }} is spending its error budget steadily"
            description: |-
              Run: picket uptime -A '{{ $labels.instance | reReplaceAll `'` `'\''` }}'
        - alert: PicketCertificateExpiring
          expr: 3 * 86400 <= min without (location) (probe_ssl_earliest_cert_expiry) - time() < 14 * 86400
          for: 10m
          labels: { severity: warning }
          annotations:
            runbook_url: docs/troubleshooting.md#a-targets-certificate-is-about-to-expire
            summary: "A certificate of {{ $labels.instance }} expires in {{ $value | humanizeDuration }}"
            description: Renew it. The one that expires may be an intermediate.
        - alert: PicketCertificateExpiring
          expr: min without (location) (probe_ssl_earliest_cert_expiry) - time() < 3 * 86400
          for: 10m
          labels: { severity: critical }
          annotations:
            runbook_url: docs/troubleshooting.md#a-targets-certificate-is-about-to-expire
            summary: "A certificate of {{ $labels.instance }} has expired, or will within three days"
            description: Renew it. The one that expires may be an intermediate.

    - name: picket-nodes
      rules:
        - alert: PicketNodeProblem
          expr: max by (cluster, node, type, reason) (problem_gauge) == 1
          for: 2m
          labels: { severity: warning }
          annotations:
            runbook_url: docs/troubleshooting.md#a-node-has-a-problem
            summary: "{{ $labels.node }} has {{ $labels.type }} ({{ $labels.reason }})"
            description: "Run: picket problems --node {{ $labels.node }}"
        - alert: PicketNodeNetworkBroken
          expr: max by (cluster, node, kind, reason) (picket_mesh_verdict{scope="node"})
          for: 2m
          labels: { severity: warning }
          annotations:
            runbook_url: docs/troubleshooting.md#the-mesh-blames-a-node
            summary: "The mesh blames {{ $labels.node }} ({{ $labels.kind }}: {{ $labels.reason }})"
            description: "Run: picket mesh"
        - alert: PicketNetworkBroken
          expr: max by (cluster, scope, name, kind, reason) (picket_mesh_verdict{scope!="node"})
          for: 2m
          labels: { severity: '{{ if eq $labels.scope "server" }}warning{{ else }}critical{{ end }}' }
          annotations:
            runbook_url: docs/troubleshooting.md#the-network-is-broken
            summary: "The network is broken at {{ $labels.name }} ({{ $labels.kind }}: {{ $labels.reason }})"
            description: "No one node is to blame. Run: picket mesh"
        - alert: PicketTaintCapReached
          expr: max by (cluster) (picket_taint_nodes{state="waiting"}) > 0
          for: 2m
          labels: { severity: critical }
          annotations:
            runbook_url: docs/troubleshooting.md#a-sick-node-is-not-tainted
            summary: "Sick nodes that take new pods because the cap on taints is reached: {{ $value }}"
            description: "Mend or replace a tainted node, or raise maxTaintedNode. Run: picket problems"
        - alert: PicketDrainBlocked
          expr: max by (cluster) (picket_drain_nodes{state="blocked"}) > 0
          for: 15m
          labels: { severity: warning }
          annotations:
            runbook_url: docs/troubleshooting.md#a-drain-is-blocked
            summary: "Sick nodes whose drain or hand-off is blocked by a pod: {{ $value }}"
            description: "This names the pod, and says why. Run: picket problems"

    # Picket was asked to do something and is not doing it. The cause is looked up for the description, because as a
    # label it would start the alert afresh whenever its wording changed.
    - name: picket-faults
      rules:
        - alert: PicketProbeMisconfigured
          expr: |-
            max by (cluster, kind, namespace, name, reason) (
              picket_fault{kind=~"Probe|File|Ingress|HTTPRoute|Gateway|HealthCheck"}
            )
          for: 5m
          labels: { severity: warning }
          annotations:
            runbook_url: docs/troubleshooting.md#a-probe-is-in-error
            summary: "{{ $labels.kind }} {{ $labels.name }} does not run as it is written: {{ $labels.reason }}"
            description: |-
              {{ range query (printf "count by (detail) (picket_fault{cluster=%q,kind=%q,namespace=%q,name=%q,reason=%q})" $labels.cluster $labels.kind $labels.namespace $labels.name $labels.reason) | sortByLabel "detail" }}{{ .Labels.detail }}
              {{ end }}Run: picket status -A --state error
        - alert: PicketModulesInvalid
          expr: |-
            max by (cluster) (picket_fault{kind=~"Module|ModulesFile"})
            or on () max by (cluster) (
              picket_build_info{service="prober"} and on (job, instance) blackbox_exporter_config_last_reload_successful == 0
            )
          for: 5m
          labels: { severity: warning }
          annotations:
            runbook_url: docs/troubleshooting.md#a-change-to-the-modules-has-no-effect
            summary: The probers cannot use all of their modules file
            description: |-
              {{ range query (printf "count by (detail) (picket_fault{cluster=%q,kind=~'Module|ModulesFile'})" $labels.cluster) | sortByLabel "detail" }}{{ .Labels.detail }}
              {{ end }}Correct the file. "picket check FILE" validates it.
        - alert: PicketTaintRulesInvalid
          expr: |-
            max by (cluster) (picket_fault{kind="TaintRules"})
            or on () max by (cluster) (picket_taint_config_valid == 0)
          for: 5m
          labels: { severity: warning }
          annotations:
            runbook_url: docs/troubleshooting.md#a-change-to-the-taint-rules-has-no-effect
            summary: The controller cannot use its taint rules
            description: |-
              {{ range query (printf "count by (detail) (picket_fault{cluster=%q,kind='TaintRules'})" $labels.cluster) | sortByLabel "detail" }}{{ .Labels.detail }}
              {{ end }}Correct the file. "picket check FILE" validates it.
        - alert: PicketDrainNeedsAPerson
          expr: max by (cluster, name, reason) (picket_fault{kind="Drain"})
          for: 2m
          labels: { severity: '{{ if eq $labels.reason "halted" "breaker_tripped" }}critical{{ else }}warning{{ end }}' }
          annotations:
            runbook_url: docs/troubleshooting.md#a-drain-needs-a-person
            summary: "Picket cannot heal {{ or $labels.name `sick nodes` }} by itself: {{ $labels.reason }}"
            description: |-
              {{ range query (printf "count by (detail) (picket_fault{cluster=%q,kind='Drain',name=%q,reason=%q})" $labels.cluster $labels.name $labels.reason) | sortByLabel "detail" }}{{ .Labels.detail }}
              {{ end }}Run: picket problems
        - alert: PicketApiGroupBlocked
          expr: |-
            max by (cluster, group) (label_replace(picket_fault{kind="APIGroup"}, "group", "$1", "name", "(.*)"))
            or on (group) max by (cluster, group) (picket_api_group_blocked == 1)
          for: 5m
          labels: { severity: warning }
          annotations:
            runbook_url: docs/troubleshooting.md#kubectl-top-or-an-autoscaler-gets-no-metrics
            summary: "Picket is asked to serve {{ $labels.group }}, and does not"
            description: |-
              {{ range query (printf "count by (detail) (picket_fault{cluster=%q,kind='APIGroup',name=%q})" $labels.cluster $labels.group) | sortByLabel "detail" }}{{ .Labels.detail }}
              {{ end }}Run: picket doctor apiservices --kubeconfig ~/.kube/config
        - alert: PicketBusFailing
          expr: |-
            max by (cluster) (picket_fault{kind="Bus", reason=~"disk_full|refused|failing"})
            or on () max by (cluster) (picket_bus_troubles{reason=~"disk_full|refused|failing"} > 0)
          for: 2m
          labels: { severity: critical }
          annotations:
            runbook_url: docs/troubleshooting.md#nats-does-not-store-messages
            summary: NATS does not store what Picket sends, so outages may go unseen
            description: |-
              {{ range query (printf "count by (detail) (picket_fault{cluster=%q,kind='Bus'})" $labels.cluster) | sortByLabel "detail" }}{{ .Labels.detail }}
              {{ end }}Run: picket status -A
        - alert: PicketBusAtRisk
          expr: |-
            max by (cluster) (picket_fault{kind="Bus", reason!~"disk_full|refused|failing"})
            or on () max by (cluster) (picket_bus_troubles{reason!~"disk_full|refused|failing"} > 0)
          for: 5m
          labels: { severity: warning }
          annotations:
            runbook_url: docs/troubleshooting.md#nats-lacks-a-replica-or-has-lost-data
            summary: NATS has lost data, or has fewer copies of it than were asked for
            description: |-
              {{ range query (printf "count by (detail) (picket_fault{cluster=%q,kind='Bus'})" $labels.cluster) | sortByLabel "detail" }}{{ .Labels.detail }}
              {{ end }}Run: picket status -A
        # Every kind that has no alert above, or in the next group.
        - alert: PicketFault
          expr: |-
            max by (cluster, kind, name, reason) (
              picket_fault{
                kind!~"Probe|File|Ingress|HTTPRoute|Gateway|HealthCheck|Module|ModulesFile|TaintRules|Drain|APIGroup|Bus",
                kind!~"Cluster|Location|NodeAgent|NodeMonitor"
              }
            )
          for: 5m
          labels: { severity: warning }
          annotations:
            runbook_url: docs/troubleshooting.md#picket-reports-a-fault
            summary: "{{ $labels.kind }} {{ $labels.name }} is not doing its work: {{ $labels.reason }}"
            description: |-
              {{ range query (printf "count by (detail) (picket_fault{cluster=%q,kind=%q,name=%q,reason=%q})" $labels.cluster $labels.kind $labels.name $labels.reason) | sortByLabel "detail" }}{{ .Labels.detail }}
              {{ end }}Run: picket status -A

    # Picket is late or blind. These say nothing about the targets and nodes, except that nobody is watching them.
    - name: picket-itself
      rules:
        - alert: PicketAbsent
          expr: absent(picket_build_info{service="metrics-api"})
          for: 5m
          labels: { severity: critical }
          annotations:
            runbook_url: docs/troubleshooting.md#prometheus-does-not-get-pickets-series
            summary: Prometheus cannot scrape Picket, so its other alerts cannot fire
            description: "Run: picket doctor prometheus --kubeconfig ~/.kube/config"
        - alert: PicketScrapeFailing
          # A Service with no pods is no target at all. In the ha overlay, the other pods still say that targets pass.
          expr: |-
            up{job=~"picket-probes|picket-problems"} == 0
            or (absent(up{job="picket-probes"}) and on () absent(probe_success) and on () picket_targets{state="passing"} > 0)
          for: 5m
          labels: { severity: critical }
          annotations:
            runbook_url: docs/troubleshooting.md#prometheus-does-not-get-pickets-series
            summary: Prometheus cannot scrape {{ $labels.job }}, so the alerts on those series cannot fire
            description: |-
              Prometheus's page of targets has the cause, such as a sample limit.
              Run: picket doctor prometheus --kubeconfig ~/.kube/config
        - alert: PicketBusDisconnected
          expr: count by (cluster, job) (picket_bus_connected == 0)
          for: 5m
          labels: { severity: critical }
          annotations:
            runbook_url: docs/troubleshooting.md#services-cannot-reach-nats
            summary: "Processes of {{ $labels.job }} that cannot reach NATS: {{ $value }}"
            description: "Run: picket doctor storage --kubeconfig ~/.kube/config"
        - alert: PicketClusterDisconnected
          expr: max by (cluster) (picket_cluster_connected{role="edge"}) == 0
          for: 5m
          labels: { severity: warning }
          annotations:
            runbook_url: docs/troubleshooting.md#a-hub-cannot-reach-an-edge
            summary: "The hub cannot reach {{ $labels.cluster }}"
            description: Its targets are stale on the hub. The edge itself goes on probing and tainting.
        - alert: PicketTargetsNotMeasured
          expr: min by (cluster, state) (picket_targets{state="stale"}) > 0
          for: 5m
          labels: { severity: warning }
          annotations:
            runbook_url: docs/troubleshooting.md#targets-are-stale
            summary: "Targets with no verdict, in the state {{ $labels.state }}: {{ $value }}"
            description: "Run: picket status -A --state {{ $labels.state }}"
        - alert: PicketProbesLate
          expr: |-
            1 - sum by (cluster) (rate(picket_prober_lateness_seconds_bucket{le=~"1(\\.0)?"}[5m]))
              / sum by (cluster) (rate(picket_prober_lateness_seconds_count[5m])) > 0.05
          for: 10m
          labels: { severity: warning }
          annotations:
            runbook_url: docs/troubleshooting.md#probes-start-late
            summary: "{{ $value | humanizePercentage }} of probes start over a second late"
            description: Add probers, or give them more threads and CPU.
        - alert: PicketNodeAgentSilent
          expr: max by (cluster, node) (picket_problem_agent_up) == 0
          for: 5m
          labels: { severity: warning }
          annotations:
            runbook_url: docs/troubleshooting.md#a-nodes-agent-does-not-report
            summary: "The agent on {{ $labels.node }} is not reporting"
            description: The node's problems go unseen, and its taints stay as they are.
        - alert: PicketNodeCheckBlind
          expr: count by (cluster, type) (max by (cluster, node, type) (picket_problem_unknown))
          for: 30m
          labels: { severity: warning }
          annotations:
            runbook_url: docs/troubleshooting.md#a-node-check-is-unknown
            summary: "Nodes on which {{ $labels.type }} cannot be checked: {{ $value }}"
            description: "Run: picket problems"
        # A renewal is due 30 days before the end.
        - alert: PicketOwnCertificateExpiring
          expr: |-
            min by (cluster, job, secret) (
              {__name__=~"picket_(serving_)?certificate_expiry_timestamp_seconds"}
            ) - time() < 21 * 86400
          for: 10m
          labels: { severity: critical }
          annotations:
            runbook_url: docs/troubleshooting.md#pickets-own-certificate-was-not-renewed
            summary: "A certificate of {{ $labels.job }} was not renewed, and ends in {{ $value | humanizeDuration }}"
            description: Read the log of picket-bootstrap, which renews them.
