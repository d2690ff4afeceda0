import { isInDependency } from '../../api/dependencies.js';
import type { Index } from '../../layers/index.js';
import { manifestsOf } from '../../api/manifests.js';
import { yamlDocuments } from '../../api/resource-rules.js';
import type { Property, Schema } from '../../api/schema/index.js';
import { touches } from '../../base/span.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import { meaningOf, type Hover, type LinkTo } from '../assistance.js';
import { bullets, code, paragraphs } from '../markdown.js';
import { fieldSuggestion } from '../markers/fields.js';
import { placeIn, type ResourcePlace } from './place.js';

const SHOWN_KEYWORD = /^(default|enum|format|pattern|nullable|multipleOf|(min|max|exclusive).*)$/;

function fieldAt(index: Index, file: SourceFile, offset: number): (ResourcePlace & { property: Property }) | undefined {
  const documents = yamlDocuments(file, (span) => touches(span, offset)).flatMap((yaml) => yaml.documents);
  const place = placeIn(
    index,
    documents.flatMap((each) => manifestsOf(each)),
    file.directory,
    offset,
  );
  const property = place?.keyOf && place.schema.properties?.get(place.word.value);
  return property && { ...place, property };
}

function constraintsOf({ settings }: Schema): string[] {
  const shown = settings.filter(({ keyword }) => SHOWN_KEYWORD.test(keyword));
  return [
    ...new Set(
      shown.map(
        ({ keyword, value }) =>
          `${keyword}: ${code(keyword === 'pattern' ? (value as string) : JSON.stringify(value))}`,
      ),
    ),
  ];
}

/** On a key of a custom resource: what the Go field says. */
export function resourceHover(index: Index, file: SourceFile, offset: number, linkTo: LinkTo): Hover | undefined {
  const found = fieldAt(index, file, offset);
  if (!found) return undefined;
  const { served, path, word, property } = found;
  const label = `${served.kind}${path}.${property.name}`;
  const meaning = meaningOf({ word: { text: label, offset }, suggestions: [fieldSuggestion(property, label)] }, linkTo);
  return { span: word, markdown: paragraphs(meaning, bullets(constraintsOf(property.schema))) };
}

export function goFieldAt(index: Index, file: SourceFile, offset: number): Location[] {
  const declared = fieldAt(index, file, offset)?.property.declared;
  return declared && !isInDependency(declared.file) ? [{ file: declared.file, span: declared.field.name }] : [];
}
