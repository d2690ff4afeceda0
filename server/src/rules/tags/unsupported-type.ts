import { crdTargetsOf, whyUndescribed, type CrdTarget } from '../../generate/crd/targets.js';
import { markersIn, named } from '../../api/markers.js';
import type { Project } from '../../go/project.js';
import { placesOf } from '../../api/schema/index.js';
import type { Node } from '../../syntax/go/ast.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Rule } from '../rule.js';
import { forEachApiStruct, isExported } from './api-structs.js';

interface Refusal {
  readonly span: Node;
  readonly what: string;
  readonly remedy: string;
  readonly isFloat?: boolean;
}

const ANYTHING = { what: 'an interface', remedy: 'Use runtime.RawExtension or apiextensionsv1.JSON.' };

export const unsupportedType: Rule = {
  code: 'unsupported-type',
  summary: 'A field has a Go type for which controller-gen writes no schema.',
  check: forEachApiStruct(function* ({ file, fields }, { project }) {
    for (const field of fields.filter(isExported)) {
      const refusal = refusalOf(project, file, field.type);
      if (!refusal || named(markersIn(file).on(field, 'controllerGen'), 'kubebuilder:validation:Schemaless')[0])
        continue;
      const kinds = new Set(placesOf(project, file, field).map(({ kind }) => kind.declaration));
      const target = crdTargetsOf(project).find(
        (each) => each.versions.some(({ type }) => kinds.has(type.declaration)) && fails(each, refusal),
      );
      if (!target) continue;
      const message = `${field.name.name} holds ${refusal.what}, so controller-gen fails on the CRD of ${target.kind}. ${refusal.remedy}`;
      yield { file, span: refusal.span, severity: 'error', kind: target.kind, message };
    }
  }),
};

function refusalOf(project: Project, file: SourceFile, span: Node): Refusal | undefined {
  const isNamed = (node: Node, pattern: RegExp): boolean =>
    node.kind === 'name' && pattern.test(node.name) && node.qualifier === undefined && !project.resolve(file, node);
  if (span.kind === 'map' && isNamed(span.key, /^(u?int\d*|bool)$/))
    return { span: span.key, what: 'a map whose keys are no strings', remedy: 'Use strings, or a list.' };
  if ('element' in span) return refusalOf(project, file, span.element);
  if (span.kind === 'struct') return { span, what: 'a struct with no name', remedy: 'Declare a type for it.' };
  if (span.kind === 'interface' || isNamed(span, /^any$/)) return { span, ...ANYTHING };
  const remedy = 'Use resource.Quantity or a string, or run it with crd:allowDangerousTypes=true.';
  return isNamed(span, /^float(32|64)$/) ? { span, what: 'a float', remedy, isFloat: true } : undefined;
}

/** Only a Makefile shows that the generator is run on a Kind, and how. */
function fails(target: CrdTarget, { isFloat }: Refusal): boolean {
  const { invocation, committed, versions } = target;
  if (!invocation || whyUndescribed(target)) return false;
  const { allowFloats } = markersIn(versions[0].type.file).profile;
  return !isFloat || (invocation.refusesFloats && !allowFloats && !committed?.includes('type: number'));
}
