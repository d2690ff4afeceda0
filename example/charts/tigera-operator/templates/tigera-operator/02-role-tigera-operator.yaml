apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: tigera-operator
  labels:
    app.kubernetes.io/instance: {{ .Release.Name }}
rules:
  # The operator may install any CRD, but change only those named below.
  - apiGroups:
      - apiextensions.k8s.io
    resources:
      - customresourcedefinitions
    verbs:
      - get
      - list
      - watch
      - create
  - apiGroups:
      - apiextensions.k8s.io
    resources:
      - customresourcedefinitions
    verbs:
      - update
    resourceNames:
      - beacons.crd.projectcalico.org
      - relaypolicies.crd.projectcalico.org
      - harbors.crd.projectcalico.org
  - apiGroups:
      - apiextensions.k8s.io
    resources:
      - customresourcedefinitions
    verbs:
      - update
    resourceNames:
      - beacons.projectcalico.org
      - relaypolicies.projectcalico.org
      - harbors.projectcalico.org
