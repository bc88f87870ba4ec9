# Written from services/controller/src/health-checks/crd.ts by "npm test -- health-checks/crd -u".
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: healthchecks.picket.dev
spec:
  group: picket.dev
  scope: Namespaced
  names:
    kind: HealthCheck
    plural: healthchecks
    singular: healthcheck
    categories:
      - picket
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Matched
          type: integer
          jsonPath: .status.matched
          priority: 0
        - name: Started
          type: integer
          jsonPath: .status.started
          priority: 0
        - name: Ready
          type: integer
          jsonPath: .status.ready
          priority: 0
        - name: Live
          type: integer
          jsonPath: .status.live
          priority: 0
        - name: Status
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].reason
          priority: 0
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
          priority: 0
        - name: Last failure
          type: string
          jsonPath: .status.lastFailure.message
          priority: 1
      schema:
        openAPIV3Schema:
          type: object
          description: Startup, readiness and liveness probes for pods that are already running.
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              type: object
              description: Which pods to probe, and how.
              properties:
                selector:
                  type: object
                  description: Pods of this namespace. An empty selector takes them all.
                  properties:
                    matchLabels:
                      type: object
                      description: Labels that a pod must have.
                      additionalProperties:
                        type: string
                    matchExpressions:
                      type: array
                      description: Tests that a pod's labels must pass.
                      items:
                        type: object
                        description: A test of one label.
                        properties:
                          key:
                            type: string
                            description: The label.
                            minLength: 1
                          operator:
                            type: string
                            description: The test.
                            enum:
                              - In
                              - NotIn
                              - Exists
                              - DoesNotExist
                          values:
                            type: array
                            description: The values for In and NotIn.
                            items:
                              type: string
                        required:
                          - key
                          - operator
                        x-kubernetes-validations:
                          - rule: (self.operator in ['In', 'NotIn']) == (has(self.values) && size(self.values) > 0)
                            message: In and NotIn need values; Exists and DoesNotExist take none
                container:
                  type: string
                  description: The container or sidecar to probe. Defaults to the one that kubectl exec would pick.
                startupProbe:
                  type: object
                  description: A core/v1 Probe. Holds the other two probes back until it has passed once.
                  properties:
                    exec:
                      type: object
                      description: Runs a command in the container; exit code 0 passes. Needs the controller's --allow-exec.
                      properties:
                        command:
                          type: array
                          description: The program and its arguments. No shell reads them.
                          items:
                            type: string
                          minItems: 1
                      required:
                        - command
                    httpGet:
                      type: object
                      description: Sends a GET; a status from 200 to 399 passes.
                      properties:
                        path:
                          type: string
                          description: The path and query. Defaults to /.
                        port:
                          description: A number, or the name of one of the container's ports.
                          x-kubernetes-int-or-string: true
                          maxLength: 15
                          x-kubernetes-validations:
                            - rule: "type(self) == int ? self >= 1 && self <= 65535 : self.matches('^[a-z0-9]+(-[a-z0-9]+)*$') && self.matches('[a-z]')"
                              message: must be a number from 1 to 65535 without quotes, or a port's name
                        host:
                          type: string
                          description: Where to connect instead of the pod's address. Needs the controller's --allow-host.
                        scheme:
                          type: string
                          description: Defaults to HTTP. With HTTPS, any certificate is taken.
                          enum:
                            - HTTP
                            - HTTPS
                        httpHeaders:
                          type: array
                          description: Request headers. A name may repeat.
                          items:
                            type: object
                            description: One header.
                            properties:
                              name:
                                type: string
                                description: Its name.
                                pattern: ^[-A-Za-z0-9]+$
                              value:
                                type: string
                                description: Its value.
                            required:
                              - name
                      required:
                        - port
                    tcpSocket:
                      type: object
                      description: Passes if a TCP connection opens.
                      properties:
                        port:
                          description: A number, or the name of one of the container's ports.
                          x-kubernetes-int-or-string: true
                          maxLength: 15
                          x-kubernetes-validations:
                            - rule: "type(self) == int ? self >= 1 && self <= 65535 : self.matches('^[a-z0-9]+(-[a-z0-9]+)*$') && self.matches('[a-z]')"
                              message: must be a number from 1 to 65535 without quotes, or a port's name
                        host:
                          type: string
                          description: Where to connect instead of the pod's address. Needs the controller's --allow-host.
                      required:
                        - port
                    grpc:
                      type: object
                      description: Calls grpc.health.v1.Health/Check without TLS; SERVING passes.
                      properties:
                        port:
                          type: integer
                          format: int32
                          minimum: 1
                          description: The port's number.
                          maximum: 65535
                        service:
                          type: string
                          description: The service to ask about. Empty asks about the whole server.
                      required:
                        - port
                    initialDelaySeconds:
                      type: integer
                      format: int32
                      minimum: 0
                      description: How old the container must be for the first run.
                    periodSeconds:
                      type: integer
                      format: int32
                      minimum: 0
                      description: The time between runs. Defaults to 10.
                      maximum: 604800
                    timeoutSeconds:
                      type: integer
                      format: int32
                      minimum: 0
                      description: A run that takes longer fails. Defaults to 1.
                      maximum: 604800
                    successThreshold:
                      type: integer
                      format: int32
                      minimum: 0
                      description: How many runs in a row must pass. Defaults to 1.
                    failureThreshold:
                      type: integer
                      format: int32
                      minimum: 0
                      description: How many runs in a row must fail. Defaults to 3.
                    terminationGracePeriodSeconds:
                      type: integer
                      format: int64
                      minimum: 1
                      description: Replaces the pod's grace period when this probe has it evicted.
                  x-kubernetes-validations:
                    - rule: "[has(self.exec), has(self.httpGet), has(self.tcpSocket), has(self.grpc)].exists_one(given, given)"
                      message: needs exactly one of exec, httpGet, tcpSocket, grpc
                    - rule: "!has(self.successThreshold) || self.successThreshold <= 1"
                      message: successThreshold must be 1 for a startup probe
                readinessProbe:
                  type: object
                  description: A core/v1 Probe. Decides the pod condition picket.dev/NAME.
                  properties:
                    exec:
                      type: object
                      description: Runs a command in the container; exit code 0 passes. Needs the controller's --allow-exec.
                      properties:
                        command:
                          type: array
                          description: The program and its arguments. No shell reads them.
                          items:
                            type: string
                          minItems: 1
                      required:
                        - command
                    httpGet:
                      type: object
                      description: Sends a GET; a status from 200 to 399 passes.
                      properties:
                        path:
                          type: string
                          description: The path and query. Defaults to /.
                        port:
                          description: A number, or the name of one of the container's ports.
                          x-kubernetes-int-or-string: true
                          maxLength: 15
                          x-kubernetes-validations:
                            - rule: "type(self) == int ? self >= 1 && self <= 65535 : self.matches('^[a-z0-9]+(-[a-z0-9]+)*$') && self.matches('[a-z]')"
                              message: must be a number from 1 to 65535 without quotes, or a port's name
                        host:
                          type: string
                          description: Where to connect instead of the pod's address. Needs the controller's --allow-host.
                        scheme:
                          type: string
                          description: Defaults to HTTP. With HTTPS, any certificate is taken.
                          enum:
                            - HTTP
                            - HTTPS
                        httpHeaders:
                          type: array
                          description: Request headers. A name may repeat.
                          items:
                            type: object
                            description: One header.
                            properties:
                              name:
                                type: string
                                description: Its name.
                                pattern: ^[-A-Za-z0-9]+$
                              value:
                                type: string
                                description: Its value.
                            required:
                              - name
                      required:
                        - port
                    tcpSocket:
                      type: object
                      description: Passes if a TCP connection opens.
                      properties:
                        port:
                          description: A number, or the name of one of the container's ports.
                          x-kubernetes-int-or-string: true
                          maxLength: 15
                          x-kubernetes-validations:
                            - rule: "type(self) == int ? self >= 1 && self <= 65535 : self.matches('^[a-z0-9]+(-[a-z0-9]+)*$') && self.matches('[a-z]')"
                              message: must be a number from 1 to 65535 without quotes, or a port's name
                        host:
                          type: string
                          description: Where to connect instead of the pod's address. Needs the controller's --allow-host.
                      required:
                        - port
                    grpc:
                      type: object
                      description: Calls grpc.health.v1.Health/Check without TLS; SERVING passes.
                      properties:
                        port:
                          type: integer
                          format: int32
                          minimum: 1
                          description: The port's number.
                          maximum: 65535
                        service:
                          type: string
                          description: The service to ask about. Empty asks about the whole server.
                      required:
                        - port
                    initialDelaySeconds:
                      type: integer
                      format: int32
                      minimum: 0
                      description: How old the container must be for the first run.
                    periodSeconds:
                      type: integer
                      format: int32
                      minimum: 0
                      description: The time between runs. Defaults to 10.
                      maximum: 604800
                    timeoutSeconds:
                      type: integer
                      format: int32
                      minimum: 0
                      description: A run that takes longer fails. Defaults to 1.
                      maximum: 604800
                    successThreshold:
                      type: integer
                      format: int32
                      minimum: 0
                      description: How many runs in a row must pass. Defaults to 1.
                    failureThreshold:
                      type: integer
                      format: int32
                      minimum: 0
                      description: How many runs in a row must fail. Defaults to 3.
                    terminationGracePeriodSeconds:
                      type: integer
                      format: int64
                      minimum: 1
                      description: Replaces the pod's grace period when this probe has it evicted.
                  x-kubernetes-validations:
                    - rule: "[has(self.exec), has(self.httpGet), has(self.tcpSocket), has(self.grpc)].exists_one(given, given)"
                      message: needs exactly one of exec, httpGet, tcpSocket, grpc
                    - rule: "!has(self.terminationGracePeriodSeconds)"
                      message: a readiness probe takes no terminationGracePeriodSeconds
                livenessProbe:
                  type: object
                  description: A core/v1 Probe. Tells whether the container is beyond recovery. See onLivenessFailure.
                  properties:
                    exec:
                      type: object
                      description: Runs a command in the container; exit code 0 passes. Needs the controller's --allow-exec.
                      properties:
                        command:
                          type: array
                          description: The program and its arguments. No shell reads them.
                          items:
                            type: string
                          minItems: 1
                      required:
                        - command
                    httpGet:
                      type: object
                      description: Sends a GET; a status from 200 to 399 passes.
                      properties:
                        path:
                          type: string
                          description: The path and query. Defaults to /.
                        port:
                          description: A number, or the name of one of the container's ports.
                          x-kubernetes-int-or-string: true
                          maxLength: 15
                          x-kubernetes-validations:
                            - rule: "type(self) == int ? self >= 1 && self <= 65535 : self.matches('^[a-z0-9]+(-[a-z0-9]+)*$') && self.matches('[a-z]')"
                              message: must be a number from 1 to 65535 without quotes, or a port's name
                        host:
                          type: string
                          description: Where to connect instead of the pod's address. Needs the controller's --allow-host.
                        scheme:
                          type: string
                          description: Defaults to HTTP. With HTTPS, any certificate is taken.
                          enum:
                            - HTTP
                            - HTTPS
                        httpHeaders:
                          type: array
                          description: Request headers. A name may repeat.
                          items:
                            type: object
                            description: One header.
                            properties:
                              name:
                                type: string
                                description: Its name.
                                pattern: ^[-A-Za-z0-9]+$
                              value:
                                type: string
                                description: Its value.
                            required:
                              - name
                      required:
                        - port
                    tcpSocket:
                      type: object
                      description: Passes if a TCP connection opens.
                      properties:
                        port:
                          description: A number, or the name of one of the container's ports.
                          x-kubernetes-int-or-string: true
                          maxLength: 15
                          x-kubernetes-validations:
                            - rule: "type(self) == int ? self >= 1 && self <= 65535 : self.matches('^[a-z0-9]+(-[a-z0-9]+)*$') && self.matches('[a-z]')"
                              message: must be a number from 1 to 65535 without quotes, or a port's name
                        host:
                          type: string
                          description: Where to connect instead of the pod's address. Needs the controller's --allow-host.
                      required:
                        - port
                    grpc:
                      type: object
                      description: Calls grpc.health.v1.Health/Check without TLS; SERVING passes.
                      properties:
                        port:
                          type: integer
                          format: int32
                          minimum: 1
                          description: The port's number.
                          maximum: 65535
                        service:
                          type: string
                          description: The service to ask about. Empty asks about the whole server.
                      required:
                        - port
                    initialDelaySeconds:
                      type: integer
                      format: int32
                      minimum: 0
                      description: How old the container must be for the first run.
                    periodSeconds:
                      type: integer
                      format: int32
                      minimum: 0
                      description: The time between runs. Defaults to 10.
                      maximum: 604800
                    timeoutSeconds:
                      type: integer
                      format: int32
                      minimum: 0
                      description: A run that takes longer fails. Defaults to 1.
                      maximum: 604800
                    successThreshold:
                      type: integer
                      format: int32
                      minimum: 0
                      description: How many runs in a row must pass. Defaults to 1.
                    failureThreshold:
                      type: integer
                      format: int32
                      minimum: 0
                      description: How many runs in a row must fail. Defaults to 3.
                    terminationGracePeriodSeconds:
                      type: integer
                      format: int64
                      minimum: 1
                      description: Replaces the pod's grace period when this probe has it evicted.
                  x-kubernetes-validations:
                    - rule: "[has(self.exec), has(self.httpGet), has(self.tcpSocket), has(self.grpc)].exists_one(given, given)"
                      message: needs exactly one of exec, httpGet, tcpSocket, grpc
                    - rule: "!has(self.successThreshold) || self.successThreshold <= 1"
                      message: successThreshold must be 1 for a liveness probe
                onLivenessFailure:
                  type: string
                  description: Report gives an Event for a failed liveness or startup probe. Evict also evicts the pod, and needs the controller's --allow-evict.
                  enum:
                    - Report
                    - Evict
                  default: Report
              required:
                - selector
              x-kubernetes-validations:
                - rule: has(self.startupProbe) || has(self.readinessProbe) || has(self.livenessProbe)
                  message: needs a startupProbe, a readinessProbe or a livenessProbe
            status:
              type: object
              description: What the controller has found.
              properties:
                observedGeneration:
                  type: integer
                  format: int64
                  minimum: 0
                  description: The generation of the spec that this describes.
                matched:
                  type: integer
                  format: int32
                  minimum: 0
                  description: Selected pods, less those that have finished or are being deleted.
                started:
                  type: integer
                  format: int32
                  minimum: 0
                  description: Matched pods whose container has passed its startup probe.
                ready:
                  type: integer
                  format: int32
                  minimum: 0
                  description: Matched pods whose container has started and passes its readiness probe.
                live:
                  type: integer
                  format: int32
                  minimum: 0
                  description: Matched pods whose container runs and has not failed its liveness probe.
                conditions:
                  type: array
                  description: The state by aspect.
                  items:
                    type: object
                    description: One aspect of the state.
                    properties:
                      type:
                        type: string
                        description: Accepted, Probing, Ready, Live or EvictionHeld.
                      status:
                        type: string
                        description: Whether it holds.
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                      reason:
                        type: string
                        description: Why, in a word.
                      message:
                        type: string
                        description: Why, in a sentence.
                      lastTransitionTime:
                        type: string
                        description: When the status last changed.
                        format: date-time
                      observedGeneration:
                        type: integer
                        format: int64
                        minimum: 0
                        description: The generation of the spec that this describes.
                    required:
                      - type
                      - status
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                lastFailure:
                  type: object
                  description: The latest run that failed.
                  properties:
                    pod:
                      type: string
                      description: The pod's name.
                    probe:
                      type: string
                      description: startup, readiness or liveness.
                    reason:
                      type: string
                      description: Why, in a word.
                    message:
                      type: string
                      description: Why, in a sentence.
                    time:
                      type: string
                      description: When it failed.
                      format: date-time
                answeredPorts:
                  type: array
                  description: Ports on which a prober has had an answer. On others, a connection timeout is an error.
                  items:
                    type: string
                eviction:
                  type: object
                  description: The eviction whose replacement has not passed yet. No other pod is evicted meanwhile.
                  properties:
                    pod:
                      type: string
                      description: The pod's name.
                    podUID:
                      type: string
                      description: The pod's UID.
                    ownerUID:
                      type: string
                      description: The UID of the pod's owner.
                    time:
                      type: string
                      description: When it was asked for, by the API server's clock.
                      format: date-time
          required:
            - spec
          x-kubernetes-validations:
            - rule: size(self.metadata.name) <= 63
              message: the name must have at most 63 characters, because it names a pod condition
