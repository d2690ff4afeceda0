// The API groups that Kubernetes itself serves, or once served, with the resources of all their versions.
import { clientPlural } from './plurals.js';

const KINDS: Record<string, string> = {
  '': `Binding ComponentStatus ConfigMap Endpoints Event LimitRange Namespace Node PersistentVolume PersistentVolumeClaim
    Pod PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount`,
  'admissionregistration.k8s.io': `MutatingAdmissionPolicy MutatingAdmissionPolicyBinding MutatingWebhookConfiguration
    ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration`,
  'apiextensions.k8s.io': 'CustomResourceDefinition',
  'apiregistration.k8s.io': 'APIService',
  apps: 'ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet',
  'authentication.k8s.io': 'SelfSubjectReview TokenReview',
  'authorization.k8s.io': 'LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview',
  autoscaling: 'HorizontalPodAutoscaler',
  batch: 'CronJob Job',
  'certificates.k8s.io': 'CertificateSigningRequest ClusterTrustBundle PodCertificateRequest',
  'coordination.k8s.io': 'Lease LeaseCandidate',
  'discovery.k8s.io': 'EndpointSlice',
  'events.k8s.io': 'Event',
  'flowcontrol.apiserver.k8s.io': 'FlowSchema PriorityLevelConfiguration',
  'internal.apiserver.k8s.io': 'StorageVersion',
  'lifecycle.k8s.io': 'Eviction EvictionRequest',
  'networking.k8s.io': 'ClusterCIDR Ingress IngressClass IPAddress NetworkPolicy ServiceCIDR',
  'node.k8s.io': 'RuntimeClass',
  policy: 'PodDisruptionBudget PodSecurityPolicy',
  'rbac.authorization.k8s.io': 'ClusterRole ClusterRoleBinding Role RoleBinding',
  'resource.k8s.io': `DeviceClass DeviceTaintRule PodSchedulingContext ResourceClaim ResourceClaimTemplate ResourceClass
    ResourcePoolStatusRequest ResourceSlice`,
  'scheduling.k8s.io': 'CompositePodGroup PodGroup PriorityClass Workload',
  'storage.k8s.io': 'CSIDriver CSINode CSIStorageCapacity StorageClass VolumeAttachment VolumeAttributesClass',
  'storagemigration.k8s.io': 'StorageVersionMigration',
  extensions: 'DaemonSet Deployment Ingress NetworkPolicy PodSecurityPolicy ReplicaSet',
};

/** Only an authorizer is asked about these. */
const VIRTUAL: Record<string, readonly string[]> = {
  '': ['users', 'groups'],
  'authentication.k8s.io': ['userextras', 'uids', 'users', 'groups', 'serviceaccounts', 'nodes'],
  'certificates.k8s.io': ['signers'],
};

/** No supported release serves it. */
export const RETIRED_GROUP = 'extensions';

export const SUBRESOURCES = `approval attach binding ephemeralcontainers eviction exec finalize finalizers log metrics
  portforward proxy resize scale stats status token`.split(/\s+/);

export interface ApiResource {
  readonly group: string;
  readonly plural: string;
  /** Absent for a name that no object has. */
  readonly kind?: string;
}

export const BUILT_IN_RESOURCES: readonly ApiResource[] = Object.entries(KINDS).flatMap(([group, kinds]) => [
  ...kinds
    .split(/\s+/)
    .map((kind) => ({ group, kind, plural: (kind === 'Endpoints' ? kind : clientPlural(kind)).toLowerCase() })),
  ...(VIRTUAL[group] ?? []).map((plural) => ({ group, plural })),
]);

export function isBuiltInGroup(group: string): boolean {
  return Object.hasOwn(KINDS, group);
}

const PACKAGE = /^k8s\.io\/(?:api|(?:apiextensions-apiserver|kube-aggregator)\/pkg\/apis)\/(\w+)\/v\w+$/;

/** The resource of a Go type of Kubernetes. A package is named after the first part of its group. */
export function builtInResourceOf(importPath: string, kind: string): ApiResource | undefined {
  const name = PACKAGE.exec(importPath)?.[1];
  return BUILT_IN_RESOURCES.find((each) => each.kind === kind && (each.group.split('.')[0] || 'core') === name);
}
