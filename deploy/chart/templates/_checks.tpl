{{/* Refuses values that the schema allows one by one, but that cannot work together or in this cluster. */}}
{{- define "picket.checkValues" }}
  {{- $values := .root.Values }}
  {{- $facts := .root.Files.Get "manifests/facts.yml" | fromYaml }}
  {{- range index $facts.componentsRefused $values.overlay }}
    {{- if index $.components . }}
      {{- fail (printf "components.%s needs something that the overlay %s does not run" . $values.overlay) }}
    {{- end }}
  {{- end }}
  {{- if and .components.proberAutoscaling (not .components.externalMetrics) }}
    {{- fail "components.proberAutoscaling needs components.externalMetrics, which serves the probers' load" }}
  {{- end }}
  {{- if and .components.proberAutoscaling (not (kindIs "invalid" $values.prober.replicas)) }}
    {{- fail "prober.replicas would undo the choice of components.proberAutoscaling at each upgrade; set only one" }}
  {{- end }}
  {{- if and $values.taintRules (not .components.taints) }}
    {{- fail "taintRules is read only with components.taints=true" }}
  {{- end }}
  {{- if and (or $values.storage.className $values.storage.size) .components.ephemeral }}
    {{- fail "components.ephemeral has no volumes, so leave storage empty" }}
  {{- end }}
  {{- if ne (eq $values.overlay "hub") (not (empty $values.hub.name)) }}
    {{- fail "overlay=hub and hub.name, the DNS name that edges connect to, need each other" }}
  {{- end }}
  {{- if ne (eq $values.overlay "edge") (not (empty $values.edge.hub)) }}
    {{- fail "overlay=edge and edge.hub, the hub's HOST:PORT, need each other" }}
  {{- end }}
  {{- if and (eq $values.overlay "edge") (not (regexMatch "^[A-Za-z0-9-]+$" $values.clusterName)) }}
    {{- fail "overlay=edge needs clusterName, the name that the hub knows it by: letters, digits and dashes" }}
  {{- end }}

  {{- $level := include "picket.podSecurityLevel" .root }}
  {{- if and (has $level (list "baseline" "restricted")) (not (has "DaemonSet/picket-node-agent" $values.omit)) }}
    {{- $problem := printf "the namespace %s enforces the Pod Security level %s, which admits no node agent" .root.Release.Namespace $level }}
    {{- fail (printf "%s. Run: %s" $problem (include "picket.labelCommand" .root)) }}
  {{- end }}
{{- end }}

{{/* Bootstrap moves the data to new NATS servers, but only if Helm does not delete the old ones first. */}}
{{- define "picket.checkDataStays" }}
  {{- $namespace := .root.Release.Namespace }}
  {{- $annotations := lookup "v1" "Service" $namespace "picket-nats" | dig "metadata" "annotations" dict }}
  {{- range $name := list (get $annotations "picket.dev/servers") (get $annotations "picket.dev/serving") | compact }}
    {{- if and $.root.Release.IsUpgrade (not (hasKey $.objects (print "StatefulSet/" $name))) }}
      {{- $servers := lookup "apps/v1" "StatefulSet" $namespace $name }}
      {{- if and (dig "status" "readyReplicas" 0 $servers) (ne (dig "metadata" "annotations" "helm.sh/resource-policy" "" $servers) "keep") }}
        {{- $command := printf "kubectl -n %s annotate statefulset %s helm.sh/resource-policy=keep" $namespace $name }}
        {{- fail (printf "these values would delete the StatefulSet %s, which holds the data. Run \"%s\", upgrade, and delete it once Picket has scaled it to zero" $name $command) }}
      {{- end }}
    {{- end }}
  {{- end }}
{{- end }}

{{/* In shadow, bootstrap may write no APIService, so it could not give one back. */}}
{{- define "picket.checkApisAreBack" }}
  {{- if eq .Values.overlay "shadow" }}
    {{- range (lookup "apiregistration.k8s.io/v1" "APIService" "" "").items }}
      {{- if and (has (dig "spec" "service" "name" "" .) (list "picket-metrics-api" "picket-autoscaling")) (eq .spec.service.namespace $.Release.Namespace) }}
        {{- fail (printf "Picket still serves %s. First upgrade with components.resourceMetrics, customMetrics, externalMetrics and statusApi set to false" .spec.group) }}
      {{- end }}
    {{- end }}
  {{- end }}
{{- end }}

{{/* A container's own variables and the bus's credentials come after `env`, which would then be ignored in silence. */}}
{{- define "picket.checkEnvIsRead" }}
  {{- $taken := keys (index .objects "ConfigMap/picket-bus-credentials").data }}
  {{- range $object := .objects }}
    {{- range ((($object.spec).template).spec).containers }}
      {{- if eq .name "picket" }}{{ range .env }}{{ $taken = append $taken .name }}{{ end }}{{ end }}
    {{- end }}
  {{- end }}
  {{- range $name, $_ := .root.Values.env }}
    {{- if has $name $taken }}
      {{- fail (printf "env.%s would be ignored, because the chart sets it too. Set it in the env of each service that is to have it, such as bootstrap.env" $name) }}
    {{- end }}
  {{- end }}
{{- end }}

{{/* Empty if the namespace has no such label or does not exist yet, and under `helm template`. */}}
{{- define "picket.podSecurityLevel" }}
  {{- lookup "v1" "Namespace" "" .Release.Namespace | dig "metadata" "labels" "pod-security.kubernetes.io/enforce" "" }}
{{- end }}

{{- define "picket.labelCommand" -}}
kubectl label namespace {{ .Release.Namespace }} --overwrite pod-security.kubernetes.io/enforce=privileged
{{- end }}
