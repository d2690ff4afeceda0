import { bundlesOf, isPatch, manifestFilesOf } from '../../api/manifests.js';
import { groupBy } from '../../base/group-by.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Span } from '../../base/span.js';
import { documentSpans, parseYaml, scalarAt, type YamlScalar } from '../../syntax/yaml.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Finding, Rule } from '../rule.js';

interface Named {
  readonly identity: string;
  readonly kind: string;
  readonly name: YamlScalar;
}

/** A directive on a line of its own, or in a name, may make two documents differ or exclude each other. */
const DIRECTIVE = /^[ \t#]*\{[{%]|^#@/m;
const NAME_LINE = /\n {2,4}"?name"?: *["']?([^\s"',]+)/;
const KIND_LINE = /^kind: *["']?(\w+)/m;
/** The large parts of an object, which follow its metadata in nearly every file. */
const BODY = /\n(?:spec|data|rules|webhooks):/;

export const duplicateObject: Rule = {
  code: 'duplicate-object',
  summary: 'A manifest holds the same object twice.',
  check: ({ project: { snapshot } }) =>
    [...new Set([...manifestFilesOf(snapshot), ...bundlesOf(snapshot)])].flatMap((file) => {
      const found = duplicatesIn(file);
      return found.length > 0 && isPatch(snapshot, file) ? [] : found;
    }),
};

const duplicatesIn = memoizeWeakly((file: SourceFile): Finding[] => {
  // A bundle has megabytes, and is seldom worth decoding.
  if (!file.includes('\n---') || namesakesIn(file.rawText).length === 0) return [];
  const { text } = file;
  const objects = namesakesIn(text).flatMap((span) => objectAt(text, span) ?? []);
  const repeated = [...groupBy(objects, ({ identity }) => identity).values()].filter((same) => same.length > 1);
  if (repeated.length === 0 || DIRECTIVE.test(text)) return [];
  return repeated.flatMap(([first, ...others]) =>
    others.map(({ kind, name }) => ({
      file,
      span: name,
      severity: 'warning' as const,
      message: `The ${kind} ${name.value} is in this file twice, so kubectl create and Kustomize fail on it, and kubectl apply keeps only the last. Remove or rename one.`,
      related: [{ file, span: first.name, message: 'The first.' }],
    })),
  );
});

/** The documents that seem to share a name and a kind with another. Only those are parsed. */
function namesakesIn(text: string): Span[] {
  const nameOf = ({ start, end }: Span): string | undefined => {
    const document = text.slice(start, end);
    return NAME_LINE.exec(document.slice(Math.max(0, document.indexOf('\nmetadata:'))))?.[1];
  };
  const kindOf = ({ start, end }: Span): string | undefined => KIND_LINE.exec(text.slice(start, end))?.[1];
  const differInKind = (same: readonly Span[]): boolean =>
    new Set(same.map(kindOf).filter(Boolean)).size === same.length;
  return [...groupBy(documentSpans(text), nameOf).values()]
    .filter((same) => same.length > 1 && !differInKind(same))
    .flat();
}

function objectAt(text: string, { start, end }: Span): Named | undefined {
  const document = text.slice(start, end);
  const body = document.search(BODY);
  const isHeadWhole = ['\nmetadata:', 'kind:', 'apiVersion:'].every((key) => document.slice(0, body).includes(key));
  const [node] = parseYaml(text, { start, end: body > 0 && isHeadWhole ? start + body : end }).documents;
  const [apiVersion, kind] = [scalarAt(node, 'apiVersion')?.value, scalarAt(node, 'kind')?.value];
  const name = scalarAt(node, 'metadata', 'name');
  const namespace = scalarAt(node, 'metadata', 'namespace')?.value ?? '';
  if (!apiVersion || !kind || !name || /[~<]/.test(name.value + namespace)) return undefined;
  return { identity: [apiVersion.replace(/\/?[^/]*$/, ''), kind, namespace, name.value].join(' '), kind, name };
}
