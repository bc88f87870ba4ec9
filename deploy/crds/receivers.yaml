# Written from packages/kinds by "npm run generate".
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: receivers.picket.dev
  annotations:
    picket.dev/crd-revision: "2"
spec:
  group: picket.dev
  scope: Namespaced
  names:
    kind: Receiver
    plural: receivers
    singular: receiver
    categories:
      - picket
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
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
          description: Gets a notification for each incident in its namespace, or for everything if it is in Picket's.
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
              description: Where notifications go.
              x-kubernetes-validations:
                - rule: "[has(self.webhook), has(self.slack), has(self.pagerduty), has(self.alertmanager)].exists_one(given, given)"
                  message: needs exactly one of webhook, slack, pagerduty, alertmanager
              type: object
              properties:
                webhook:
                  description: Posts what Alertmanager's webhooks post.
                  x-kubernetes-validations:
                    - rule: "[has(self.url), has(self.urlSecret)].exists_one(given, given)"
                      message: needs exactly one of url, urlSecret
                  type: object
                  properties:
                    url:
                      type: string
                      maxLength: 2048
                      pattern: ^https?:\/\/[^ ]+$
                      description: Where to post. A user and password in it are sent as a login.
                    urlSecret:
                      description: Holds the URL.
                      type: object
                      required:
                        - name
                        - key
                      properties:
                        name:
                          type: string
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          description: A Secret of this namespace with the label picket.dev/usable=true.
                        key:
                          type: string
                          maxLength: 253
                          pattern: ^[-._a-zA-Z0-9]+$
                          description: The key in it.
                    bearerTokenSecret:
                      description: Holds a bearer token to send.
                      type: object
                      required:
                        - name
                        - key
                      properties:
                        name:
                          type: string
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          description: A Secret of this namespace with the label picket.dev/usable=true.
                        key:
                          type: string
                          maxLength: 253
                          pattern: ^[-._a-zA-Z0-9]+$
                          description: The key in it.
                    ca:
                      description: The authorities to trust instead of the system's, in PEM.
                      type: string
                      maxLength: 65536
                slack:
                  description: Posts to an incoming webhook of Slack.
                  x-kubernetes-validations:
                    - rule: "[has(self.url), has(self.urlSecret)].exists_one(given, given)"
                      message: needs exactly one of url, urlSecret
                  type: object
                  properties:
                    url:
                      type: string
                      maxLength: 2048
                      pattern: ^https?:\/\/[^ ]+$
                      description: The incoming webhook's URL.
                    urlSecret:
                      description: Holds the URL.
                      type: object
                      required:
                        - name
                        - key
                      properties:
                        name:
                          type: string
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          description: A Secret of this namespace with the label picket.dev/usable=true.
                        key:
                          type: string
                          maxLength: 253
                          pattern: ^[-._a-zA-Z0-9]+$
                          description: The key in it.
                pagerduty:
                  description: Sends events to PagerDuty's Events API v2.
                  x-kubernetes-validations:
                    - rule: "[has(self.routingKey), has(self.routingKeySecret)].exists_one(given, given)"
                      message: needs exactly one of routingKey, routingKeySecret
                  type: object
                  properties:
                    routingKey:
                      description: The integration key.
                      type: string
                      minLength: 1
                      maxLength: 255
                    routingKeySecret:
                      description: Holds the integration key.
                      type: object
                      required:
                        - name
                        - key
                      properties:
                        name:
                          type: string
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          description: A Secret of this namespace with the label picket.dev/usable=true.
                        key:
                          type: string
                          maxLength: 253
                          pattern: ^[-._a-zA-Z0-9]+$
                          description: The key in it.
                    url:
                      type: string
                      maxLength: 2048
                      pattern: ^https?:\/\/[^ ]+$
                      description: The Events API, if it is not that of the US region.
                alertmanager:
                  description: Sends alerts to Alertmanager, which routes them.
                  x-kubernetes-validations:
                    - rule: "[has(self.url), has(self.urls)].exists_one(given, given)"
                      message: needs exactly one of url, urls
                  type: object
                  properties:
                    url:
                      type: string
                      maxLength: 2048
                      pattern: ^https?:\/\/[^ ]+$
                      description: The Alertmanager, such as http://alertmanager.monitoring:9093.
                    urls:
                      description: Every replica, if there are several.
                      minItems: 1
                      maxItems: 9
                      type: array
                      items:
                        type: string
                        maxLength: 2048
                        pattern: ^https?:\/\/[^ ]+$
                        description: A replica.
                    bearerTokenSecret:
                      description: Holds a bearer token to send.
                      type: object
                      required:
                        - name
                        - key
                      properties:
                        name:
                          type: string
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          description: A Secret of this namespace with the label picket.dev/usable=true.
                        key:
                          type: string
                          maxLength: 253
                          pattern: ^[-._a-zA-Z0-9]+$
                          description: The key in it.
                    ca:
                      description: The authorities to trust instead of the system's, in PEM.
                      type: string
                      maxLength: 65536
                selector:
                  description: Narrows what it hears of. The labels alertname and severity can be used too.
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
