import { posix } from 'node:path';
import { withLineFeeds } from '../../base/line-endings.js';
import { clientPlural } from '../../catalog/plurals.js';
import type { Kind } from '../../layers/layer.js';
import type { Registry } from '../../layers/registry.js';
import type { Model, Patch, Shape } from '../../layers/writer.js';
import type { Project } from '../../go/project.js';
import { articleOf } from '../../base/article.js';
import { commentGroups } from '../../syntax/go/comments.js';
import type { Import } from '../../syntax/go/file.js';
import { contains, lineAround, type Span } from '../../base/span.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { textAt } from '../rename/regions.js';
import { Respelling, rewritten, wordsOf } from '../spelling.js';
import { isBoilerplate } from './siblings.js';

/** The Kind that is written, which may have no type yet. */
export interface Target {
  readonly registry: Registry;
  readonly shape: Shape;
  /** That of its type. */
  readonly directory: string;
  readonly codeNames: Readonly<Record<string, string>>;
}

/** Gives the qualifier under which the new code reaches a package that the model's file imports. */
export type Importer = (wanted: Import, qualifier: string) => string;

const GO_TOKEN = /(\/\/.*|\/\*[^]*?\*\/)|("(?:[^"\\\n]|\\.)*"|`[^`]*`)|(?:(?<![\w.])(\w+)\.)?([A-Za-z_]\w*)(\(\))?/g;

/** Re-spells the code of one Kind as another's. */
export class Copier {
  private readonly spelling: Respelling;
  private readonly codeNames: ReadonlyMap<string, string>;

  constructor(
    private readonly sibling: Kind,
    private readonly target: Target,
  ) {
    const { registry, shape, codeNames, directory } = target;
    this.spelling = new Respelling({ name: sibling.name, plural: registry.pluralOf(sibling) }, shape);
    const paired = Object.entries(registry.codeNamesOf(sibling)).flatMap(([role, name]) => {
      const own = codeNames[role];
      return own ? [[name, own] as const] : [];
    });
    this.codeNames = new Map([[`${sibling.type.package.directory}/`, `${directory}/`], ...paired]);
  }

  /** With line feeds, whatever the model's file has. */
  copy(model: Model, importer: Importer): string {
    const { file, span } = model;
    const patches = [
      ...(model.patches?.() ?? []),
      ...(file.isGo ? [...ownComments(model), ...ownElements(model)] : []),
      ...this.declaredIn(file),
    ];
    return withPatches(file, span, patches, (text) => (file.isGo ? this.code(text, file, importer) : text));
  }

  identifier(name: string): string {
    return this.codeNames.get(name) ?? this.word(name);
  }

  directory(directory: string): string {
    return this.codeNames.get(`${directory}/`)?.slice(0, -1) ?? directory;
  }

