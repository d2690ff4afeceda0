import { nameOf, type Composite, type Node } from '../../syntax/go/ast.js';
import { contains, lineAround, type Span } from '../../base/span.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import type { Verdict } from './decisions.js';
import { nodesAround } from './members.js';
import { textAt } from './regions.js';
import type { Renaming } from './renaming.js';
import type { TextJudge } from './text.js';

const GROUP_FIELD = /^(api)?(Groups?|GroupVersion)$|^apiVersion$/i;

/** How far, in characters, the names of other Kinds may be for a string to count as one of a table of them. */
const PEER_DISTANCE = 600;

/** Whether a string follows a word that makes it the name of a command, a controller or a metric, and not the Kind's. */
export function isLabel(before: string): boolean {
  return /(\bUse|Alias(es)?|Subsystem|\bControllers|ControllerName)\b *(:?=|:)[^=:]*$/i.test(before);
}

/** A directory that is named like the Kind holds stored data, which a rename does not move. */
export function isPathStep({ file, span }: Location): boolean {
  const line = textAt({ file, span: lineAround(file.text, span.start) });
  return /path\.Join\(|(Prefix|Dir|Directory)\b *:?=|[dD]irs\[/.test(line);
}

/** Decides whose a Go string is that holds nothing but the Kind's name or plural, and perhaps a subresource. */
export class GoStringJudge {
  constructor(
    private readonly renaming: Renaming,
    private readonly text: TextJudge,
  ) {}

  verdictOn(file: SourceFile, literal: Span, token: string): Verdict | undefined {
    const { oldKind, declarations } = this.renaming;
    const isKind = token === oldKind.name || token === `${oldKind.name}List`;
    const line = lineAround(file.text, literal.start);
    const [before, after] = [file.text.slice(line.start, literal.start), file.text.slice(literal.end, line.end)];

    if (isLabel(before)) return token === oldKind.name.toLowerCase() ? undefined : 'unsure';
    const declared = /^\s*(?:const |var )?(\w+)[^=]*= *$/.exec(before)?.[1];
    if (
      declared &&
      declarations.in(file.directory, declared)?.file === file &&
      (!isKind || /^kind|Kind/.test(declared))
    )
      return 'ours';
    // `v1.Resource("things")` and `v1.SchemeGroupVersion.WithKind("Thing")` say whose they are.
    const owner = /(\w+)\.(?:\w+\.With)?(?:Resource|Kind)\($/.exec(before)?.[1];
    const byOwner = owner === undefined ? undefined : this.verdictOnPackage(file, owner);
    if (byOwner) return byOwner;

    const isOwn = oldKind.ownFiles.has(file)
      ? !oldKind.declaresTypesIn(file.directory)
      : declarations.generatedFiles.has(file);
    if (file.isGenerated && !isOwn) return undefined;
    const isSingular = !isKind && token !== oldKind.plural && token === oldKind.name.toLowerCase();
    if (isSingular) {
      const isLogKey = /Field\w*\($/.test(before) || (after.startsWith(':') && !before.includes('case '));
      return (isOwn && !isLogKey) || /Singular\w*( +string)? *[:=] *$/.test(before) ? 'ours' : undefined;
    }

    const nodes = nodesAround({ file, span: literal });
    const literals = nodes.filter((node) => node.kind === 'composite').reverse();
    const isKey = /^[:\]]/.test(after) && !/^\s*case /.test(before);
    const label = wordsAround({ file, span: literal }, nodes, keyAround(literals, literal));
    const hasRole = !isKey && (isKind ? /kind/i : /resource|plural|reactor/i).test(label);
    const [inner, outer] = literals;
    // An object's own type outweighs whatever stands for its API version.
    const isOwnMeta = isKind && nameOf(inner?.type) === 'TypeMeta' && nameOf(outer?.type) === token;
    if (isOwnMeta && outer && this.verdictOnType(file, [outer]) === 'ours') return 'ours';
    const byGroup = isKey || (isKind && !hasRole) ? undefined : this.verdictOnGroupOf(file, literals, line);
    if (isLabel(`${keyAround(literals, literal)}:`)) return 'unsure';
    if (byGroup ?? isOwn) return byGroup ?? 'ours';
    if (isKind && hasRole) {
      const byType = this.verdictOnType(file, literals);
      if (byType) return byType;
    }
    if (isKind && isKey && /kind/i.test(mapNameOf(file, literals[0], after) ?? before)) return 'likely';
    const isBesideKind = token === oldKind.plural && (before + after).includes(`"${oldKind.name}"`);
    if (isBesideKind && oldKind.declaresTypesIn(file.directory)) return 'ours';
    if (!hasRole && isPathStep({ file, span: literal })) return 'unsure';
    // What a function compares with one Kind's name, it compares with the others'.
    const isCompared = !file.isTest && /(\bcase|[=!]=) $/.test(before);
    const near = (isCompared && file.go.sectionAt(literal.start)) || {
      start: Math.max(0, literal.start - PEER_DISTANCE),
      end: literal.end + PEER_DISTANCE,
    };
    const isArgument = nodes.at(-2)?.kind === 'call';
    // A mere set of words may be one of features, which are named like Kinds.
    const isEntry = !isArgument && !(isKind && /^: +true/.test(after));
    if ((hasRole || isEntry) && this.hasPeers(file, near, token)) return isKind && isKey ? 'likely' : 'ours';
    return hasRole ? 'likely' : 'unsure';
  }

  verdictOnPackage(file: SourceFile, qualifier: string): Verdict | undefined {
    const { project, oldKind } = this.renaming;
    const imported = project.importOf(file, qualifier);
    if (!imported) return undefined;
    const directory = project.packageAt(imported.path, file)?.directory;
    if (oldKind.declaresTypesIn(directory)) return 'ours';
    return directory === undefined || project.packages.get(directory)?.type(oldKind.name) ? 'foreign' : undefined;
  }

  /** By the group that the nearest literal around it states, or that its line does. */
  private verdictOnGroupOf(file: SourceFile, literals: readonly Composite[], line: Span): Verdict | undefined {
    const { project } = this.renaming;
    const isGroup = (key: Node | undefined): boolean =>
      GROUP_FIELD.test(key?.kind === 'string' ? key.value : (nameOf(key) ?? ''));
    const value = literals.flatMap(({ elements }) => elements).find(({ key }) => isGroup(key))?.value;
    if (!value) {
      const stated = /"([a-z.-]+\.(?:org|io|com|dev))(?:\/v\d\w*)?"/.exec(file.text.slice(line.start, line.end))?.[1];
      return stated === undefined ? undefined : this.text.verdictIn([stated]);
    }
    const values = value.kind === 'composite' ? value.elements.map((element) => element.value) : [value];
    const groups = values.flatMap((each) => project.stringOf(file, each)?.value ?? []);
    if (groups.length === values.length) return this.text.verdictIn(groups);
    const qualifier = /^\w+/.exec(textAt({ file, span: values[0] ?? value }))?.[0];
    return qualifier === undefined ? undefined : this.verdictOnPackage(file, qualifier);
  }

  /** The Kind in a literal of our own type, or of a type of the workspace, is ours; in a namesake's, it is not. */
  private verdictOnType(file: SourceFile, literals: readonly Composite[]): Verdict | undefined {
    const { project, oldKind } = this.renaming;
    for (const { type } of literals) {
      if (type?.kind !== 'name') continue;
      if (type.qualifier !== undefined && [oldKind.name, `${oldKind.name}List`].includes(type.name))
        return this.verdictOnPackage(file, type.qualifier);
      if (project.resolve(file, type)) return 'ours';
    }
    return undefined;
  }

  private hasPeers(file: SourceFile, { start, end }: Span, token: string): boolean {
    const around = file.text.slice(start, end).toLowerCase();
    const isPlural = token.toLowerCase() === this.renaming.oldKind.plural;
    return this.renaming.oldKind.peers.some(({ name, plural }) =>
      around.includes(`"${isPlural ? plural : name.toLowerCase()}"`),
    );
  }
}

/** The code that may say what a string is for: its line, its key, and the subject of its `switch`. */
function wordsAround({ file, span }: Location, nodes: readonly Node[], key: string): string {
  const line = lineAround(file.text, span.start);
  const before = file.text.slice(line.start, span.start).replace(/"[^"]* [^"]*"/g, '');
  const after = file.text
    .slice(span.end, line.end)
    .replace(/"([^"]*)"|\/\/.*/g, (_, text: string = '') => (/^[a-z]+$/.test(text) ? text : ''));
  const switched = /^\s*case /.test(before) ? nodes.findLast((node) => node.kind === 'switch')?.subject : undefined;
  return [before, after, key, switched ? textAt({ file, span: switched }) : ''].join(' ');
}

/** What stands before a map's literal on its line, such as `var byKind = `. Undefined for an index. */
function mapNameOf({ text }: SourceFile, literal: Composite | undefined, after: string): string | undefined {
  return literal && after.startsWith(':')
    ? text.slice(lineAround(text, literal.start).start, literal.start)
    : undefined;
}

/** The key of the nearest element that has one, for a string in a list of several lines. */
function keyAround(literals: readonly Composite[], span: Span): string {
  const keyed = literals
    .slice(0, 2)
    .flatMap(({ elements }) => elements.filter((each) => each.key && contains(each, span)));
  return nameOf(keyed[0]?.key) ?? '';
}
