import type { Index, KindEntry } from '../layers/index.js';
import type { Site } from '../layers/layer.js';
import { markersIn } from '../api/markers.js';
import { resourceRulesIn, yamlDocuments } from '../api/resource-rules.js';
import { identifierSpan } from '../syntax/go/ast.js';
import { touches, type Span } from '../base/span.js';
import { scalarAt, type YamlNode } from '../syntax/yaml.js';
import type { SourceFile } from '../workspace/source-file.js';
import { spellingsOf } from '../layers/spellings.js';

export interface KindHit {
  readonly entry: KindEntry;
  readonly span: Span;
}

/** The Kind that the word under the cursor stands for: its name, a constant, a plural, the name of a registration. */
export function kindAt(index: Index, file: SourceFile, offset: number): KindHit | undefined {
  const wordsOf = (site: Site): Span[] =>
    [site, ...spellingsOf(site, 'name', 'singular', 'plural').filter((claim) => !claim.implied)]
      .filter((each) => each.file === file)
      .map((each) => each.span);
  return (
    (file.isGo ? mentionAt(index, file, offset) : undefined) ??
    siteWhere(index, (site) => wordsOf(site).find((span) => touches(span, offset))) ??
    (file.isYaml ? resourceAt(index, file, offset) : undefined)
  );
}

/** As `kindAt`, but anywhere in a registration, or in a marker on the Kind, will do. */
export function kindAround(index: Index, file: SourceFile, offset: number): KindHit | undefined {
  const { line } = file.lines.positionAt(offset);
  const covers = (site: Site): boolean =>
    (site.extent && touches(site.extent, offset)) || file.lines.positionAt(site.span.start).line === line;
  const marker = file.isGo ? markersIn(file).all.find((each) => touches(each, offset)) : undefined;
  const owner = marker?.attachment.controllerGen;
  const marked = owner?.target === 'type' ? kindAt(index, file, owner.node.name.start) : undefined;
  return (
    kindAt(index, file, offset) ??
    (marked && marker && { ...marked, span: marker }) ??
    siteWhere(index, (site) => (site.file === file && covers(site) ? site.span : undefined))
  );
}

function siteWhere({ entries }: Index, spanOf: (site: Site) => Span | undefined): KindHit | undefined {
  for (const entry of entries) {
    for (const { sites } of entry.checklist) {
      const span = sites.map(spanOf).find(Boolean);
      if (span) return { entry, span };
    }
  }
  return undefined;
}

function mentionAt({ entries, registries }: Index, file: SourceFile, offset: number): KindHit | undefined {
  const node = file.go.nodeAt(offset);
  if (node?.kind !== 'name') return undefined;
  // The key of a struct literal, or a field being set, may be spelled like a Kind.
  const section = file.go.sectionAt(offset) ?? node;
  const mention = registries
    .flatMap(({ mentions }) => (mentions.of(file, node) ? mentions.within(file, section) : []))
    .find(({ span }) => span === node);
  const entry = mention?.role === 'part' ? undefined : entries.find(({ kind }) => kind === mention?.kind);
  return entry && { entry, span: identifierSpan(node) };
}

/** In any YAML: a custom resource's kind, the names of a CRD, or an entry of a rule. */
function resourceAt({ entries }: Index, file: SourceFile, offset: number): KindHit | undefined {
  const documents = yamlDocuments(file, (span) => span.start <= offset && offset <= span.end).flatMap(
    (parsed) => parsed.documents,
  );
  const word = documents.flatMap(resourceWordsIn).find(({ span }) => touches(span, offset));
  const matches = entries.filter(({ kind, registry }) => {
    const names = [kind.name, kind.twin?.name, ...registry.pluralsOf(kind)];
    return word && names.includes(word.name) && registry.groupsOf(kind).some((group) => word.groups.includes(group));
  });
  const entry = matches.find(({ kind }) => kind.version === word?.version) ?? matches.at(-1);
  return entry && word && { entry, span: word.span };
}

interface ResourceWord {
  readonly span: Span;
  /** A Kind or a plural. */
  readonly name: string;
  readonly groups: readonly string[];
  readonly version?: string;
}

function resourceWordsIn(document: YamlNode): ResourceWord[] {
  const [group = '', version] = scalarAt(document, 'apiVersion')?.value.split('/') ?? [];
  const crdGroups = [scalarAt(document, 'spec', 'group')?.value ?? ''];
  const rules = resourceRulesIn(document);
  return [
    ...[scalarAt(document, 'kind')].flatMap((span) =>
      span ? [{ span, name: span.value, groups: [group], version }] : [],
    ),
    ...['kind', 'plural']
      .flatMap((key) => scalarAt(document, 'spec', 'names', key) ?? [])
      .map((span) => ({ span, name: span.value, groups: crdGroups })),
    ...rules.flatMap(({ resources, groups }) =>
      resources.map((span) => ({ span, name: span.value.replace(/\/.*/, ''), groups })),
    ),
    ...[scalarAt(document, 'metadata', 'name') ?? [], ...rules.map((rule) => rule.resourceNames)].flat().map((span) => {
      const [name = '', ...rest] = span.value.split('.');
      return { span, name, groups: [rest.join('.') || 'none'] };
    }),
  ];
}
