import { posix } from 'node:path';
import { memoize, memoizeWeakly } from '../../base/memoize.js';
import type { Span } from '../../base/span.js';
import type { Steps } from '../../base/steps.js';
import type { TextEdit } from '../../edit/text-edit.js';
import { KeyedText } from '../../syntax/keyed-text.js';
import { isWithin, type SourceFile } from '../../workspace/source-file.js';
import { inForm, rewritten } from '../spelling.js';
import { Agreement } from './agreement.js';
import type { Comments } from './comments.js';
import type { Verdict } from './decisions.js';
import { tailOf } from './declarations.js';
import { GoStringJudge } from './go-strings.js';
import { commentAt, crdGroupAt, escaped, isCode, matchesIn, stringAt, textAt } from './regions.js';
import type { Renaming } from './renaming.js';
import { SchemaValues } from './schema-values.js';
import { surroundings, TextJudge } from './text.js';

/** With a line break for each `\n`, and every offset as it was, so that YAML in a Go string can be read. */
const unescapedTextOf = memoizeWeakly(({ text }: SourceFile) => text.replaceAll('\\n', ' \n'));

/** Everything that is not Go code: strings, markers, YAML, scripts, documents and the generators' inputs. */
export class Strings {
  private readonly agreement: Agreement;
  private readonly schemaValues: SchemaValues;
  private readonly text: TextJudge;
  private readonly go: GoStringJudge;
  private readonly tokens: RegExp;
  private readonly afterPackagePath: RegExp;
  private readonly movedNames: RegExp;
  private readonly derivedNames: readonly { readonly pattern: RegExp; readonly hasGroup?: boolean }[];
  /** Where `derivedNames` are tried. A search for each would be slow, since they start with a lookbehind. */
  private readonly anyDerivedName: RegExp;
  /** Where the declared spellings start, which the search leaves alone. */
  private readonly declared = memoize<SourceFile, Set<number>>(() => new Set());

  constructor(
    private readonly renaming: Renaming,
    private readonly comments: Comments,
  ) {
    const { oldKind, spelling, moves } = renaming;
    this.agreement = new Agreement(renaming);
    this.schemaValues = new SchemaValues(renaming);
    this.text = new TextJudge(renaming);
    this.go = new GoStringJudge(renaming, this.text);
    this.tokens = new RegExp(`(?:${[...spelling.tokens.keys()].join('|')})(?![A-Za-z\\d])`, 'g');
    const tails = oldKind.types.map((type) => tailOf(type.package.directory).split('/').map(escaped).join('[./]'));
    this.afterPackagePath = new RegExp(`\\b(?:${tails.join('|')})[.,]$`);
    const moved = new Set(moves.map(({ from }) => escaped(posix.basename(from))));
    // A lookbehind in front would be tried at every offset of a large manifest.
    this.movedNames = new RegExp(`(${[...moved].join('|') || '(?!)'})(?<=(?:/|- )\\1)(?![\\w-]|\\.\\w)`, 'g');
    const name = oldKind.name.toLowerCase();
    const derived = oldKind.versions.flatMap(
      ({ kind, registry }) => registry.conventions.namesDerivedFrom?.(kind) ?? [],
    );
    this.derivedNames = derived.map(({ before, after, hasGroup }) => ({
      pattern: new RegExp(`(?<=(?<![A-Za-z\\d])${escaped(before)})${name}${escaped(after)}(?![\\w-])`, 'y'),
      hasGroup,
    }));
    this.anyDerivedName = new RegExp(
      `${name}(?=${derived.map(({ after }) => escaped(after)).join('|') || '(?!)'})`,
      'g',
    );
  }

  *renameIn(files: readonly SourceFile[]): Steps {
    yield this.renameDeclared();
    for (const file of files) yield* this.renameInFile(file);
    yield* this.agreement.settle(files.filter((file) => file.isGo));
    this.schemaValues.settle();
  }

  /** One that says something else is a twin's, or a slip that has its own finding. */
  private renameDeclared(): void {
    const { oldKind, spelling } = this.renaming;
    for (const each of oldKind.sites.flatMap(({ spellings = [] }) => spellings)) {
      const edit = each.value === inForm(spelling.from, each.form) && rewritten(each, spelling.to);
      if (!edit || this.declared(edit.file).has(edit.span.start)) continue;
      this.declared(edit.file).add(edit.span.start);
      this.decide(edit, each.groups ? oldKind.verdictIn(each.groups) : 'ours');
    }
  }

  private decide({ file, span, newText }: TextEdit, verdict: Verdict | undefined): void {
    const startsString = file.isGo && stringAt(file, span.start)?.start === span.start - 1;
    if (verdict && startsString) this.agreement.decide({ file, span }, newText, verdict);
    else this.renaming.decisions.decide(file, span, newText, verdict);
  }

  private *renameInFile(file: SourceFile): Steps {
    const { search, spelling } = this.renaming;
    this.renamePaths(file);
    this.renameTypes(file);
    this.renameDerivedNames(file);
    yield;
    for (const span of search.matchesIn(file, this.tokens)) {
      if (this.declared(file).has(span.start)) continue;
      const token = textAt({ file, span });
      const isSingular = /singular: *"?$/i.test(file.text.slice(Math.max(0, span.start - 16), span.start));
      const newText = isSingular ? spelling.to.name.toLowerCase() : (spelling.tokens.get(token) ?? token);
      if (this.schemaValues.take({ file, span }, newText)) continue;
      const verdict = file.isGo ? this.verdictInGo(file, span) : this.text.verdictOn(file, span);
      yield this.decide({ file, span, newText }, verdict);
    }
  }

