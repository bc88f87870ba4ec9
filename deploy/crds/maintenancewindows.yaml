# Written from packages/kinds by "npm run generate".
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: maintenancewindows.picket.dev
  annotations:
    picket.dev/crd-revision: "1"
spec:
  group: picket.dev
  scope: Namespaced
  names:
    kind: MaintenanceWindow
    plural: maintenancewindows
    singular: maintenancewindow
    categories:
      - picket
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Start
          type: string
          jsonPath: .status.start
        - name: End
          type: string
          jsonPath: .status.end
        - name: Status
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].reason
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
        - name: Message
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].message
          priority: 1
      schema:
        openAPIV3Schema:
          type: object
          description: A time in which targets are still probed, but cause no notification, Event or downtime.
          required:
            - spec
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              x-kubernetes-validations:
                - rule: has(self.start) == has(self.end) && has(self.schedule) == has(self.duration)
                  message: needs either start and end, or schedule and duration
                - rule: has(self.start) != has(self.schedule)
                  message: needs either start and end, or schedule and duration
                - rule: has(self.schedule) || !has(self.timeZone)
                  message: timeZone goes with a schedule; give start and end an offset, such as +01:00
                - rule: "!has(self.start) || !has(self.end) || self.end > self.start"
                  message: end must be later than start
              type: object
              properties:
                start:
                  description: When a single window begins.
                  type: string
                  format: date-time
                  pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
                end:
                  description: When it ends.
                  type: string
                  format: date-time
                  pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
                schedule:
                  description: When a recurring window begins, written as for a CronJob.
                  type: string
                  pattern: ^(@(hourly|daily|weekly|monthly|yearly)|[^ :]+( +[^ :]+){4})$
                duration:
                  description: How long it lasts each time.
                  type: string
                  pattern: ^([0-9]+[wdhms])+$
                timeZone:
                  description: The schedule's time zone; UTC by default.
                  type: string
                selector:
                  description: Narrows the targets that it covers.
                  type: object
                  properties:
                    matchLabels:
                      description: Labels that a target or its Probe must have.
                      type: object
                      additionalProperties:
                        type: string
                    matchExpressions:
                      description: Tests that a target or its Probe's labels must pass.
                      type: array
                      items:
                        description: A test of one label.
                        x-kubernetes-validations:
                          - rule: (self.operator in ['In', 'NotIn']) == (has(self.values) && size(self.values) > 0)
                            message: In and NotIn need values; Exists and DoesNotExist take none
                        type: object
                        required:
                          - key
                          - operator
                        properties:
                          key:
                            type: string
                            minLength: 1
                            description: The label.
                          operator:
                            type: string
                            enum:
                              - In
                              - NotIn
                              - Exists
                              - DoesNotExist
                            description: The test.
                          values:
                            description: The values for In and NotIn.
                            type: array
                            items:
                              type: string
                probes:
                  description: Narrows them to those of the Probes with these names.
                  minItems: 1
                  maxItems: 1000
                  type: array
                  items:
                    type: string
                    minLength: 1
                targets:
                  description: Narrows them to these, written as picket status shows them.
                  minItems: 1
                  maxItems: 1000
                  type: array
                  items:
                    type: string
                    minLength: 1
                reason:
                  description: Why, for people to read.
                  type: string
                  maxLength: 1000
            status:
              type: object
              properties:
                observedGeneration:
                  type: integer
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                  description: The generation of the spec that this describes.
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                  items:
                    type: object
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                    properties:
                      type:
                        type: string
                      status:
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                      reason:
                        type: string
                      message:
                        type: string
                      lastTransitionTime:
                        type: string
                      observedGeneration:
                        type: integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                start:
                  type: string
                  description: When the present or next window begins.
                end:
                  type: string
                  description: When it ends.