  /** The spellings that the sibling's sites declare. Go is copied token by token, so there only whole strings count. */
  private declaredIn(file: SourceFile): Patch[] {
    const { registry, shape } = this.target;
    const sites = registry.layers.flatMap((layer) => registry.sites(layer, this.sibling));
    return sites
      .flatMap(({ spellings = [] }) => spellings)
      .filter((each) => each.file === file && (!file.isGo || /^"[^"]*"$/.test(textAt(each))))
      .flatMap((each) => {
        const edit = rewritten(each, shape);
        if (!edit) return [];
        const { start, end } = each.span;
        const newText = file.text.slice(start, edit.span.start) + edit.newText + file.text.slice(edit.span.end, end);
        return [{ span: each.span, newText }];
      });
  }

  /** Unchanged, unless it is of a package that each Kind has for itself. */
  private imported(found: Import, file: SourceFile): Import {
    const { project } = this.target.registry;
    const from = project.packageAt(found.path, file)?.directory;
    const to = from === undefined ? from : this.directory(from);
    if (from === undefined || to === undefined || to === from) return found;
    const alias = found.alias?.replace(posix.basename(from), posix.basename(to));
    const path = posix.join(found.path, posix.relative(from, to));
    return { ...found, path, alias: alias === found.alias ? undefined : alias };
  }

  private code(text: string, file: SourceFile, importer: Importer): string {
    return text.replace(GO_TOKEN, (...[, comment, quoted, qualifier, name = '', call = '']: (string | undefined)[]) => {
      if (comment ?? quoted) return this.prose(comment ?? quoted ?? '', comment !== undefined);
      const found =
        qualifier && /^[A-Z]/.test(name) ? this.target.registry.project.importOf(file, qualifier) : undefined;
      // A struct of some layer may be named exactly like the Kind, whose type is then qualified.
      const isType = name === this.sibling.name && (found ?? file.directory === this.sibling.type.package.directory);
      const respelled = isType
        ? this.target.shape.name + call
        : ((call ? this.codeNames.get(name + call) : undefined) ?? this.identifier(name) + call);
      if (!qualifier) return respelled;
      if (!found) return `${this.identifier(qualifier)}.${respelled}`;
      const wanted = this.imported(found, file);
      return `${importer(wanted, wanted === found ? qualifier : (wanted.alias ?? posix.basename(wanted.path)))}.${respelled}`;
    });
  }

  private word(word: string): string {
    const { from, to } = this.spelling;
    return (
      this.spelling.respell(word, 'go') ??
      this.spelling.respellShortened(word) ??
      word.replace(from.name.toLowerCase(), to.name.toLowerCase())
    );
  }

  private prose(text: string, isComment: boolean): string {
    const { from, to, tokens } = this.spelling;
    const spaced = (name: string): RegExp => new RegExp(String.raw`\b${wordsOf(name).join(' ')}\b`, 'i');
    const forms = [
      [clientPlural(from.name), clientPlural(to.name)],
      [from.name, to.name],
    ] as const;
    // In a sentence, a one-word name may be in lower case, which would not do for several words.
    const names = isComment
      ? new Map([...this.codeNames, [from.name.toLowerCase(), to.name], [from.name, to.name]])
      : tokens;
    let result = text.replace(/\w+/g, (word) => names.get(word) ?? this.word(word));
    for (const [old, fresh] of wordsOf(from.name).length > 1 ? forms : []) result = result.replace(spaced(old), fresh);
    return result.replace(new RegExp(String.raw`\ban?(?= ${to.name}\b)`, 'g'), articleOf(to.name));
  }
}

/** A part of a file, with line feeds. Of patches that overlap, the first and longest wins. */
export function withPatches(
  file: SourceFile,
  span: Span,
  patches: readonly Patch[],
  copy = (text: string) => text,
): string {
  const inOrder = patches
    .filter((patch) => contains(span, patch.span))
    .sort((a, b) => a.span.start - b.span.start || b.span.end - a.span.end);
  let [result, copied] = ['', span.start];
  for (const patch of [...inOrder, { span: { start: span.end, end: span.end }, newText: '' }]) {
    if (patch.span.start < copied) continue;
    result += copy(file.text.slice(copied, patch.span.start)) + patch.newText;
    copied = patch.span.end;
  }
  return withLineFeeds(result);
}

/** Code of a file as it is, but for the names of the packages that it uses. */
export function qualified(project: Project, file: SourceFile, code: string, importer: Importer): string {
  return code.replace(GO_TOKEN, (token, _comment, _quoted, qualifier: string | undefined) => {
    const found = qualifier && project.importOf(file, qualifier);
    return found ? importer(found, qualifier) + token.slice(qualifier.length) : token;
  });
}

/** An acronym is read letter by letter. */
function ownComments(model: Model): Patch[] {
  const { file, span } = model;
  const groups = commentGroups(file.go).filter((group) => contains(span, group));
  return groups
    .filter((group) => !isBoilerplate(file.text.slice(group.start, group.end), model))
    .map(({ start, end, trailing }) => {
      const next = /^\r?\n[ \t]*/.exec(file.text.slice(end, end + 40))?.[0].length ?? 0;
      return { span: trailing ? { start: start - 1, end } : { start, end: end + next }, newText: '' };
    });
}

export const OWN_FIELD = /\.(Spec|Status)\.\w/;

/** The entries of a map that read the Kind's own fields, such as those that a selector can match. */
function ownElements({ file, span }: Model): Patch[] {
  const sections = file.go.sections.filter(
    ({ start, end, text }) => start < span.end && span.start < end && OWN_FIELD.test(text),
  );
  return sections
    .flatMap((section) => file.go.find('composite', section))
    .flatMap(({ elements }) => elements)
    .filter(({ key, start, end }) => key?.kind === 'string' && OWN_FIELD.test(file.text.slice(start, end)))
    .map(({ start, end }) => {
      const line = lineAround(file.text, start);
      const isAlone = file.text.slice(line.start, start).trim() === '' && /^,\s*$/.test(file.text.slice(end, line.end));
      const span = isAlone
        ? { start: line.start, end: line.end + 1 }
        : { start, end: end + Number(file.text[end] === ',') };
      return { span, newText: '' };
    });
}
