// An apply configuration's constructor and, for a Kind, its Extract functions, which are taken from another Kind.
import { lowerFirst } from '../clients/shapes.js';
import { SUFFIX, type Committed, type Func } from './committed.js';
import type { Client } from './selection.js';
import { Uncertain, type Target, type Tree } from './tree.js';

/** Only where a name is known to stand: a Kind may be called `Status` or `Object`. */
function renamed(text: string, old: string, name: string): string {
  const before = String.raw`\b[eE]xtract|^func |^// (?=\S+ constructs)|of the |unmodified |WithKind\("|\0\.|Type\("(?:[^"]*\.)?`;
  const places = String.raw`(?<=${before})${old}(?=(?:From|Status)?\b)|\b${old}(?=${SUFFIX})`;
  const variables = String.raw`(?<=^// |found in |\()${lowerFirst(old)}(?= for |\. If| must| \*|[,.])`;
  return text.replace(new RegExp(`${places}|${variables}`, 'gm'), (match) => (match === old ? name : lowerFirst(name)));
}

function inScope(text: string, { isNamespaced }: Client): string {
  const cluster = text.replace(/^\tb\.WithNamespace\(.*\n/m, '').replace('(name, namespace string)', '(name string)');
  if (!isNamespaced) return cluster;
  return cluster
    .replace('(name string)', '(name, namespace string)')
    .replace(/^\tb\.WithName\((.*)\)\n/m, '$&\tb.WithNamespace($1space)\n');
}

export function constructorsOf(
  tree: Tree,
  target: Target,
  name: string,
  client: Client | undefined,
  hasTypeMeta: boolean,
): string[] {
  const model = tree.model();
  const type = name + SUFFIX;
  const marker = model.functions().filter((each) => hasTypeMeta && each.name === `Is${SUFFIX}`);
  const markers = marker.map((each) => model.movedTo(name, each));
  if (client) return [...functionsOfKind(tree, target, name, client), ...markers];
  const comment = renamed(model.functions()[0]?.text.replace(/^func [^]*/m, '') ?? '', model.name ?? '', name).replace(
    name,
    type,
  );
  const body = hasTypeMeta
    ? [`b := &${type}{}`, `b.WithKind("${name}")`, `b.WithAPIVersion("${target.apiVersion}")`, 'return b']
    : [`return &${type}{}`];
  return [`${comment}func ${name}() *${type} {\n\t${body.join('\n\t')}\n}`, ...markers];
}

function functionsOfKind(tree: Tree, target: Target, name: string, client: Client): string[] {
  const kinds = tree.listedIn(target).filter((each) => each.isKind);
  const donor = kinds.find((each) => each.name === name) ?? kinds[0];
  if (!donor) throw new Uncertain("no other Kind of its package shows how the generator writes a Kind's functions");
  const copied = (from: Committed, { text }: Func): string => inScope(renamed(text, from.name ?? '', name), client);
  const takes = (each: Func): string | undefined => /^[eE]xtract/.exec(each.name)?.[0];
  const named = (wanted: string): string[] =>
    donor.functions().flatMap((each) => (each.name === wanted ? copied(donor, each) : []));
  const [constructor = ''] = named(donor.name ?? '');
  if (!donor.functions().some(takes)) return [constructor];

  const [from] = named(`Extract${donor.name}From`);
  const [main = ''] = named(`Extract${donor.name}`);
  if (from) return [constructor, from, main, ...client.subresources.map((each) => extractorOf(main, name, each))];

  // Before Kubernetes 1.35 only the status had a function, and all called an unexported one.
  const withStatus = kinds.flatMap((kind) =>
    kind.functions().flatMap((each) => (each.name === `Extract${kind.name}Status` ? copied(kind, each) : [])),
  );
  if (client.hasStatus && withStatus.length === 0)
    throw new Uncertain('no other Kind of its package shows how the generator extracts a status');
  return [constructor, main, ...withStatus.slice(0, Number(client.hasStatus)), ...named(`extract${donor.name}`)];
}

/** It is the function for the main resource, with another name, comment and argument. */
function extractorOf(main: string, name: string, subresource: string): string {
  const own = `Extract${name}${subresource.toLowerCase().replace(/(?<!\w)\w/g, (letter) => letter.toUpperCase())}`;
  const [opening = ''] = main.split('\n', 1);
  const code = main.slice(main.indexOf('\nfunc ') + 1).replace('"")', `"${subresource}")`);
  return `${opening}\n// ${lowerFirst(name)} for the ${subresource} subresource.\n${code}`.replace(
    new RegExp(`(?<=^// |^func )Extract${name}`, 'gm'),
    own,
  );
}
