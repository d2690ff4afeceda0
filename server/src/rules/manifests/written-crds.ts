// The API server's verdict on the CRDs in YAML files.
import { manifestsOf, type Manifest } from '../../api/manifests.js';
import { releaseFor, type Release } from '../../api/cel/release.js';
import { identityRefusals } from '../../api/verdict/index.js';
import { messageOf, type Path, type Refusal } from '../../api/verdict/refusal.js';
import { isRecord, recordAt, type Json, type JsonRecord } from '../../base/json.js';
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import type { Span } from '../../base/span.js';
import type { Index } from '../../layers/index.js';
import { readBlockYaml } from '../../syntax/block-yaml.js';
import { fieldsIn, valueOf } from '../../syntax/yaml-values.js';
import { at, documentSpans, parseYaml, scalarAt, type YamlNode } from '../../syntax/yaml.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Finding } from '../rule.js';
import { verdictOn } from '../schema/crd-contents.js';
import { checkedCrdsOf } from './crds.js';
import { hasPluralMismatch } from './reported-plurals.js';

interface Mistake extends Refusal {
  readonly span: Span;
}

/** Aliases can make a short text stand for far more, and no CRD so large fits in etcd. */
const MAX_VALUES = 300_000;
const MAX_DEPTH = 300;

export function* writtenCrds(index: Index): Generator<Finding> {
  for (const { file, crd } of checkedCrdsOf(index.project.snapshot)) {
    const kind = scalarAt(crd.node, 'spec', 'names', 'kind')?.value;
    // Anything less is a reference to a CRD, or the start of one.
    if (!kind) continue;
    for (const mistake of mistakesOf(crd)(JSON.stringify(releaseFor(index.project, file) ?? null))(file)) {
      const severity = mistake.isDoubtful ? 'warning' : 'error';
      const isOfPlural = /^(metadata,name|spec,names,plural)$/.test(mistake.path.join());
      if (!isOfPlural || !hasPluralMismatch(index, { file, span: crd.node }))
        yield { file, span: mistake.span, kind, severity, message: messageOf(mistake, false) };
    }
  }
}

/** By the release as JSON, since an equal one is made anew for each snapshot. */
const mistakesOf = memoizeWeakly((crd: Manifest) =>
  memoize((release: string) =>
    memoizeWeakly((file: SourceFile) => mistakesIn(file, crd, (JSON.parse(release) as Release | null) ?? undefined)),
  ),
);

function mistakesIn(file: SourceFile, { node: head, isTemplate, apiVersion }: Manifest, release?: Release): Mistake[] {
  const span = documentSpans(file.text).find(({ end }) => end > head.start) ?? head;
  const text = file.text.slice(span.start, span.end);
  if (!apiVersion.endsWith('/v1') || (isTemplate && hasDirectives(text))) return placed(head, identityRefusals);
  const judge = (crd: JsonRecord): Refusal[] => verdictOn(crd, { release });
  // Positions take far longer to read than values, and most CRDs are valid.
  const json = readBlockYaml(text);
  if (isRecord(json) && judge(json).length === 0) return [];
  const whole = parseYaml(file.text, span).documents.flatMap((document) => manifestsOf(document));
  const { node } = whole.find((each) => each.node.start === head.start) ?? {};
  return node ? placed(node, judge) : placed(head, identityRefusals);
}

/** A description may quote a template. */
function hasDirectives(text: string): boolean {
  return text.replace(/^( +)description: .*(?:\r?\n(?:\1 .*|(?=\r?\n)))*/gm, '').includes('{{');
}

function placed(root: YamlNode, judge: (crd: JsonRecord) => Refusal[]): Mistake[] {
  const { json, unknown } = read(root);
  const isUnknown = (path: Path): boolean =>
    unknown.some((other) => other.every((key, at) => at >= path.length || key === path[at]));
  const isNamed = !isUnknown(['spec', 'group']) && !isUnknown(['spec', 'names', 'plural']);
  const hasStorage = !unknown.some((path) => path.at(-1) === 'storage');
  return judge(recordAt(json) ?? {})
    .filter(({ path }) => (path.join() === 'spec,versions' ? hasStorage : !isUnknown(path)))
    .filter(({ path }) => isNamed || path.join() !== 'metadata,name')
    .map((refusal) => ({ ...refusal, span: spanAt(root, refusal.path) }));
}

/** With the paths of the values that the text does not tell, such as those of placeholders. */
function read(root: YamlNode): { json: Json; unknown: Path[] } {
  const unknown: Path[] = [];
  let budget = MAX_VALUES;
  const jsonOf = (node: YamlNode, path: Path): Json => {
    if (budget-- < 0 || path.length > MAX_DEPTH) {
      unknown[0] = [];
      return null;
    }
    if (node.kind === 'list') return node.items.map((item, index) => jsonOf(item, [...path, index]));
    if (node.kind === 'map')
      return Object.fromEntries([...fieldsIn(node)].map(([key, { value }]) => [key, jsonOf(value, [...path, key])]));
    const value = valueOf(node);
    if (value === undefined && path.at(-1) !== 'description') unknown.push(path);
    return value === undefined ? node.value : value;
  };
  return { json: jsonOf(root, []), unknown };
}

/** A scalar itself, or else the last key that is there on the way. */
function spanAt(root: YamlNode, path: Path): Span {
  let [node, span]: [YamlNode, Span] = [root, at(root, 'kind') ?? root];
  for (const key of path) {
    const entry = node.kind === 'map' ? fieldsIn(node).get(String(key)) : undefined;
    const inner: YamlNode | undefined = node.kind === 'list' ? node.items[Number(key)] : entry?.value;
    if (!inner) break;
    const first = inner.kind === 'map' ? inner.entries[0]?.key : undefined;
    [node, span] = [inner, inner.kind === 'scalar' && inner.value !== '' ? inner : (entry?.key ?? first ?? span)];
  }
  return span;
}
