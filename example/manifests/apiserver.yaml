apiVersion: v1
kind: ServiceAccount
metadata:
  name: calico-apiserver
  namespace: kube-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: calico-crds
rules:
  # The API server keeps what it serves in these CRDs.
  - apiGroups:
      - crd.projectcalico.org
    resources:
      - beacons
      - relaypolicies
      - harbors
      - harbors/status
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: calico-crds
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: calico-crds
subjects:
  - kind: ServiceAccount
    name: calico-apiserver
    namespace: kube-system
