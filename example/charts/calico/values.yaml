datastore: kubernetes
useV3CRDs: false
