{{/* Applies the values for all pods, and those of its own service, to a Deployment, DaemonSet or StatefulSet. */}}
{{- define "picket.applyToWorkload" }}
  {{- $values := .root.Values }}
  {{- $template := .workload.spec.template }}
  {{- $pod := $template.spec }}
  {{- $name := index $template.metadata.labels "app.kubernetes.io/name" }}
  {{- $own := index $values ($name | trimPrefix "picket-" | replace "-" "_" | camelcase | untitle) }}
  {{- if has $name (list "picket-series" "picket-autoscaling") }}
    {{- /* A part of metrics-api takes its values, but for those that count or select its pods, and then its own. */}}
    {{- $inherited := omit (deepCopy $values.metricsApi) "replicas" "affinity" "topologySpreadConstraints" }}
    {{- include "picket.mergeGiven" (dict "into" $inherited "from" $own) }}
    {{- $own = set $inherited "replicas" $own.replicas }}
  {{- end }}

  {{- if not (kindIs "invalid" $own.replicas) }}{{ $_ := set .workload.spec "replicas" $own.replicas }}{{ end }}
  {{- /* The shipped labels win, because selectors depend on them. */}}
  {{- $_ := merge .workload.metadata.labels $own.labels }}
  {{- $_ := merge $template.metadata.labels $own.podLabels $values.commonLabels }}
  {{- include "picket.mergeGiven" (dict "into" .workload.metadata "from" (dict "annotations" $own.annotations)) }}
  {{- include "picket.mergeGiven" (dict "into" $template.metadata "from" (dict "annotations" $values.podAnnotations)) }}
  {{- include "picket.mergeGiven" (dict "into" $template.metadata "from" (dict "annotations" $own.podAnnotations)) }}

  {{- if ne .workload.kind "DaemonSet" }}
    {{- include "picket.mergeGiven" (dict "into" $pod "from" (pick $values "nodeSelector")) }}
    {{- include "picket.append" (dict "into" $pod "from" (pick $values "tolerations")) }}
  {{- end }}
  {{- include "picket.mergeGiven" (dict "into" $pod "from" (pick $own "nodeSelector" "topologySpreadConstraints" "priorityClassName")) }}
  {{- include "picket.append" (dict "into" $pod "from" (dict "tolerations" $own.tolerations "volumes" $own.extraVolumes)) }}
  {{- with $own.affinity }}{{ include "picket.applyAffinity" (dict "pod" $pod "affinity" .) }}{{ end }}

  {{- range include "picket.pullSecrets" .root | splitList "," | compact }}
    {{- include "picket.append" (dict "into" $pod "from" (dict "imagePullSecrets" (list (dict "name" .)))) }}
  {{- end }}
  {{- range concat ($pod.initContainers | default list) $pod.containers }}
    {{- $shipped := split ":" .image }}
    {{- $_ := set . "image" (include "picket.image" (dict "root" $.root "name" $shipped._0 "tag" $shipped._1)) }}
    {{- include "picket.mergeGiven" (dict "into" . "from" (pick $values "imagePullPolicy")) }}
  {{- end }}

  {{- $container := first $pod.containers }}
  {{- include "picket.mergeGiven" (dict "into" $container "from" (pick $own "resources")) }}
  {{- include "picket.append" (dict "into" $container "from" (dict "volumeMounts" $own.extraVolumeMounts "envFrom" $own.envFrom)) }}
  {{- include "picket.setEnv" (dict "container" $container "env" $own.env) }}

  {{- range .workload.spec.volumeClaimTemplates }}
    {{- include "picket.mergeGiven" (dict "into" .spec "from" (dict "storageClassName" $values.storage.className)) }}
    {{- include "picket.mergeGiven" (dict "into" .spec.resources.requests "from" (dict "storage" $values.storage.size)) }}
  {{- end }}
{{- end }}

{{/* A node must then meet one of the user's terms and also one of the shipped ones, such as "not Fargate". */}}
{{- define "picket.applyAffinity" }}
  {{- $required := "requiredDuringSchedulingIgnoredDuringExecution" }}
  {{- $shippedTerms := dig "affinity" "nodeAffinity" $required "nodeSelectorTerms" list .pod }}
  {{- $givenTerms := dig "nodeAffinity" $required "nodeSelectorTerms" list .affinity }}
  {{- include "picket.merge" (dict "into" .pod "from" (dict "affinity" .affinity)) }}
  {{- $terms := list }}
  {{- range $shipped := $shippedTerms }}
    {{- range $given := $givenTerms }}
      {{- $term := deepCopy $shipped }}
      {{- include "picket.append" (dict "into" $term "from" $given) }}
      {{- $terms = append $terms $term }}
    {{- end }}
  {{- end }}
  {{- if $terms }}{{ $_ := set (index .pod.affinity.nodeAffinity $required) "nodeSelectorTerms" $terms }}{{ end }}
{{- end }}

{{/* Sets the variables of the map .env. One that is shipped keeps its place, since later ones may refer to it. */}}
{{- define "picket.setEnv" }}
  {{- range $name, $value := .env }}
    {{- $variable := dict "name" $name }}
    {{- if kindIs "map" $value }}
      {{- $_ := set $variable "valueFrom" $value.valueFrom }}
    {{- else }}
      {{- $_ := set $variable "value" (include "picket.text" $value) }}
    {{- end }}
    {{- $variables := list }}
    {{- range $.container.env }}{{ $variables = append $variables (ternary $variable . (eq .name $name)) }}{{ end }}
    {{- if not (has $variable $variables) }}{{ $variables = append $variables $variable }}{{ end }}
    {{- $_ := set $.container "env" $variables }}
  {{- end }}
{{- end }}
