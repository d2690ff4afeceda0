import { fieldsOf } from '../../api/kind-types.js';
import type { FileMarkers, Marker } from '../../api/markers.js';
import { jsonTagOf, placesOf, schemasOf, type Keyword, type Schema, type Setting } from '../../api/schema/index.js';
import { settingsOn, type MarkerSetting } from '../../api/schema/keywords.js';
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import type { GoPackage } from '../../go/package.js';
import type { Project } from '../../go/project.js';
import type { Field, TypeDeclaration } from '../../syntax/go/ast.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { forEachMarkedFile } from '../markers/marker-rule.js';
import { trailingTextOf } from '../markers/trailing-comment.js';
import type { Finding, Rule } from '../rule.js';
import { typeMismatchesOf, type TypeMismatch } from '../../api/schema/type-mismatch.js';
import { scopesOf, type Scope } from '../../api/schema/scope.js';

/** It is in the scope's file unless it has another. */
export type ScopeFinding = Omit<Finding, 'file'> & { readonly file?: SourceFile };

interface Declaration {
  readonly node: TypeDeclaration | Field;
  /** Whether only controller-gen can be meant to read one of its markers. */
  readonly isKubebuilder: boolean;
}

/** Those that have something to check, and no marker that the syntax rules report. */
const declarationsIn = memoizeWeakly((markers: FileMarkers): Declaration[] =>
  markers.file.go.types
    .flatMap((type) => [type, ...fieldsOf(type).filter(jsonTagOf)])
    .flatMap((node) => {
      const written = markers.on(node, 'controllerGen');
      const settings = written.length > 0 ? settingsOn(markers.file, node) : [];
      const hasLimits = 'embedded' in node && node.tag?.value.includes('=');
      if ((settings.length === 0 && written.length < 2 && !hasLimits) || written.some(isMiswritten)) return [];
      return {
        node,
        isKubebuilder: written.some(({ name }) => name.startsWith('kubebuilder:')),
      };
    }),
);

function isMiswritten(marker: Marker): boolean {
  const hasStrayPunctuation = /(?:Enum|default):?=/.test(marker.text) && /[=;]'|;;/.test(marker.text);
  return marker.errors.length > 0 || hasStrayPunctuation || !!trailingTextOf(marker);
}

/** Built-in and aggregated APIs use +listType and +default too, but no CRD is made of them. */
const isOnlyForGengo = memoizeWeakly(({ files }: GoPackage): boolean => {
  const has = (needle: string): boolean => files.some((file) => file.includes(needle));
  return (
    has('+k8s:') && !['object', 'resource', 'subresource', 'printcolumn'].some((name) => has(`+kubebuilder:${name}`))
  );
});

/** Each scope, with those of its markers that do not suit its Go type. */
const scopesIn = memoizeWeakly((project: Project) =>
  memoize((markers: FileMarkers): { scope: Scope; mismatches: TypeMismatch[] }[] =>
    declarationsIn(markers)
      .filter((each) => each.isKubebuilder || markers.profile.known || !isOnlyForGengo(project.packageOf(markers.file)))
      .flatMap(({ node }) => scopesOf(project, markers.file, node, schemaOf(project, markers.file, node)))
      .map((scope) => ({ scope, mismatches: typeMismatchesOf(scope) })),
  ),
);

function schemaOf(project: Project, file: SourceFile, node: TypeDeclaration | Field): Schema {
  const schemas = schemasOf(project);
  return 'embedded' in node ? schemas.ofField({ file, field: node }) : schemas.ofType({ file, declaration: node });
}

/** A rule on the scopes whose markers all suit their Go types. Until they do, anything more would be noise. */
export function schemaRule(code: string, summary: string, check: (scope: Scope) => ScopeFinding | undefined): Rule {
  return {
    code,
    summary,
    check: forEachMarkedFile((markers, { project }) =>
      scopesIn(project)(markers).flatMap(({ scope, mismatches }) =>
        mismatches.length > 0 ? [] : completed(scope, check(scope)),
      ),
    ),
  };
}

export function mismatchRule(
  code: string,
  summary: string,
  check: (scope: Scope, mismatch: TypeMismatch) => ScopeFinding | undefined,
): Rule {
  return {
    code,
    summary,
    check: forEachMarkedFile((markers, { project }) =>
      scopesIn(project)(markers).flatMap(({ scope, mismatches }) =>
        mismatches.flatMap((each) => completed(scope, check(scope, each))),
      ),
    ),
  };
}

/** Nothing fails over a type that no Kind uses, though it will once one does. */
function completed({ project, file, node }: Scope, finding: ScopeFinding | undefined): Finding[] {
  if (!finding) return [];
  const kinds = new Set(placesOf(project, file, node).map(({ kind }) => kind.name));
  const severity = finding.severity === 'error' && kinds.size === 0 ? 'warning' : finding.severity;
  const span = { start: finding.span.start, end: finding.span.end };
  return [{ file, ...finding, span, severity, kind: kinds.size === 1 ? [...kinds][0] : undefined }];
}

/** The setting that one of the scope's own markers gives to a keyword. */
export function stated<K extends Keyword>(scope: Scope, keyword: K): (MarkerSetting & Setting<K>) | undefined {
  return scope.settings.findLast((setting): setting is MarkerSetting & Setting<K> => setting.keyword === keyword);
}
