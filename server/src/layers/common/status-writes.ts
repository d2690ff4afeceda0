// How a repository's code writes a Kind's status. Without types, a variable is known by the line that declares it.
import { nameOf, type Call } from '../../syntax/go/ast.js';
import type { Section } from '../../syntax/go/file.js';
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import { lineAround } from '../../base/span.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Kind } from '../layer.js';
import type { Registry } from '../registry.js';

export interface StatusWrites {
  /** A file that saves the object with a plain Update or Patch, in a package that sets the status. */
  readonly plain?: SourceFile;
  /** Whether any code writes to /status, which fails without the subresource. */
  readonly toSubresource: boolean;
}

const WRITE = /^(?:Update|Patch|Apply)(?:$|Status|Resource|Object)/;
const SUBRESOURCE = /\.(?:Status\(\)|SubResource\("status"\))\.\s*\w+\(|\.\s*\w+Status\(|, "status",?\s*\)$/;
/** Cluster API's and Flux's patch helpers send the status to /status themselves. */
const PATCH_HELPER = /(?:helper|patcher)\.Patch\(/i;

/** What precedes the type in `x *T`, `var x T`, `x := &T{}`, `x := new(T)` and `x, ok := y.(*T)`. */
const DECLARES = /(\w+)(?:\s+(?:\[\])?\*?|(?:, \w+)? :?= (?:&|new\(|[\w.]+\(\*)?)$/;
/** `x := y`, `x := y.DeepCopy()`, `x := &y.Items[i]` and `for _, x := range y.Items`. */
const COPIES = /(\w+) :?= (?:range )?[&*]?(\w+)(?:\.DeepCopy\(\)|\.Items\b|\s*\{?\r?$)/gm;
const SETS_STATUS = /\b(\w+)\.Status\b[\w.[\]]*(?: [+-]?= |\+\+)|&(\w+)\.Status\b/g;

/** What a function's text must have before it is worth parsing for a fact. */
const SIGNS: Record<keyof Use, RegExp> = {
  setsStatus: new RegExp(`${SETS_STATUS.source}|\\bStatus:`),
  writesObject: /\.\s*(?:Update|Patch|Apply)(?:\(|Resource|Object)/,
  writesSubresource:
    /\.Status\(\)\.|"status",?\s*\)|\.\s*(?:Update|Patch|Apply)Status\w*\(|(?:[hH]elper|[pP]atcher)\.Patch\(/,
};

const functionsWithSignOf = memoizeWeakly((file: SourceFile) =>
  memoize((fact: keyof Use) =>
    file.mayMatch(SIGNS[fact])
      ? file.go.sections.filter(({ keyword, text }) => keyword === 'func' && SIGNS[fact].test(text))
      : [],
  ),
);

export const statusWritesIn = memoizeWeakly((registry: Registry) =>
  memoize((kind: Kind): StatusWrites => {
    // A project's controllers may lie outside the directory of its API, and outside its module.
    const files = registry.project.snapshot.files.filter(
      (file) => file.isGo && !file.isTest && file.includes(kind.name) && !file.isGenerated,
    );
    const candidatesIn = (file: SourceFile, fact: keyof Use): Section[] =>
      functionsWithSignOf(file)(fact).filter(({ text }) => text.includes(kind.name));
    const shows = (file: SourceFile, ...facts: (keyof Use)[]): boolean =>
      facts.every((fact) => candidatesIn(file, fact).length > 0) &&
      facts.every((fact) => candidatesIn(file, fact).some((section) => useIn(file, section, kind, registry)[fact]));
    const isBesideSetter = (file: SourceFile): boolean =>
      candidatesIn(file, 'writesObject').length > 0 &&
      files.some((each) => each.directory === file.directory && shows(each, 'setsStatus'));
    return {
      plain:
        files.find((file) => shows(file, 'writesObject', 'setsStatus')) ??
        files.find((file) => isBesideSetter(file) && shows(file, 'writesObject')),
      toSubresource: files.some((file) => shows(file, 'writesSubresource')),
    };
  }),
);

interface Use {
  readonly setsStatus: boolean;
  readonly writesObject: boolean;
  readonly writesSubresource: boolean;
}

function useIn(file: SourceFile, section: Section, kind: Kind, registry: Registry): Use {
  const { text } = section;
  const typedClient = `\\.(?:${kind.name}|${registry.pluralOf(kind)})\\(`;
  const mentions = registry.mentions
    .within(file, section)
    .filter((each) => each.kind === kind && (each.role === 'type' || each.role === 'list'));
  const variables = new Set([
    ...mentions.map(
      ({ span }) => DECLARES.exec(file.text.slice(lineAround(file.text, span.start).start, span.start))?.[1],
    ),
    ...[...text.matchAll(new RegExp(`(\\w+), \\w+ :?= .*${typedClient}`, 'gi'))].map((match) => match[1]),
  ]);
  for (const [, copy, original] of text.matchAll(COPIES)) if (variables.has(original)) variables.add(copy);
  variables.delete(undefined);

  const isOnKind = ({ callee, args }: Call): boolean =>
    new RegExp(typedClient, 'i').test(file.text.slice(callee.start, callee.end)) ||
    args.some(({ start, end }) => variables.has(/^&?(\w+)$/.exec(file.text.slice(start, end))?.[1]));
  const writes = file.go
    .find('call', section)
    .filter((call) => WRITE.test(nameOf(call.callee) ?? '') && isOnKind(call))
    .map(({ start, end }) => file.text.slice(start, end));
  const isSubresource = (call: string): boolean => SUBRESOURCE.test(call) || PATCH_HELPER.test(call);
  const hasStatusLiteral = file.go
    .find('composite', section)
    .some(
      ({ type, elements }) =>
        registry.mentions.of(file, type)?.kind === kind && elements.some(({ key }) => nameOf(key) === 'Status'),
    );
  return {
    setsStatus:
      hasStatusLiteral || [...text.matchAll(SETS_STATUS)].some((match) => variables.has(match[1] ?? match[2])),
    writesObject: !writes.every(isSubresource),
    writesSubresource: writes.some(isSubresource),
  };
}
