import { isInDependency } from '../../api/dependencies.js';
import { attachmentsIn } from '../../api/attachment.js';
import type { Property, Schema } from '../../api/schema/index.js';
import type { Field } from '../../syntax/go/ast.js';
import type { GoFile } from '../../syntax/go/file.js';
import type { Source } from '../../syntax/markers/types.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Suggestion } from '../assistance.js';
import { escaped } from '../markdown.js';

const LONGEST_SUMMARY = 200;

export function typeNameOf(schema: Schema): string {
  if (schema.get('x-kubernetes-int-or-string')) return 'integer or string';
  if (schema.type === 'array') return schema.items?.type ? `list of ${schema.items.type}` : 'list';
  return schema.values ? 'map' : (schema.type ?? 'any');
}

export function fieldSuggestion({ name, schema, required, declared }: Property, label = name): Suggestion {
  return {
    label,
    kind: 'field',
    detail: `${typeNameOf(schema)}, ${required ? 'required' : 'optional'}`,
    documentation: declared && summariesIn(declared.file.go)(declared.field),
    declaredAt:
      declared && !isInDependency(declared.file) ? { file: declared.file, span: declared.field.name } : undefined,
  };
}

export function propertiesOf(schema: Schema | undefined): Property[] {
  return [...(schema?.properties?.values() ?? [])];
}

/** An expression as far as the name under the cursor, since what follows may be anything while it is being typed. */
export function upToEndOfWord({ text, offset }: Source, cursor: number): string {
  const typed = text.slice(0, cursor - offset);
  return typed + (/^\w*/.exec(text.slice(typed.length))?.[0] ?? '');
}

/** The first sentence of each field's doc comment. */
const summariesIn = memoizeWeakly((file: GoFile) => {
  const groups = new Map(
    attachmentsIn(file).flatMap(({ gengo, group }) =>
      gengo?.target === 'field' ? [[gengo.node, group] as const] : [],
    ),
  );
  return memoizeWeakly((field: Field): string | undefined => {
    const lines = groups.get(field)?.comments.map(({ start, end }) => file.text.slice(start + 2, end).trim());
    const prose = lines?.filter((line) => !line.startsWith('+')).join(' ');
    const [sentence = ''] = prose?.split(/(?<=\.) (?=[A-Z[])/, 1) ?? [];
    const summary = sentence.length > LONGEST_SUMMARY ? `${sentence.slice(0, LONGEST_SUMMARY)}…` : sentence;
    return escaped(summary) || undefined;
  });
});
