import { indexOf } from '../../layers/index.js';
import type { Project } from '../../go/project.js';
import type { Suggestion } from '../assistance.js';

/** Kubernetes' own resources that controllers most often need, by group. */
const BUILT_IN = new Map(
  Object.entries({
    '': `configmaps endpoints events limitranges namespaces nodes nodes/status persistentvolumeclaims persistentvolumes
      pods pods/eviction pods/exec pods/log pods/status resourcequotas secrets serviceaccounts serviceaccounts/token
      services services/status`,
    'admissionregistration.k8s.io': `mutatingwebhookconfigurations validatingadmissionpolicies
      validatingadmissionpolicybindings validatingwebhookconfigurations`,
    'apiextensions.k8s.io': 'customresourcedefinitions',
    'apiregistration.k8s.io': 'apiservices',
    apps: 'controllerrevisions daemonsets deployments deployments/scale deployments/status replicasets statefulsets',
    'authentication.k8s.io': 'tokenreviews',
    'authorization.k8s.io': 'selfsubjectaccessreviews subjectaccessreviews',
    autoscaling: 'horizontalpodautoscalers',
    batch: 'cronjobs jobs jobs/status',
    'certificates.k8s.io': 'certificatesigningrequests certificatesigningrequests/approval',
    'coordination.k8s.io': 'leases',
    'discovery.k8s.io': 'endpointslices',
    'events.k8s.io': 'events',
    'networking.k8s.io': 'ingressclasses ingresses networkpolicies',
    policy: 'poddisruptionbudgets',
    'rbac.authorization.k8s.io': 'clusterrolebindings clusterroles rolebindings roles',
    'scheduling.k8s.io': 'priorityclasses',
    'storage.k8s.io': 'csidrivers csinodes storageclasses volumeattachments',
  }).map(([group, resources]) => [group, resources.split(/\s+/)]),
);

const CORE_GROUP: Suggestion = { label: '""', kind: 'value', detail: 'the core group', keywords: ['core'] };

export function apiGroups({ snapshot }: Project): Suggestion[] {
  const own = indexOf(snapshot).entries.flatMap(({ kind }) => kind.group || []);
  return [
    ...own.sort().map((label): Suggestion => ({ label, kind: 'value', detail: 'in this workspace' })),
    ...[...BUILT_IN.keys()].map((group): Suggestion =>
      group ? { label: group, kind: 'value', detail: 'Kubernetes' } : CORE_GROUP,
    ),
  ];
}

/** With no group given, those of every group. */
export function resourcesIn({ snapshot }: Project, groups: readonly string[]): Suggestion[] {
  const isWanted = (group: string): boolean =>
    groups.length === 0 || groups.some((each) => each === '*' || (each === 'core' ? '' : each) === group);
  const own = indexOf(snapshot)
    .entries.filter(({ kind }) => isWanted(kind.group))
    .flatMap(({ kind, plural }) =>
      [plural, ...(kind.type.status ? [`${plural}/status`] : []), `${plural}/finalizers`].map((label): Suggestion => ({
        label,
        kind: 'value',
        detail: `${kind.name}, ${kind.group}`,
      })),
    );
  const builtIn = [...BUILT_IN]
    .filter(([group]) => isWanted(group))
    .flatMap(([group, resources]) =>
      resources.map((label): Suggestion => ({ label, kind: 'value', detail: group || 'core' })),
    );
  const isSubresource = ({ label }: Suggestion): number => Number(label.includes('/'));
  return [...own, ...builtIn].sort((a, b) => isSubresource(a) - isSubresource(b));
}
