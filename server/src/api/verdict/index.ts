// Judges a CustomResourceDefinition as the API server does when it is created.
import { recordAt, type JsonRecord } from '../../base/json.js';
import { conversionRefusals } from './conversion.js';
import { metadataRefusals, nameRefusals } from './names.js';
import { below, recordsIn, refusal, type Refusal } from './refusal.js';
import { rootRefusals } from './structure.js';
import { choiceRefusals, versionRefusals } from './versions.js';

const SCOPES = ['Namespaced', 'Cluster'];

/** All that holds for apiextensions.k8s.io/v1beta1 too, and for a template, which may add or remove any other part. */
export function identityRefusals(crd: JsonRecord): Refusal[] {
  const scope = recordAt(crd, 'spec')?.['scope'] || undefined;
  return [...nameRefusals(crd), ...below(['spec'], choiceRefusals('scope', 'scope', scope, SCOPES))];
}

export function refusalsOf(crd: JsonRecord): Refusal[] {
  return [
    ...identityRefusals(crd),
    ...metadataRefusals(crd),
    ...below(['spec'], specRefusals(recordAt(crd, 'spec') ?? {})),
  ];
}

function* specRefusals(spec: JsonRecord): Generator<Refusal> {
  if (!spec['scope']) yield refusal(['scope'], 'There is no scope', 'Add scope: Namespaced or scope: Cluster.');
  if (spec['preserveUnknownFields'] === true) {
    const remedy = 'Set x-kubernetes-preserve-unknown-fields in the schema instead.';
    yield refusal(['preserveUnknownFields'], 'preserveUnknownFields is true', remedy);
  }
  const conversion = recordAt(spec, 'conversion');
  if (conversion) yield* below(['conversion'], conversionRefusals(conversion));
  yield* below(['versions'], versionRefusals(spec['versions']));
  for (const [index, version] of recordsIn(spec['versions'])) {
    const root = recordAt(version, 'schema', 'openAPIV3Schema');
    const hasStatus = !!recordAt(version, 'subresources', 'status');
    if (root) yield* below(['versions', index, 'schema', 'openAPIV3Schema'], rootRefusals(root, hasStatus));
  }
}
