apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: calico-kube-controllers
rules:
  - apiGroups: [""]
    resources:
      - nodes
{{- if eq .Values.datastore "kubernetes" }}
      - pods
{{- end }}
    verbs:
      - get
      - list
      - watch
{{- if eq .Values.datastore "kubernetes" }}
  # What the controllers' syncer lists.
  - apiGroups: ["projectcalico.org", "crd.projectcalico.org"]
    resources:
      - harbors
    verbs:
      - get
      - list
      - watch
  # What the controllers report.
  - apiGroups: ["projectcalico.org", "crd.projectcalico.org"]
    resources:
      - harbors/status
    verbs:
      - update
{{- if .Values.useV3CRDs }}
  # Migration reads one group and writes the other.
  - apiGroups: ["crd.projectcalico.org"]
    resources:
      - beacons
      - relaypolicies
      - harbors
    verbs:
      - list
  - apiGroups: ["projectcalico.org"]
    resources:
      - beacons
      - relaypolicies
      - harbors
    verbs:
      - create
{{- end }}
{{- end }}
