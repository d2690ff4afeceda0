import { invocationsOf } from '../../api/crd/invocations.js';
import { OBJECT_META } from '../../api/schema/index.js';
import { memoizeWeakly } from '../../base/memoize.js';
import { Types } from '../../go/types.js';
import { listing } from '../../workspace/listing.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import { fieldRule, innermostName, isWrittenByUsers } from './field-rule.js';

const OPTION = 'generateEmbeddedObjectMeta';

/** The types of Kubernetes that hold an ObjectMeta whose labels matter, and are often put into a spec. */
const HOLDERS =
  /^(?:ObjectMeta|Pod|PodTemplateSpec|PersistentVolumeClaim(?:Template)?|JobTemplateSpec|(?:Deployment|StatefulSet|DaemonSet|ReplicaSet|Job|CronJob)(?:Spec)?|Service|Ingress)$/;

const buildFiles = listing((file) => !file.isGo && !file.isYaml && file.includes(OPTION));
const METADATA_WITH_FIELDS = /\n( {12,})metadata:\r?\n(?:\1 .*\r?\n|\r?\n){0,12}?\1 {4}annotations:/;
const crdsWithMetadata = listing(
  (file) => file.isYaml && /crd/i.test(file.path) && file.mayMatch(METADATA_WITH_FIELDS),
);

/** The option may be passed where it is not seen, and the CRDs then show it. */
const keepsMetadata = memoizeWeakly(
  (snapshot: Snapshot) =>
    invocationsOf(snapshot).some(({ embeddedMetadata }) => embeddedMetadata) ||
    buildFiles(snapshot).length > 0 ||
    crdsWithMetadata(snapshot).length > 0,
);

export const prunedMetadata = fieldRule(
  'pruned-metadata',
  'The labels and annotations of a nested ObjectMeta are dropped, because its schema has no fields.',
  ({ type }) => HOLDERS.test(innermostName(type)),
  ({ project, file, field, name, schema, places }) => {
    let type = new Types(project, 'generator').resolve(file, field.type);
    while ('element' in type) type = type.element;
    const path = type.kind === 'unknown' || type.kind === 'named' ? `${type.importPath}.${type.name}` : '';
    if (path !== OBJECT_META && !path.startsWith('k8s.io/api/')) return undefined;
    if (
      schema.isSchemaless ||
      schema.get('x-kubernetes-preserve-unknown-fields') ||
      schema.get('x-kubernetes-embedded-resource')
    )
      return undefined;
    if (!isWrittenByUsers(places().filter((place) => place.path !== '.metadata')) || keepsMetadata(project.snapshot))
      return undefined;
    return {
      severity: 'warning',
      message: `controller-gen gives a nested ObjectMeta no fields, so the API server drops the name, labels and annotations in ${name}. Run it with crd:${OPTION}=true, or use a type of your own with those fields.`,
    };
  },
);
