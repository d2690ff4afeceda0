import { firstIndexWhere } from '../../base/binary-search.js';
import { contains, type Span } from '../../base/span.js';
import { lineBreaksBetween, markerTextOf } from '../../syntax/go/comments.js';
import type { DeclaredField } from '../../api/schema/index.js';
import type { FieldForm, Spelling } from '../site.js';
import type { FieldLayer, FieldSite } from './layer.js';
import type { OwnedField } from './kind-field.js';
import { capturesIn, siteAt, spellingAt } from './sites.js';

const NAME_IN_TAG = /(?<=\b(?:json|yaml):"|\bprotobuf:"[^"]*,(?:name|json)=)([^",]+)/dg;
const FIRST_WORD = /(?<=^\/[/*]\s*`?)([\p{L}\d_]+(?:-[\p{L}\d_]+)*)/dgu;

/** The validator's checks whose parameters are the names of other fields. */
const NAMES_A_FIELD = /(?<=\bvalidate:"[^"]*\b(?:\w+field|(?:required|excluded)_\w+|skip_unless)=(?:[\w' ]* )?)(\w+)/dg;

export const declaration: FieldLayer = {
  id: 'declaration',
  title: 'Declaration',
  sitesOf: (field) => [declarationSiteOf(field)],
};

export const twins: FieldLayer = {
  id: 'twin',
  title: 'Twins',
  sitesOf: ({ all }) => all.slice(1).map(declarationSiteOf),
};

export const validateTags: FieldLayer = {
  id: 'validate-tag',
  title: 'Validate tags of other fields',
  sitesOf: ({ all }) =>
    all.flatMap(({ file, field, owner, name }) =>
      (file.go.find('struct', owner.declaration).findLast((struct) => contains(struct, field))?.fields ?? [])
        .flatMap(({ tag }) => (tag?.value.includes(name) ? capturesIn(file, tag, NAMES_A_FIELD) : []))
        .filter(({ start, end }) => file.text.slice(start, end) === name)
        .map((span) => siteAt('goName', file, span)),
    ),
};

/** The names in a field's declaration, its tags and its comment. */
export function declarationSiteOf(declared: Omit<OwnedField, 'owner'>): FieldSite {
  const { file, field, name, jsonName } = declared;
  const inTag = field.tag ? capturesIn(file, field.tag, NAME_IN_TAG) : [];
  const spellings = [
    spellingAt('goName', file, field.name),
    ...inTag.map((span) => spellingAt('jsonName', file, span)).filter(({ value }) => value === jsonName),
    ...openingOfDoc(declared, { goName: name, jsonName }),
  ];
  return { file, span: field.name, spellings, declares: field.name };
}

/** The first word of a field's doc comment, if it is one of these names. */
export function openingOfDoc(
  { file, field }: DeclaredField,
  names: Partial<Record<FieldForm, string>>,
): Spelling<FieldForm>[] {
  const { text, comments } = file.go;
  let first: Span | undefined;
  for (let index = firstIndexWhere(comments, ({ start }) => start >= field.start) - 1, end = field.start; ; index--) {
    const comment = comments[index];
    if (!comment || comment.trailing || (lineBreaksBetween(text, comment.end, end) ?? 2) > 1) break;
    if (!markerTextOf(text, comment) && /\w/.test(text.slice(comment.start, comment.end))) first = comment;
    end = comment.start;
  }
  const [word] = first ? capturesIn(file, first, FIRST_WORD) : [];
  const form =
    word && (['goName', 'jsonName'] as const).find((each) => names[each] === text.slice(word.start, word.end));
  return word && form ? [spellingAt(form, file, word)] : [];
}
