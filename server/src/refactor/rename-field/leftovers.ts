import { celNameOf } from '../../api/cel/types.js';
import { yamlDocuments } from '../../api/resource-rules.js';
import { placesOf } from '../../api/schema/index.js';
import { lineAround, spanAt, type Span } from '../../base/span.js';
import { flatMapInSteps, type Steps } from '../../base/steps.js';
import type { KindField } from '../../layers/fields/kind-field.js';
import { documentSpans } from '../../syntax/yaml.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import type { Leftover } from '../rename/leftovers.js';
import { commentAt, escaped, stringAt } from '../rename/regions.js';
import { wordsIn, type FieldNames } from './names.js';

const PROSE = /\.(md|mdx|txt|rst|adoc|html)$/i;
const CRD_DOCUMENT = /^kind: *["']?CustomResourceDefinition\b/m;

/** How the old names are searched for. One word is common in any repository, so it counts only beside its owner's name. */
export class Mentions {
  /** What a file must hold, in any case, to have a mention or a site. */
  readonly any: RegExp;
  /** The names afterwards, which may differ from an old one only in case. */
  private readonly kept: readonly (string | undefined)[];
  private readonly isDistinctive: boolean;
  private readonly namesKind: RegExp;
  private readonly qualified: RegExp;

  constructor(
    private readonly field: KindField,
    to: FieldNames,
  ) {
    const { name, jsonName, roots, all, index } = field;
    const changed = [name === to.name ? [] : name, jsonName === to.jsonName ? [] : (jsonName ?? [])].flat();
    if (jsonName !== undefined && jsonName !== to.jsonName) changed.push(celNameOf(jsonName));
    this.isDistinctive = wordsIn(name).length > 1;
    this.any = new RegExp([...new Set(changed)].map(escaped).join('|'), 'gi');
    this.kept = [to.name, to.jsonName];
    // The stem fits a plural too.
    const kinds = new Set(roots.map((root) => root.name.replace(/y$/, '')));
    this.namesKind = new RegExp(String.raw`\b(?:${[...kinds].join('|')})(?:y|ies|e?s)?(?:List)?\b`, 'i');
    const parents = placesOf(index.project, field.file, field.field).flatMap(
      ({ parent, kind }) => /([^.[\]*]+)[.[\]*]*$/.exec(parent?.path ?? '')?.[1] ?? kind.name,
    );
    const owners = [...new Set([...parents, ...all.map(({ owner }) => owner.declaration.name.name)])];
    this.qualified = new RegExp(
      String.raw`\b(?:${owners.map(escaped).join('|')})(?:\[[^\]]*\]|/\d+)?(?:\.\??|/|\[['"])$`,
      'i',
    );
  }

  /** Every mention in a string, a comment or another kind of file that is not among the spans that are dealt with. */
  *in(files: readonly SourceFile[], handled: (file: SourceFile) => readonly Span[]): Steps<Leftover[]> {
    return yield* flatMapInSteps(files, (file) => {
      if (!this.isDistinctive && !file.mayMatch(this.namesKind) && !file.includes('FieldByName(')) return [];
      const { text } = file;
      return this.partsOf(file).flatMap((part) =>
        [...text.slice(part.start, part.end).matchAll(this.any)].flatMap(({ 0: word, index }): Leftover[] => {
          const span = { start: part.start + index, end: part.start + index + word.length };
          const isWord = !this.kept.includes(word) && !/\w/.test(text.charAt(span.start - 1) + text.charAt(span.end));
          const reason = isWord && !spanAt(handled(file), span.start) && this.reasonFor({ file, span }, part);
          return reason ? [{ file, span, reason }] : [];
        }),
      );
    });
  }

  /** A CRD follows its types, whose own mentions are listed. */
  private partsOf({ text, isYaml }: SourceFile): Span[] {
    if (!isYaml) return [{ start: 0, end: text.length }];
    return documentSpans(text).filter(({ start, end }) => !CRD_DOCUMENT.test(text.slice(start, end)));
  }

  private reasonFor({ file, span }: Location, part: Span): Leftover['reason'] | undefined {
    const { text } = file;
    const line = lineAround(text, span.start);
    const before = text.slice(Math.max(line.start, span.start - 200), span.start);
    const after = text.slice(span.end, Math.min(line.end, span.end + 200));
    const word = text.slice(span.start, span.end);
    const comment = file.isGo ? commentAt(file, span.start) : undefined;
    const string = file.isGo ? stringAt(file, span.start) : undefined;
    // Go code has been resolved, and a tag belongs to another field.
    if (file.isGo && !comment && (!string || /\b(json|yaml|protobuf):"[^"]*$/.test(before))) return undefined;
    if (before.endsWith('FieldByName("') && word === this.field.name) return 'doubt';

    const isKey = /(^|[\s{,'"-])$/.test(before) && /^\\?['"]?\s*:/.test(after) && !comment;
    const source = text.slice(part.start, part.end);
    if (isKey && file.isYaml && /^kind:/m.test(source)) {
      // The keys of an object that could be parsed have been resolved, unless its Kind was not.
      if (!source.match(/\bkind: .*/g)?.some((each) => this.namesKind.test(each))) return undefined;
      if (!this.isDistinctive && yamlDocuments(file, ({ start }) => start === part.start)[0]?.error === undefined)
        return undefined;
    }
    const isOurKey = isKey && word === this.field.jsonName && this.namesKind.test(source);
    const isQualified = this.qualified.test(before) && this.namesKind.test(source);
    if (!this.isDistinctive && !isQualified && !isOurKey) return undefined;
    if (comment)
      return /^\s*\/\/\s*\+/.test(text.slice(line.start, line.end)) && before.endsWith('.') ? 'doubt' : 'text';
    if (PROSE.test(file.path) || /^\s*#/.test(before)) return 'text';
    return !string || isKey || (/["`./]$/.test(before) && /^[\\"`.=/[]/.test(after)) ? 'doubt' : 'text';
  }
}
