---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.18.0
  name: beacons.projectcalico.org
spec:
  group: projectcalico.org
  names:
    kind: Beacon
    listKind: BeaconList
    plural: beacons
    shortNames:
    - bcn
    singular: beacon
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.host
      name: Host
      type: string
    - jsonPath: .spec.protocol
      name: Protocol
      type: string
    name: v3
    schema:
      openAPIV3Schema:
        description: Beacon is an address that every node probes to check its connectivity.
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
            description: BeaconSpec says where to send probes, and how often.
            properties:
              host:
                description: Host is the DNS name or IPv4 address to probe.
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                type: string
              intervalSeconds:
                default: 30
                description: IntervalSeconds is the time between two probes.
                format: int32
                maximum: 3600
                minimum: 1
                type: integer
              protocol:
                default: ICMP
                description: Protocol is the protocol of the probes.
                enum:
                - ICMP
                - HTTP
                - HTTPS
                type: string
            required:
            - host
            type: object
        required:
        - metadata
        - spec
        type: object
    served: true
    storage: true
    subresources: {}
