import { manifestFilesOf, manifestsIn } from '../../api/manifests.js';
import { resourceRulesIn, type ResourceRule } from '../../api/resource-rules.js';
import { markersIn, named } from '../../api/markers.js';
import { ruleOf } from '../../api/rbac-markers.js';
import { stringsIn } from '../../api/type-markers.js';
import { VERSION_NAME } from '../../api/kind-types.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Index } from '../../layers/index.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { IN_ROLE } from '../needs.js';
import { inWords, type Check, type Finding, type Needs, type Rule } from '../rule.js';
import { allOf, inYaml } from '../units.js';
import { kindsOf, pluralsOf } from './grants.js';
import { hasPluralMismatch } from './reported-plurals.js';
import { misnomersIn } from './resource-names.js';
import {
  literalRulesIn,
  markerRulesIn,
  needsOfWebhooksIn,
  rbacMarkerFiles,
  rbacMarkerRulesOf,
  ruleLiteralFiles,
  webhookMarkerFiles,
} from './rules-in-go.js';

const IN_VAIN = { role: 'this grants nothing', webhook: 'the webhook is never called for it' };

interface Source {
  readonly file: SourceFile;
  readonly rules: readonly ResourceRule[];
  readonly of: keyof typeof IN_VAIN;
  readonly peers?: () => readonly ResourceRule[];
  readonly needs?: Needs;
}

function findingsOf(index: Index, { file, rules, of, peers = () => rules, needs }: Source): Finding[] {
  return rules
    .flatMap((rule) => misnomersIn(index, rule, of === 'role' ? peers : () => []))
    .filter(({ span }) => !hasPluralMismatch(index, { file, span }))
    .map(({ span, problem, remedy, isCovered }) => ({
      file,
      span,
      needs,
      severity: isCovered ? 'info' : 'warning',
      message: `${problem}, so ${IN_VAIN[of]}. ${isCovered ? 'Another rule has the right name, so remove this one.' : remedy}`,
    }));
}

/** The rules of the objects whose kind matches. */
function yamlRules(kinds: RegExp): (file: SourceFile) => ResourceRule[] {
  return memoizeWeakly((file: SourceFile) =>
    file.includes('apiGroups')
      ? manifestsIn(file, (text) => text.includes('apiGroups'))
          .filter(({ kind, apiVersion }) => kinds.test(kind) && apiVersion.includes('.k8s.io/'))
          .flatMap(({ node }) => resourceRulesIn(node))
      : [],
  );
}

export const roleRulesIn = yamlRules(/^(?:Cluster)?Role$/);
const webhookRulesIn = yamlRules(/^(?:Mutating|Validating)(?:WebhookConfiguration|AdmissionPolicy)$/);

export function misnamedInYamlRoles(index: Index): Finding[] {
  return manifestFilesOf(index.project.snapshot).flatMap((file) =>
    findingsOf(index, { file, rules: roleRulesIn(file), of: 'role' }),
  );
}

export const misnamedInGoRoles: Check = allOf(
  rbacMarkerFiles.forEach((file, index) =>
    findingsOf(index, {
      file,
      rules: markerRulesIn(file, 'kubebuilder:rbac'),
      of: 'role',
      peers: () => rbacMarkerRulesOf(index.project),
      needs: IN_ROLE,
    }),
  ),
  ruleLiteralFiles.forEach((file, index) =>
    findingsOf(index, { file, rules: literalRulesIn(index.project, file, 'Verbs'), of: 'role' }),
  ),
);

export const webhookUnknownResource: Rule = {
  code: 'webhook-unknown-resource',
  summary: 'A webhook names a group, version or resource that does not exist.',
  check: allOf(
    inYaml((index) =>
      manifestFilesOf(index.project.snapshot).flatMap((file) =>
        findingsOf(index, { file, rules: webhookRulesIn(file), of: 'webhook' }),
      ),
    ),
    webhookMarkerFiles.forEach((file, index) => [
      ...findingsOf(index, {
        file,
        rules: markerRulesIn(file, 'kubebuilder:webhook'),
        of: 'webhook',
        needs: needsOfWebhooksIn(index.project, file),
      }),
      ...unknownVersionsIn(index, file),
    ]),
    ruleLiteralFiles.forEach((file, index) =>
      findingsOf(index, { file, rules: literalRulesIn(index.project, file, 'APIVersions'), of: 'webhook' }),
    ),
  ),
};

/** A version that was dropped does no harm beside one that exists. */
function* unknownVersionsIn(index: Index, file: SourceFile): Iterable<Finding> {
  for (const marker of named(markersIn(file).all, 'kubebuilder:webhook')) {
    const rule = ruleOf(marker);
    const kinds = kindsOf(index, rule).filter((each) =>
      rule.resources.some(({ value }) => pluralsOf(each).includes(value)),
    );
    const known = [...new Set(kinds.map(({ kind }) => kind.version).filter((each) => VERSION_NAME.test(each)))];
    const written = stringsIn(marker, 'versions');
    const exists = (version: string): boolean =>
      version === '*' || (known.length > 0 ? known.includes(version) : /^v\d\w*$/.test(version));
    if (!written[0] || marker.errors.length > 0 || written.some(({ value }) => exists(value))) continue;
    yield {
      file,
      span: written[0],
      needs: needsOfWebhooksIn(index.project, file),
      severity: 'warning',
      message: `The resource has no version "${written[0].value}", so ${IN_VAIN.webhook}. Write ${known.length > 0 ? inWords(known, 'or') : 'the version alone, as in v1'}.`,
    };
  }
}