  private renameDerivedNames(file: SourceFile): void {
    const { spelling, decisions } = this.renaming;
    const candidates = matchesIn(file, this.anyDerivedName);
    for (const { pattern, hasGroup } of this.derivedNames) {
      for (const span of candidates) {
        pattern.lastIndex = span.start;
        if (pattern.test(file.text) && !isCode(file, span.start))
          decisions.decide(file, span, spelling.to.name.toLowerCase(), hasGroup ? 'ours' : 'likely');
      }
    }
  }

  private verdictInGo(file: SourceFile, span: Span): Verdict | undefined {
    if (commentAt(file, span.start)) return this.verdictInMarker(file, span) ?? this.text.byAffixes(file, span);
    const literal = stringAt(file, span.start);
    if (!literal || file.go.sectionAt(span.start)?.keyword === 'import') return undefined;
    const bounds = { start: literal.start + 1, end: literal.end - 1 };
    const isWhole =
      bounds.start === span.start && /^(\/(status|finalizers|scale))?$/.test(file.text.slice(span.end, bounds.end));
    const verdict = isWhole ? this.go.verdictOn(file, literal, textAt({ file, span })) : undefined;
    if (verdict && verdict !== 'unsure') return verdict;
    if (isWhole) return this.text.byCommand(file.text, span) ?? verdict;
    const isEscaped = file.text[literal.start] === '"' && textAt({ file, span: literal }).includes('\\n');
    const inText = this.text.verdictOn(file, span, isEscaped ? unescapedTextOf(file) : file.text, bounds);
    // A key such as "Thing/%s" may have to match one that is put together from the Kind.
    const isKey =
      bounds.start === span.start &&
      textAt({ file, span }) === this.renaming.oldKind.name &&
      /^[/:]\S*$/.test(file.text.slice(span.end, bounds.end));
    return inText ?? (isKey ? 'unsure' : undefined);
  }

  private verdictInMarker(file: SourceFile, span: Span): Verdict | undefined {
    const { oldKind } = this.renaming;
    const { before, token, after } = surroundings(file.text, span);
    if (token !== oldKind.plural || !/^\s*\/\/\s*\+.*\bresources=([^,]*[;{"])?$/.test(before)) return undefined;
    const groups = /\bgroups=(\{[^}]*|[^,\s]*)/.exec(before + after)?.[1];
    return this.text.verdictIn(groups?.split(/[;,]/).map((group) => group.replace(/["{]/g, '')) ?? []);
  }

  /** Go types that are named outside Go code: by their package's path, in a description, or in a generator's input. */
  private renameTypes(file: SourceFile): void {
    const { oldKind, search, declarations, decisions } = this.renaming;
    const rename = (newNames: ReadonlyMap<string, string>, follows: (before: string) => boolean): void => {
      for (const span of search.wordsIn(file, newNames)) {
        const { before, token } = surroundings(file.text, span);
        if (follows(before) && !isCode(file, span.start)) decisions.edit(file, span, newNames.get(token) ?? token);
      }
    };
    rename(declarations.apiTypes, (before) => this.afterPackagePath.test(before));

    if (
      oldKind.registry.conventions.generatorInputs?.some((input) => isWithin(oldKind.registry.pathOf(input), file.path))
    ) {
      const generated = declarations.all.filter((each) => each.file.isGenerated && /[A-Z]/.test(each.name));
      rename(new Map(generated.map(({ name, newName }) => [name, newName])), () => true);
    } else if (file.isGo && file.isGenerated) {
      rename(declarations.apiTypes, (before) => {
        const owner = /(\w+)\.SchemeGroupVersion\.WithKind\("$/.exec(before)?.[1];
        return owner !== undefined && this.go.verdictOnPackage(file, owner) === 'ours';
      });
      this.comments.renameInDescriptions(file, ({ start }) => {
        const section = stringAt(file, start) && file.go.sectionAt(start);
        return declarations.in(file.directory, section?.name ?? '') !== undefined;
      });
    } else if (file.isYaml) {
      this.comments.renameInDescriptions(file, (span) => this.isInOurDescription(file, span));
    }
  }

  private isInOurDescription(file: SourceFile, span: Span): boolean {
    return (
      this.renaming.oldKind.groups.includes(crdGroupAt({ file, span })) &&
      new KeyedText(file.text).isUnder(span.start, 'description')
    );
  }

  /** Paths of what moves, written from the root, from a directory above the file, or at the end of a longer path. */
  private renamePaths(file: SourceFile): void {
    const { oldKind, moves, decisions } = this.renaming;
    for (const { start, end } of matchesIn(file, this.movedNames)) {
      if (file.isGo && file.go.sectionAt(start)?.keyword === 'import') continue;
      const { before, token } = surroundings(file.text, { start, end });
      const written = (/[\w./-]*$/.exec(before)?.[0] ?? '') + token;
      // A diffstat cuts a long path short with dots.
      const tail = written.replace(/^(\.+\/)+/, '');
      const move = moves.find(
        ({ from }) =>
          posix.join(file.directory, written) === from ||
          `/${written}`.endsWith(`/${from}`) ||
          (tail.split('/').length > 2 && from.endsWith(`/${tail}`)),
      );
      if (move && !oldKind.isArchived(written)) decisions.edit(file, { start, end }, posix.basename(move.to));
    }
  }
}
