// Every place in a Calico checkout that is read. The API packages are found in detect.ts, and the rest from there.
import { posix } from 'node:path';
import type { LayerPath } from '../../layers/layer-path.js';

const GO_PACKAGE = /^.*(?=\/[^/]+\.go$)/;
const ABOVE_GO_PACKAGE = /^.*(?=\/[^/]+\/[^/]+\.go$)/;
const GENERATED_PACKAGE = /^.*\/projectcalico\/v3(?=\/[^/]+\.go$)/;
/** Examples and generated manifests have copies of a chart's roles. */
const CHART_TEMPLATE = /^.*\/templates\/.*\.ya?ml$/;

function path(name: string, usual: string, needle: string, more: Partial<LayerPath> = {}): LayerPath {
  return { name, usual, needle, file: GO_PACKAGE, ...more };
}

/** A file with the ClusterRole of one component. The manifests that install all of Calico have several. */
function role(name: string, usual: string, roleName: string, otherRole: string): LayerPath {
  const named = (each: string): string => String.raw`[^]*^  name: ["']?${each}["']?\s*$`;
  const text = new RegExp(`(?<![^])(?!${named(otherRole)})(?=[^]*^kind: ClusterRole\\s*$)${named(roleName)}`, 'm');
  const sameName = new RegExp(`^(.*/)?${posix.basename(usual)}$`);
  return path(name, usual, roleName, { text, file: CHART_TEMPLATE.test(usual) ? CHART_TEMPLATE : sameName });
}

/** A path that starts so is in the API module, wherever that is. */
export const API_MODULE = 'api/';
/** The API module is also published alone, with no `api/` above it. */
export const API_PACKAGE = /^(?:(.*?)\/)??(api\/)?pkg\/apis\/projectcalico\/v3$/;
export const LIBRARY_APIS = 'libcalico-go/lib/apis';
/** The component that runs under the role of calico-node. */
export const NODE = 'node';

export const CLIENTSET = path('clientset', 'api/pkg/client/clientset_generated', 'type ProjectcalicoV3Interface ');
export const INFORMERS = path('informers', 'api/pkg/client/informers_generated', 'Informer interface', {
  file: GENERATED_PACKAGE,
});
export const LISTERS = path('listers', 'api/pkg/client/listers_generated', 'Lister interface', {
  file: GENERATED_PACKAGE,
});
export const APPLY_CONFIGURATIONS = path(
  'apply-configurations',
  'api/pkg/client/applyconfiguration_generated',
  'ApplyConfiguration struct',
  { file: GENERATED_PACKAGE },
);
export const OPENAPI = path('openapi', 'api/pkg/openapi', 'func schema_', {
  text: /^func schema_\w*projectcalico_v3_/m,
});
export const PATCHES = path('patches', 'api/patches', 'informers_generated', { file: /^.*(?=\/[^/]+\.patch$)/ });
export const ADMISSION = path('admission', 'api/admission', 'AdmissionPolicy', {
  file: /^.*admission[^/]*(?=\/[^/]+\.ya?ml$)/,
});
export const V3_CRDS = path('crd-v3', 'api/config/crd', 'CustomResourceDefinition', {
  file: /^.*(?=\/projectcalico\.org_\w+\.yaml$)/,
});
export const V1_CRDS = path('crd-v1', 'libcalico-go/config/crd', 'CustomResourceDefinition', {
  file: /^.*(?=\/crd\.projectcalico\.org_\w+\.yaml$)/,
});

/** Older releases build this scheme inside the backend, where it is found by its content. */
export const V1_SCHEME = path('crd-v1-scheme', LIBRARY_APIS, 'AddKnownTypes(', {
  text: /\/v3"[^]*"crd\.projectcalico\.org"/,
});
export const MODEL = path('backend-model', 'libcalico-go/lib/backend/model', 'type ResourceKey struct');
export const BACKEND = path('backend', 'libcalico-go/lib/backend/k8s', 'resources.K8sResourceClient', {
  text: /\bmodel\.ResourceKey\b/,
});
export const RESOURCE_CLIENTS = path('resource-clients', 'resources', 'k8sResourceType:', {
  parent: BACKEND,
  text: /\.Kind[A-Z]/,
});
export const NAMESPACE = path('namespace-helper', 'libcalico-go/lib/namespace', 'func IsNamespaced(');
export const VALIDATOR = path('validator', 'libcalico-go/lib/validator/v3', 'registerStructValidator(', {
  file: /^.*(?<!\/v1)(?=\/[^/]+\.go$)/,
});
export const CLIENT = path('clientv3', 'libcalico-go/lib/clientv3', '.resources.Create(');
export const SYNCERS = path('syncers', 'libcalico-go/lib/backend/syncersv1', 'watchersyncer.ResourceType', {
  text: /\/updateprocessors"/,
  file: ABOVE_GO_PACKAGE,
});

