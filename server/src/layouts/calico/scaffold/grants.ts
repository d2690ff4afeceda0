import type { ResourceRule } from '../../../api/resource-rules.js';
import { lineAround, touches } from '../../../base/span.js';
import { documentSpans } from '../../../syntax/yaml.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import { giveUp, type Piece, type Writer } from '../../../layers/writer.js';
import type { CalicoRegistry } from '../registry.js';

export interface Grant {
  readonly groups: readonly string[];
  readonly resource: string;
  readonly verbs: readonly string[];
}

/** Whoever may list objects sees all that these would show. */
const READING = ['get', 'list', 'watch'];

/** A copy of a list's entry that names something else, in the same quotes. */
export function entryNaming(piece: Piece, old: string, value: string): Piece {
  const { file, span } = piece;
  return { ...piece, patches: () => [{ span, newText: file.text.slice(span.start, span.end).replace(old, value) }] };
}

/** Joins a rule that gives just this access. If the role has none, it gets one, since any other would give more. */
export function writeGrant(
  writer: Writer<CalicoRegistry>,
  file: SourceFile,
  rules: readonly ResourceRule[],
  grant: Grant,
): void {
  const { groups, resource, verbs } = grant;
  const [main = giveUp('the role has no rule for the group')] = rules
    .filter((rule) => groups.every((group) => rule.groups.includes(group)))
    .sort((a, b) => b.resources.length - a.resources.length);
  const role = documentSpans(file.text).findLast((span) => touches(span, main.start)) ?? main;
  const tolerated = [...verbs, ...(verbs.includes('list') ? READING : [])];
  const [joined] = rules
    .filter((rule) => touches(role, rule.start) && rule.resourceNames.length === 0)
    .filter((rule) => rule.groups.length === groups.length && groups.every((group) => rule.groups.includes(group)))
    .filter(
      (rule) =>
        verbs.every((verb) => rule.verbs.includes(verb)) && rule.verbs.every((verb) => tolerated.includes(verb)),
    )
    .map(({ resources }) =>
      resources.flatMap((span) => {
        const kind = writer.registry.kindWithPlural(span.value.replace(/\/.*/, ''));
        return kind ? [entryNaming({ kind, file, span }, span.value, resource)] : [];
      }),
    )
    .sort((a, b) => b.length - a.length);
  if (joined?.length) return writer.addEntry(joined);

  const lead = file.text.slice(lineAround(file.text, main.start).start, main.start);
  if (!/^ *- +$/.test(lead)) giveUp('its rules are not written as a block');
  const indent = ' '.repeat(lead.length);
  const item =
    /^ *- /.exec(file.text.slice(lineAround(file.text, main.resources[0]?.start ?? 0).start))?.[0] ?? `${indent}  - `;
  const listOf = (key: string, values: readonly string[]): string[] => [
    `${key}:`,
    ...values.map((value) => item + value),
  ];
  const lines = [
    ...listOf(`${lead}apiGroups`, groups),
    ...listOf(`${indent}resources`, [resource]),
    ...listOf(`${indent}verbs`, verbs),
  ];
  // A rule's span runs on over the comments and directives that follow it.
  const body = file.text.slice(main.start, main.end).replace(/(\s*\n\s*(#|\{\{).*)*\s*$/, '');
  writer.addBelow({ file, span: { start: main.start, end: main.start + body.length } }, lines.join('\n'));
}
