// The markers, CEL aside, whose values name fields.
import { markersIn, type Marker } from '../../api/markers.js';
import { resolvePath, schemasOf, type Property, type Schema } from '../../api/schema/index.js';
import { contains, type Span } from '../../base/span.js';
import { spanInFile } from '../../syntax/cel/embedding.js';
import type { MarkerValue, StringValue } from '../../syntax/markers/types.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { FieldLayer, FieldSite } from './layer.js';
import { fieldsDeclaredIn, type KindField } from './kind-field.js';
import { capturesIn, jsonNamesOf, siteAt, siteInString, typeFilesAmong } from './sites.js';

/** A name in a marker, and the property that it selects. */
type Reference = readonly [word: Span & { readonly value: string }, property: Property | undefined];

interface Marked {
  readonly file: SourceFile;
  readonly marker: Marker;
  /** That of the type or field that has the marker. */
  readonly schema: Schema;
  /** For a field, that of its struct. */
  readonly parent: Schema | undefined;
}

const MERGE_KEY_TAG = /\bpatchMergeKey:"([^"]*)"/dg;

function markerLayer(id: string, title: string, names: RegExp, referencesIn: (at: Marked) => Reference[]): FieldLayer {
  return {
    id,
    title,
    sitesOf: (field, files) =>
      typeFilesAmong(field, files).flatMap((file) =>
        markedIn(field, file, names)
          .flatMap(referencesIn)
          .filter(([, property]) => field.has(property?.declared?.field))
          .map(([word]) => siteInString('jsonName', file, word)),
      ),
  };
}

function markedIn(field: KindField, file: SourceFile, names: RegExp): Marked[] {
  const schemas = schemasOf(field.index.project);
  const jsonNames = jsonNamesOf(field).filter((name) => file.includes(name));
  return (jsonNames.length > 0 ? markersIn(file).all : []).flatMap((marker) => {
    const isWanted = names.test(marker.name) && jsonNames.some((name) => marker.text.includes(name));
    const owner =
      isWanted &&
      [marker.attachment.controllerGen, marker.attachment.gengo].find((each) => each && each.target !== 'package');
    if (!owner || owner.target === 'package') return [];
    const { node } = owner;
    if (!('embedded' in node))
      return { file, marker, schema: schemas.ofType({ file, declaration: node }), parent: undefined };
    const declaration = file.go.types.find((type) => contains(type, node));
    const parent = declaration && schemas.ofType({ file, declaration });
    return { file, marker, schema: schemas.ofField({ file, field: node }), parent };
  });
}

function stringsOf(value: MarkerValue | undefined): StringValue[] {
  return (value?.type === 'list' ? value.items : [value]).filter((item) => item?.type === 'string');
}

function lookedUp(words: readonly Reference[0][], within: Schema | undefined): Reference[] {
  return words.map((word) => [word, within?.properties?.get(word.value)]);
}

function inPaths({ marker, schema }: Marked): Reference[] {
  return marker.written
    .flatMap(({ name, value }) => (/path$/i.test(name) ? stringsOf(value) : []))
    .flatMap((path) =>
      resolvePath(schema, path.value).steps.map((step): Reference => [
        { ...spanInFile(path, step), value: step.name },
        step.property,
      ]),
    );
}

function inValue(value: MarkerValue | undefined, schema: Schema | undefined): Reference[] {
  if (value?.type === 'list') return value.items.flatMap((item) => inValue(item, schema?.items));
  if (value?.type !== 'map') return [];
  return value.entries.flatMap(({ key, value: inner }): Reference[] => {
    const property = schema?.properties?.get(key.value);
    return [[key, property], ...inValue(inner, property?.schema ?? schema?.values)];
  });
}

export const printColumns = markerLayer('print-column', 'Print columns', /:printcolumn$/, inPaths);
export const selectableFields = markerLayer('selectable-field', 'Selectable fields', /:selectablefield$/, inPaths);
export const scalePaths = markerLayer('scale', 'Scale subresource', /:subresource:scale$/, inPaths);

export const defaults = markerLayer('default', 'Defaults and examples', /(^|:)(default|example)$/, (at) =>
  inValue(at.marker.value, at.schema),
);

export const fieldConstraints = markerLayer(
  'field-constraint',
  'Constraints on fields',
  /OneOf$|^k8s:(subfield|dependentRequired)$/,
  ({ marker, schema, parent }) => {
    if (marker.name.endsWith('OneOf')) return lookedUp(stringsOf(marker.value), schema);
    const words = marker.written.flatMap(({ value }) => stringsOf(value));
    return lookedUp(words, marker.name === 'k8s:subfield' ? schema : parent);
  },
);

const keyMarkers = markerLayer('', '', /(listMapKey|patchMergeKey|^k8s:item)$/, ({ marker, schema }) => {
  const words = marker.written.map(({ name, nameSpan }) => ({ ...nameSpan, value: name }));
  return lookedUp(marker.name === 'k8s:item' ? words : stringsOf(marker.value), schema.items);
});

function keyTagsIn(field: KindField, file: SourceFile): FieldSite[] {
  return (file.includes('patchMergeKey:') ? fieldsDeclaredIn(file) : []).flatMap((list) =>
    (list.tag ? capturesIn(file, list.tag, MERGE_KEY_TAG) : []).flatMap((span) => {
      const { items } = schemasOf(field.index.project).ofField({ file, field: list });
      const key = items?.properties?.get(file.text.slice(span.start, span.end));
      return field.has(key?.declared?.field) ? siteAt('jsonName', file, span) : [];
    }),
  );
}

export const listKeys: FieldLayer = {
  id: 'list-key',
  title: 'List keys',
  sitesOf: (field, files) => [
    ...keyMarkers.sitesOf(field, files),
    ...typeFilesAmong(field, files).flatMap((file) => keyTagsIn(field, file)),
  ],
};
