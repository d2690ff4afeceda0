---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.18.0
  name: relaypolicies.projectcalico.org
spec:
  group: projectcalico.org
  names:
    kind: RelayPolicy
    listKind: RelayPolicyList
    plural: relaypolicies
    singular: relaypolicy
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.action
      name: Action
      type: string
    name: v3
    schema:
      openAPIV3Schema:
        description: RelayPolicy decides what happens to traffic that leaves the pods
          of its namespace.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: RelayPolicySpec selects traffic and gives the action to take
              on it.
            properties:
              action:
                description: Action is what to do with the selected traffic.
                enum:
                - Forward
                - Bypass
                - Drop
                type: string
              ports:
                description: Ports limits the policy to these destination ports.
                items:
                  format: int32
                  maximum: 65535
                  minimum: 1
                  type: integer
                maxItems: 64
                type: array
                x-kubernetes-list-type: set
              selector:
                description: Selector picks the pods by label. An empty selector picks
                  them all.
                maxLength: 1024
                type: string
              via:
                description: Via names the gateway pool that forwarded traffic goes
                  through.
                maxLength: 253
                minLength: 1
                type: string
            required:
            - action
            type: object
            x-kubernetes-validations:
            - message: via is required when action is Forward
              rule: self.action != 'Forward' || has(self.via)
        required:
        - metadata
        - spec
        type: object
    selectableFields:
    - jsonPath: .spec.action
    served: true
    storage: true
    subresources: {}
