// For each of openapi-gen's API rules: what is wrong with a field, and how to repair it.
import { markersIn } from '../../api/markers.js';
import { commentsOf } from '../../generate/openapi/comments.js';
import { isMetadata, LIST_FIELDS, namesMatch, type ApiRule } from '../../generate/openapi/violations.js';
import type { StructField } from '../../go/resolved.js';
import { linesAbove, withoutMarker } from '../../refactor/comment-edits.js';
import { lineAround } from '../../base/span.js';
import type { Fix } from '../rule.js';
import { inLowerCamelCase } from '../tags/json-names.js';
import { rewritingTag, tagParts } from '../tags/tag-parts.js';

export interface Advice {
  readonly fault: string;
  readonly remedy: string;
  readonly fix?: Fix;
}

/** Replaces the parts of one key of a tag from `first` to `last`. */
function retagging(
  { file, declaration }: StructField,
  key: string,
  text: string,
  first = 0,
  last = -1,
): Fix | undefined {
  const parts = tagParts(file, declaration, key);
  const [from, to] = [parts.at(first)?.span, parts.at(last)?.span];
  if (!from || !to || from === declaration.tag) return undefined;
  return rewritingTag(file, declaration, { start: from.start, end: to.end }, text, `Write "${text}" in the ${key} tag`);
}

function listType(field: StructField): Advice {
  const { file, declaration, name } = field;
  if (commentsOf(field).has('listType')) {
    const marker = markersIn(file)
      .on(declaration, 'gengo')
      .find((each) => each.name === 'listType');
    const edit = marker && withoutMarker(file, marker);
    const fix = edit && { title: 'Remove +listType', edits: [edit] };
    return { fault: 'The Items of a List have a +listType', remedy: 'Remove the marker', fix };
  }
  const startsLine = !file.text.slice(lineAround(file.text, declaration.start).start, declaration.start).trim();
  const edits = [linesAbove(file, declaration.start, ['// +listType=atomic'])];
  return {
    fault: `${name} is a slice with no +listType`,
    remedy: 'Add +listType=atomic, set or map',
    fix: startsLine ? { title: 'Add +listType=atomic', edits } : undefined,
  };
}

function naming(field: StructField): Advice {
  const [given] = field.tag('json')?.split(',') ?? [];
  const fault = given ? `The JSON name "${given}" does not match ${field.name}` : `${field.name} has no JSON name`;
  const usual = isMetadata(field) ? 'metadata' : inLowerCamelCase(field.name);
  if (field.embedded && !given && !isMetadata(field)) return { fault, remedy: 'Tag it json:",inline"' };
  if (!isMetadata(field) && !namesMatch(field.name, usual)) return { fault, remedy: 'Rename the field' };
  return { fault, remedy: `Name it "${usual}" in JSON`, fix: retagging(field, 'json', usual, 0, 0) };
}

function omitEmpty(field: StructField): Advice {
  const options = field.tag('json')?.split(',') ?? [];
  const index = options.findIndex((each, at) => at > 0 && each !== 'omitempty' && each.toLowerCase() === 'omitempty');
  return {
    fault: `The JSON tag of ${field.name} has "${options[index]}", which Go ignores`,
    remedy: 'Write "omitempty"',
    fix: retagging(field, 'json', 'omitempty', index, index),
  };
}

function listTag(key: 'json' | 'protobuf'): (field: StructField) => Advice {
  return (field) => {
    const wanted = LIST_FIELDS.get(field.name)?.[key];
    const fault = `With this ${key} tag on ${field.name}, the List cannot be streamed`;
    if (!wanted) return { fault, remedy: `Remove the ${key} tag` };
    if (field.name === 'TypeMeta' && !field.embedded) return { fault, remedy: `Embed it, with json:"${wanted}"` };
    return { fault, remedy: `Tag it ${key}:"${wanted}"`, fix: retagging(field, key, wanted) };
  };
}

export const ADVICE: Record<ApiRule, (field: StructField) => Advice> = {
  list_type_missing: listType,
  names_match: naming,
  omitempty_match_case: omitEmpty,
  streaming_list_type_field_order: ({ name }) => ({
    fault: `With ${name} in this place, the List cannot be streamed`,
    remedy: 'Put the fields in the order TypeMeta, ListMeta, Items',
  }),
  streaming_list_type_json_tags: listTag('json'),
  streaming_list_type_proto_tags: listTag('protobuf'),
};