export const REGISTRIES = path('apiserver-registries', 'apiserver/pkg/registry/projectcalico', 'func EmptyObject(', {
  file: ABOVE_GO_PACKAGE,
});
export const REST_PROVIDER = path('apiserver-rest', 'rest', '.GetRESTOptions(', {
  parent: REGISTRIES,
  text: /\.NewREST\(/,
});
export const STORAGE = path('apiserver-storage', 'apiserver/pkg/storage/calico', 'libCalicoType:');
export const STORAGE_SWITCH = path('apiserver-storage-switch', '', 'case "projectcalico.org/', {
  parent: STORAGE,
  text: /\bNew\w+Storage\(/,
});
export const CONVERTER = path('apiserver-converter', '', '.convertToAAPI(', {
  parent: STORAGE,
  text: /\bcase \*[^]*Converter\{\}/,
});

/** Typha's configuration has the same form. */
export const FELIX_CONFIG = path('felix-config', 'felix/config', '`config:"', {
  text: /^type Config struct/m,
  file: /^(?!.*\btypha\/).*(?=\/[^/]+\.go$)/,
});
export const CALICOCTL = path('calicoctl', 'calicoctl/calicoctl/resourcemgr', '{{.ObjectMeta.Name}}', {
  text: /\.New\w+\(\),\s*[\w.]+List\(\),/,
});
export const EXPORT = path('calicoctl-migrate', 'calicoctl/calicoctl/commands/datastore/migrate', 'allV3Resources');
export const CONTROLLERS = path('kube-controllers', 'kube-controllers', 'watchersyncer.ResourceType', {
  file: /^.*(?=\/pkg\/controllers\/.*\.go$)/,
});
export const MIGRATION = path('crd-migration', 'pkg/controllers/migration', 'migrators.New[', { parent: CONTROLLERS });

export const NODE_ROLE = role(
  'rbac-node',
  'charts/calico/templates/calico-node-rbac.yaml',
  'calico-node',
  'calico-kube-controllers',
);
export const CONTROLLERS_ROLE = role(
  'rbac-kube-controllers',
  'charts/calico/templates/calico-kube-controllers-rbac.yaml',
  'calico-kube-controllers',
  'calico-node',
);
export const API_SERVER_ROLE = role('rbac-apiserver', 'manifests/apiserver.yaml', 'calico-crds', 'calico-node');
export const CALICOCTL_ROLE = role('rbac-calicoctl', 'manifests/calicoctl.yaml', 'calicoctl', 'calico-node');
export const OPERATOR_ROLE = path(
  'rbac-operator',
  'charts/tigera-operator/templates/tigera-operator/02-role-tigera-operator.yaml',
  '.crd.projectcalico.org',
  { text: /\bresourceNames:/, file: CHART_TEMPLATE },
);

export const paths: readonly LayerPath[] = [
  ...[CLIENTSET, INFORMERS, LISTERS, APPLY_CONFIGURATIONS, OPENAPI, PATCHES, ADMISSION, V3_CRDS, V1_CRDS],
  ...[V1_SCHEME, MODEL, BACKEND, RESOURCE_CLIENTS, NAMESPACE, VALIDATOR, CLIENT, SYNCERS],
  ...[REGISTRIES, REST_PROVIDER, STORAGE, STORAGE_SWITCH, CONVERTER],
  ...[FELIX_CONFIG, CALICOCTL, EXPORT, CONTROLLERS, MIGRATION],
  ...[NODE_ROLE, CONTROLLERS_ROLE, API_SERVER_ROLE, CALICOCTL_ROLE, OPERATOR_ROLE],
];
