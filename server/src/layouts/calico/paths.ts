/** Directories that several layers share, below the top of a Calico checkout. */
export const LIBRARY = 'libcalico-go/lib';
export const LIBRARY_APIS = `${LIBRARY}/apis`;
export const BACKEND = `${LIBRARY}/backend/k8s`;
export const CLIENT = `${LIBRARY}/clientv3`;
export const MODEL = `${LIBRARY}/backend/model`;
export const SYNCERS = `${LIBRARY}/backend/syncersv1`;
export const REGISTRIES = 'apiserver/pkg/registry/projectcalico';
export const STORAGE = 'apiserver/pkg/storage/calico';
export const PATCHES = 'api/patches';
export const CONTROLLERS = 'kube-controllers';
