import { isInDependency } from '../../api/dependencies.js';
import { named } from '../../api/markers.js';
import { jsonTagOf } from '../../api/schema/index.js';
import { typeMarkers } from '../../api/type-markers.js';
import { dereferenced, unalias, underlying, type StructType, type Type } from '../../go/resolved.js';
import { typeAt, usageIn } from '../../layers/usage.js';
import { projectOf } from '../../go/project.js';
import { tagValue } from '../../syntax/go/struct-tag.js';
import { inWords } from '../rule.js';
import { addingMarkers } from './edits.js';
import { convention, markersOn, presenceStatedBy, statedPresence, type ApiField, type Breach } from './fields.js';
import { isBytes, partsOf, qualifiedName } from './types.js';

const CONDITION = 'k8s.io/apimachinery/pkg/apis/meta/v1.Condition';

/** The type of the items, if the field is a list in JSON. */
function itemOf({ type }: ApiField): Type | undefined {
  const list = partsOf(type).find(({ kind }) => kind !== 'named' && kind !== 'pointer');
  return (list?.kind === 'slice' || list?.kind === 'array') && !isBytes(list) ? list.element : undefined;
}

function hasListType({ markers, schema }: ApiField): boolean {
  const all = [...markers, ...schema.namedTypes.flatMap((type) => typeMarkers(type, 'controllerGen'))];
  return all.some(({ name }) => /^(k8s:)?listType$/.test(name));
}

export const missingListType = convention('missing-list-type', 'A list does not say how it is merged.', (subject) => {
  const item = itemOf(subject);
  if (!item || hasListType(subject) || subject.schema.isSchemaless) return undefined;
  return {
    message: `${subject.name} has no +listType, so server-side apply replaces the whole list. Add +listType=atomic if that is intended, or else +listType=set or +listType=map.`,
    // Conditions are a map, and conditions-field says so.
    fix: qualifiedName(item) === CONDITION ? undefined : addingMarkers(subject, ['+listType=atomic']),
  };
});

/** A struct of the workspace that is written as its fields. */
function structOf(type: Type): StructType | undefined {
  const struct = partsOf(type).find(({ kind }) => kind !== 'named' && kind !== 'pointer');
  return struct?.kind === 'struct' && !isInDependency(struct.file) ? struct : undefined;
}

/** Undefined where an inline struct that is out of sight may have one. */
function hasRequiredField(struct: StructType, outer: readonly object[] = []): boolean | undefined {
  const verdicts = struct.fields.map(({ file, declaration, type }) => {
    if (!jsonTagOf(declaration)?.inline) return statedPresence(markersOn(file, declaration)) === 'required';
    const inline = underlying(dereferenced(type));
    if (inline.kind !== 'struct' || outer.includes(inline.declaration)) return undefined;
    return hasRequiredField(inline, [...outer, inline.declaration]);
  });
  return verdicts.includes(true) || (verdicts.includes(undefined) ? undefined : false);
}

export const ambiguousListItem = convention(
  'ambiguous-list-item',
  'The structs of a list have no required field.',
  (subject) => {
    const item = itemOf(subject);
    const struct = item && structOf(item);
    if (!struct || hasRequiredField(struct) !== false) return undefined;
    const markers = subject.schema.items?.namedTypes.flatMap((type) => typeMarkers(type, 'controllerGen')) ?? [];
    if (markers.some(({ name }) => /:(Exactly|AtLeast)OneOf$/.test(name))) return undefined;
    return {
      message: `No field of the items of ${subject.name} is marked required, so one stray "-" in YAML can split an item into two valid ones. Mark a field of the items +required.`,
    };
  },
);

export const structPresence = convention(
  'struct-presence',
  'A struct value is required although none of its fields is, or the reverse.',
  (subject) => {
    const { project, file, field, name, type, markers } = subject;
    const struct = underlying(type).kind === 'struct' ? structOf(type) : undefined;
    const [stated, isNeeded] = [statedPresence(markers), struct && hasRequiredField(struct)];
    if (!stated || isNeeded === undefined || isNeeded === (stated === 'required')) return undefined;
    // A CRD's schema sees whether the field was sent; Go code does not.
    const owner = typeAt({ file, span: field });
    const usage = usageIn(projectOf(project.snapshot));
    if (!owner || usage.ofType(owner, ['served']) !== 'used' || usage.ofType(owner, ['crd']) === 'used')
      return undefined;
    return {
      message: isNeeded
        ? `${name} is marked optional, but validation in Go always sees this struct, and asks for its required fields. Make it a pointer, or mark it +required.`
        : `${name} is marked required, but has no required field, so validation in Go cannot tell that it is missing. Make it a pointer, or mark it +optional.`,
    };
  },
);

const CONDITION_MARKERS = ['+listType=map', '+listMapKey=type', '+optional'];
/** Strategic merge patch and protobuf apply to built-in APIs only. */
const BUILT_IN_MARKERS = ['+patchStrategy=merge', '+patchMergeKey=type'];
const BUILT_IN_TAGS = ['patchStrategy', 'patchMergeKey', 'protobuf'];

export const conditionsField = convention(
  'conditions-field',
  'A Conditions field is not declared in the standard way.',
  (subject) => {
    const { field, name, siblings, markers, tag } = subject;
    if (name !== 'Conditions') return undefined;
    const item = itemOf(subject);
    if (!item && underlying(subject.type).kind === 'unknown') return undefined;
    if (!item || qualifiedName(unalias(item)) !== CONDITION)
      return {
        message:
          'Conditions is not a []metav1.Condition, which is what tools and the meta package expect. Use that type.',
      };
    const breaches: Breach[] = [];
    if (siblings[0] !== field)
      breaches.push({ message: 'Conditions is not the first field of its struct. Move it to the top.' });
    const isBuiltIn = siblings.some((each) => each !== field && tagValue(each, 'protobuf') !== undefined);
    const lacking = [...CONDITION_MARKERS, ...(isBuiltIn ? BUILT_IN_MARKERS : [])].filter((wanted) =>
      wanted === '+optional'
        ? statedPresence(markers) !== 'optional'
        : !markers.some(({ text }) => text.replace(/:(?==)|["`]/g, '') === wanted),
    );
    const clashes = (wanted: string): boolean =>
      wanted === '+optional'
        ? markers.some(presenceStatedBy)
        : named(markers, wanted.slice(1, wanted.indexOf('='))).length > 0;
    if (lacking.length > 0)
      breaches.push({
        message: `Conditions lacks ${inWords(lacking)}. With the standard markers, each controller can apply its own conditions.`,
        fix: lacking.some(clashes) ? undefined : addingMarkers(subject, lacking),
      });
    const tags = [
      ...(tag.name === 'conditions' && tag.omitEmpty ? [] : ['json:"conditions,omitempty"']),
      ...(isBuiltIn ? BUILT_IN_TAGS.filter((key) => tagValue(field, key) === undefined) : []),
    ];
    if (tags.length > 0)
      breaches.push({ message: `The tag of Conditions lacks ${inWords(tags)}. Write the standard tag.` });
    return breaches;
  },
);
