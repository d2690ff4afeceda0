import type { Field } from '../../syntax/go/ast.js';
import { tagValue } from '../../syntax/go/struct-tag.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { isExported, structRule } from './api-structs.js';
import { isMalformed } from './malformed-tag.js';
import { tagParts, type TagPart } from './tag-parts.js';

export function jsonNameOf(file: SourceFile, field: Field): TagPart | undefined {
  const [name] = tagParts(file, field, 'json');
  return name?.text && tagValue(field, 'json') !== '-' && (isExported(field) || field.embedded) ? name : undefined;
}

/** `IPPool` gives `ipPool`. */
export function inLowerCamelCase(name: string): string {
  return name.replace(/^\p{Lu}+?(?=\p{Lu}\p{Ll}{2}|[^\p{Lu}]|$)/u, (start) => start.toLowerCase());
}

export const missingJsonTag = structRule(
  'missing-json-tag',
  'A field of an API type has no JSON name.',
  function* ({ file, fields }) {
    if (file.go.unclosed) return;
    // Tags that all keep the Go names mirror some other format on purpose.
    const keepsGoNames =
      fields.length > 1 && fields.every((field) => /^[,\p{Lu}]/u.test(tagValue(field, 'json') ?? ''));
    for (const field of fields) {
      if (field.embedded || !isExported(field) || isMalformed(field)) continue;
      const tag = tagValue(field, 'json');
      if (tag !== undefined && (!/^(,|$)/.test(tag) || tag.includes(',inline'))) continue;
      const { name } = field.name;
      const outcome = tag === undefined ? 'controller-gen refuses it' : 'controller-gen takes it for inline';
      yield {
        file,
        span: field.name,
        severity: keepsGoNames ? 'info' : 'warning',
        message: `${name} has no JSON name, so it is serialised as "${name}" and ${outcome}. Tag it json:"${inLowerCamelCase(name)}", or json:"-" to leave it out.`,
      };
    }
  },
);

export const duplicateJsonName = structRule(
  'duplicate-json-name',
  'Two fields of a struct have one JSON name.',
  function* ({ file, fields }) {
    const seen = new Map<string, Field>();
    for (const field of fields) {
      const name = jsonNameOf(file, field);
      if (!name) continue;
      const first = seen.get(name.text);
      if (!first) seen.set(name.text, field);
      else
        yield {
          file,
          span: name.span,
          severity: 'warning',
          message: `${first.name.name} is also named "${name.text}" in JSON, so Go's encoder drops both fields. Give ${field.name.name} a name of its own.`,
          related: [{ file, span: first.name, message: 'The first field of that name.' }],
        };
    }
  },
);

export const capitalisedJsonName = structRule(
  'capitalised-json-name',
  'A JSON name starts with a capital letter.',
  function* ({ file, fields }) {
    for (const field of fields) {
      const name = jsonNameOf(file, field);
      if (!name || !/^\p{Lu}/u.test(name.text)) continue;
      const usual = inLowerCamelCase(name.text);
      yield {
        file,
        span: name.span,
        severity: 'info',
        message: `Kubernetes field names start in lower case, and the API server does not accept "${usual}" in place of "${name.text}". Rename it, unless the API has been released.`,
      };
    }
  },
);
