// The tables and fixed sentences of the reference, read from the source of Felix's own generator.
import { diffArrays } from 'diff';
import type { Span } from '../../../../base/span.js';
import type { Project } from '../../../../go/project.js';
import type { Node } from '../../../../syntax/go/ast.js';
import { unquote } from '../../../../syntax/go/strings.js';
import type { SourceFile } from '../../../../workspace/source-file.js';

export interface Wording {
  /** Each title starts with the number that it is sorted by. */
  readonly groups: readonly { readonly pattern: string; readonly title: string }[];
  readonly otherGroup: string | undefined;
  /** The parameters without a field that the reference leaves out. */
  readonly unlisted: ReadonlySet<string>;
  /** The clauses of its switches, by the Go type or the parameter's name that they are for. */
  readonly clauses: ReadonlyMap<string, readonly Clause[]>;
  /** Schemas that are set for a Go type afterwards. */
  readonly overrides: ReadonlyMap<string, string>;
  readonly code: string;
}

export interface Clause {
  readonly code: string;
  /** The constant strings of its body, in order. */
  readonly strings: readonly string[];
}

const GROUP_TITLE = /^\d\d \S/;
const OVERRIDE = /\.GoType == "([^"]+)" \{\s*\w+\.YAMLSchema = ("(?:[^"\\]|\\.)*")$/gm;

/** Without comments, indentation and blank lines. */
export function codeOf({ text, go }: SourceFile, { start, end }: Span): string {
  const comments = go.comments.filter((comment) => comment.start >= start && comment.end <= end);
  const starts = [start, ...comments.map((comment) => comment.end)];
  const code = starts.map((from, index) => text.slice(from, comments[index]?.start ?? end)).join('');
  return code.replace(/\s*\n\s*/g, '\n').replace(/[ \t]+/g, ' ');
}

export function wordingIn(project: Project, file: SourceFile): Wording {
  const textOf = (node: Node | undefined): string | undefined =>
    node?.kind === 'name' ? undefined : project.stringOf(file, node)?.value;
  const values = file.go.declarationsOf('var').flatMap((each) => ('value' in each && each.value) || []);
  const groups = values
    .flatMap((value) => (value.kind === 'composite' ? value.elements : []))
    .map(({ key, value }) => ({ pattern: textOf(key) ?? '', title: textOf(value) ?? '' }))
    .filter(({ title }) => GROUP_TITLE.test(title));
  const sets = values.flatMap((value) => (value.kind === 'call' ? value.args : []));

  const functions = file.go.sections.filter(({ keyword }) => keyword === 'func');
  const clauses = new Map<string, Clause[]>();
  for (const clause of functions.flatMap((each) => file.go.find('switch', each)).flatMap(({ cases }) => cases)) {
    const body = { start: clause.values.at(-1)?.end ?? clause.end, end: clause.end };
    const sums = file.go.find('binary', body).filter(({ operator }) => operator === '+');
    const strings = [...sums, ...file.go.find('string', body)]
      .filter((node) => !sums.some((sum) => sum !== node && sum.start <= node.start && node.end <= sum.end))
      .sort((a, b) => a.start - b.start)
      .flatMap((node) => textOf(node) ?? []);
    for (const label of clause.values.flatMap((value) => textOf(value) ?? []))
      clauses.set(label, [...(clauses.get(label) ?? []), { code: codeOf(file, body), strings }]);
  }
  const code = codeOf(file, { start: 0, end: file.text.length });
  return {
    groups,
    otherGroup: /^return "(\d\d [^"]+)"$/m.exec(code)?.[1],
    unlisted: new Set(sets.flatMap((node) => textOf(node) ?? [])),
    clauses,
    overrides: new Map([...code.matchAll(OVERRIDE)].map(([, goType = '', text = '']) => [goType, unquote(text)])),
    code,
  };
}

/** Whether the generator may write other text than before, by a change that `wordingIn` does not follow. */
export function differInLogic(before: readonly SourceFile[], after: readonly SourceFile[]): boolean {
  const [old, fresh] = [logicOf(before), logicOf(after)];
  const names = new Set([...old.values()].join('\n').match(/\w+/g));
  return [...fresh].some(([name, code]) =>
    diffArrays((old.get(name) ?? '').split('\n'), code.split('\n')).some(({ added, removed, value }) =>
      removed ? old.has(name) : added && value.some((line) => mayShapeText(line, old.has(name), names)),
    ),
  );
}

/** By name. The tables are left out, and so are the clauses and overrides that only give a type its sentence. */
function logicOf(files: readonly SourceFile[]): Map<string, string> {
  const sentence =
    /^case ".*":\n\w+ = "(?:[^"\\]|\\.)*"\n(?=case |default:)|^if \w+\.GoType == ".*" \{\n\w+\.YAMLSchema = ".*"\n\}\n/gm;
  return new Map(
    files.flatMap((file) =>
      file.go.sections
        .filter(({ keyword, text }) => keyword !== 'import' && !(keyword === 'var' && /^\s*"/m.test(text)))
        .map((section) => [
          `${file.directory} ${section.name || section.keyword}`,
          codeOf(file, section).replace(sentence, ''),
        ]),
    ),
  );
}

/** A new line is harmless if all that it can do is to keep notes of its own, or to fail. */
function mayShapeText(line: string, isInOldCode: boolean, oldNames: ReadonlySet<string>): boolean {
  const [, target, member] = /^(\w+)([.[]\S+)?(?:, \S+)* [-+]?= /.exec(line) ?? [];
  if (member || /\bPrint/.test(line)) return true;
  if (!isInOldCode) return false;
  const isOwn = (name: string | undefined): boolean => name !== undefined && !oldNames.has(name);
  if (target) return !isOwn(target);
  return !/^(var |if |\}$|return nil, |")/.test(line) && !line.match(/\w+/g)?.some(isOwn);
}
