apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: calico-node
rules:
  - apiGroups: [""]
    resources:
      - nodes
{{- if eq .Values.datastore "kubernetes" }}
      - namespaces
      - pods
{{- end }}
    verbs:
      - get
      - list
      - watch
{{- if eq .Values.datastore "kubernetes" }}
  # What the Felix syncer lists.
  - apiGroups: ["projectcalico.org", "crd.projectcalico.org"]
    resources:
      - beacons
      - relaypolicies
    verbs:
      - get
      - list
      - watch
{{- end }}
