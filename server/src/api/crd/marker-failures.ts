// The markers that controller-gen fails to parse or to apply.
import { memoizeWeakly } from '../../base/memoize.js';
import { constantsOf } from '../../go/constants.js';
import type { Project } from '../../go/project.js';
import type { Field, TypeDeclaration } from '../../syntax/go/ast.js';
import { jsonOf } from '../../syntax/markers/values.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { isBeyondCatalogue } from '../generator-profile.js';
import { fieldsOf } from '../kind-types.js';
import { markersIn, type Marker } from '../markers.js';
import { crdMarkersOn, settingsOn } from '../schema/keywords.js';
import type { Schema } from '../schema/schema.js';
import { scopesOf } from '../schema/scope.js';
import { stopsGenerator, typeMismatchesOf } from '../schema/type-mismatch.js';
import type { Fault } from './nodes.js';

type Reason = readonly [problem: string, remedy: string];

/** The generator itself checks the values of these. */
const CHOICES = /^(k8s:)?(listType|mapType|structType)$/;

export function markerFailuresOn(
  project: Project,
  file: SourceFile,
  node: TypeDeclaration | Field,
  schema: Schema,
): Fault[] {
  if (markersIn(file).on(node, 'controllerGen').length === 0) return [];
  const mismatched = (settingsOn(file, node).length > 0 ? scopesOf(project, file, node, schema) : [])
    .flatMap(typeMismatchesOf)
    .filter(stopsGenerator)
    .map(({ setting }) => setting.origin.marker);
  return crdMarkersOn(file, node).flatMap((marker) => {
    const reason: Reason | undefined = mismatched.includes(marker)
      ? [`+${marker.name} does not suit the type of ${node.name.name}`, 'Remove it.']
      : (reasonInValue(marker, schema) ??
        ('alias' in node ? reasonOnType(project, file, node, marker, schema) : undefined));
    return reason ? { file, span: marker, problem: reason[0], remedy: reason[1] } : [];
  });
}

/** The generator parses all markers of a package, also those on types that it never reaches. */
export const unparsableMarkersIn = memoizeWeakly((file: SourceFile): Fault[] => {
  const markers = file.includes('+kubebuilder:') && !file.isGenerated ? markersIn(file) : undefined;
  if (!markers || isBeyondCatalogue(markers.profile)) return [];
  return markers.all
    .filter(({ errors, readBy, attachment }) => errors.length > 0 && readBy.includes('crd') && attachment.controllerGen)
    .map((span) => ({ file, span, problem: 'the marker cannot be parsed', isElsewhere: true }));
});

function stringsOf(value: Marker['value']): string[] {
  return value ? [jsonOf(value)].flat().map(String) : [];
}

function reasonInValue({ name, value, args, definition }: Marker, { own }: Schema): Reason | undefined {
  const [given, choices] = name.endsWith(':XValidation')
    ? [args.get('reason')?.value, definition?.arguments.named.find((each) => each.name === 'reason')?.values]
    : [CHOICES.test(name) ? value : undefined, definition?.arguments.value?.values];
  const [choice] = stringsOf(given);
  if (choice && choices && !choices.includes(choice))
    return [`"${choice}" is not a value of +${name}`, `Use one of ${choices.join(', ')}.`];
  if (
    name.endsWith('listMapKey') &&
    !own.some((each) => each.keyword === 'x-kubernetes-list-type' && each.value === 'map')
  )
    return ['listMapKey has no +listType=map beside it', 'Add that, or remove the key.'];
  if (name === 'kubebuilder:title' && value && typeof (jsonOf(value) ?? '') !== 'string')
    return ['the title is not a string', 'Put it in double quotes.'];
  const pairs = name === 'kubebuilder:metadata' ? [...args.values()].flatMap((each) => stringsOf(each.value)) : [];
  const single = pairs.find((pair) => !pair.includes('='));
  return single === undefined ? undefined : [`"${single}" has no value`, 'Write "key=value".'];
}

function reasonOnType(
  project: Project,
  file: SourceFile,
  declaration: TypeDeclaration,
  { name, value }: Marker,
  schema: Schema,
): Reason | undefined {
  const typeName = declaration.name.name;
  if (name === 'k8s:enum' && !schema.opaque && !declaration.alias) {
    const hasConstants = constantsOf(project, { file, declaration }).length > 0;
    if (!hasConstants) return [`${typeName} has +k8s:enum but no constants`, 'Declare them, or use an Enum marker.'];
    if (schema.type !== 'string') return [`${typeName} has +k8s:enum but is not a string`, 'Use an Enum marker.'];
  }
  if (!name.endsWith('OneOf') || declaration.type.kind !== 'struct' || !schema.members) return undefined;
  const own = fieldsOf(declaration);
  for (const each of stringsOf(value)) {
    const { required, declared } = schema.properties?.get(each) ?? {};
    if (each.includes('.')) return [`${each} is not a field of ${typeName} itself`, 'Use an XValidation rule.'];
    if (required && declared && own.includes(declared.field))
      return [
        `${each} is one of several alternatives, but it is required`,
        'Give it omitempty, and no marker that requires it.',
      ];
  }
  return undefined;
}
