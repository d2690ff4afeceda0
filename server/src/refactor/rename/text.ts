import { posix } from 'node:path';
import { memoize } from '../../base/memoize.js';
import { lineAround, type Span } from '../../base/span.js';
import { KeyedText } from '../../syntax/keyed-text.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { toolTaking } from './commands.js';
import type { Verdict } from './decisions.js';
import { escaped } from './regions.js';
import type { Renaming } from './renaming.js';

const GROUP_KEY = /^(apiVersion|apiGroups?|group)$/i;

/** Decides whose a Kind's name or plural is in YAML, a script, a document or the inside of a Go string. */
export class TextJudge {
  private readonly afterGroup: RegExp;
  private readonly beforeGroup: RegExp;
  private readonly inFileName: RegExp;

  constructor(private readonly renaming: Renaming) {
    const groups = `(?:${renaming.oldKind.groups.map(escaped).join('|') || '(?!)'})`;
    this.afterGroup = new RegExp(`(?<![\\w.-])${groups}(?:/v\\d\\w*)?(?:/watch)?(?:/namespaces/[^/ ]+)?/$`);
    this.beforeGroup = new RegExp(`^(?:\\.v\\d\\w*)?\\.${groups}(?![\\w-]|\\.\\w)`);
    this.inFileName = new RegExp(`(?<![\\w.-])${groups}_$`);
  }

  /** By what is joined to the word alone, which is safe even in a comment. */
  byAffixes(file: SourceFile, span: Span): Verdict | undefined {
    const { oldKind, moves } = this.renaming;
    const { before, token, after } = surroundings(file.text, span);
    if (token !== oldKind.plural || /^[\w-]/.test(after)) return undefined;
    // A file that was meant to move and does not is still found under its old name.
    if (this.inFileName.test(before) && after.startsWith('.yaml')) {
      const path = `${/[\w./-]*$/.exec(before)?.[0]}${token}.yaml`;
      const isMoved = moves.some(({ from }) => posix.basename(from) === posix.basename(path));
      return isMoved && !oldKind.isArchived(path) ? 'ours' : undefined;
    }
    if (/[\w-]$/.test(before)) return undefined;
    const prefix = oldKind.registry.conventions.resourcePrefixes?.find((each) => before.endsWith(each));
    if (prefix && !/[\w.-]$/.test(before.slice(0, -prefix.length))) return 'ours';
    if (this.afterGroup.test(before) || (!/\w\.$/.test(before) && this.beforeGroup.test(after))) return 'ours';
    return /^(\.[a-z\d-]+)+\.(io|com|org|dev)\b/.test(after) ||
      /\.(io|com)\/v\d\w*\/(namespaces\/[^/ ]+\/)?$/.test(before)
      ? 'foreign'
      : undefined;
  }

  /** For the resource that a command such as `kubectl get` is about. Only kubectl knows other groups. */
  byCommand(text: string, span: Span): Verdict | undefined {
    const tool = toolTaking(text, span);
    if (!tool) return undefined;
    const { after } = surroundings(text, span);
    if (this.beforeGroup.test(after)) return 'ours';
    if (/^\.(?!spec\b|status\b)/.test(after)) return undefined;
    return ({ calicoctl: 'ours', kubectl: 'likely', other: 'unsure' } as const)[tool];
  }

  /** `text` is the file's, or a copy of the same length; `bounds` is the part that the word can be understood in. */
  verdictOn(file: SourceFile, span: Span, text = file.text, bounds?: Span): Verdict | undefined {
    const { oldKind } = this.renaming;
    const { before, token, after } = surroundings(text, span);
    const byAffixes = this.byAffixes(file, span);
    if (byAffixes ?? (/[\w-]$/.test(before) || /^[\w-]/.test(after))) return byAffixes;

    const isKind = token === oldKind.name || token === `${oldKind.name}List`;
    const byCommand = this.byCommand(text, span);
    if (byCommand) return byCommand;
    // The form in which a GroupVersionKind is printed.
    if (isKind && before.endsWith(', Kind=')) {
      const group = /([\w.-]+)\/v\d\w*, Kind=$/.exec(before)?.[1];
      return this.verdictIn(group ? [group] : []);
    }
    // The form in which the clients' errors name an object.
    if (isKind && /\w: $/.test(before) && /^\((?!\w+=|s\))/.test(after)) return 'ours';
    if (!/^(\/[\w*]+)?\\?["']?[ \t]*($|[\r\n,\]})#`])/.test(after)) {
      // A shell parts the words of a list with spaces.
      const isListed = /[( ]"$/.test(before) && after.startsWith('" "');
      return isListed && (isKind || token === oldKind.plural) ? 'unsure' : undefined;
    }

    const keyed = new KeyedText(text, bounds);
    const key = keyed.keyOf(span.start) ?? '';
    const keys = isKind
      ? /^(kinds?|listKind)$/i
      : token === oldKind.plural
        ? /^(resources?|plural|singular)$/i
        : /^singular$/;
    if (!keys.test(key)) {
      const isQuotedAlone = /["']$/.test(before) && /^\\?["']/.test(after) && !/^(json|yaml)$/.test(key);
      return isQuotedAlone && (isKind || token === oldKind.plural) ? 'unsure' : undefined;
    }
    const isCrdName = keyed.keysAbove(span.start, 2)[1]?.key === 'names';
    const stated = keyed.valueBeside(span.start, GROUP_KEY, Number(isCrdName));
    // In another language, `kind` may be any field.
    if (stated === undefined) return file.isYaml ? 'likely' : 'unsure';
    const variable = /^([\w.]*[A-Z_][\w.]*),?$/.exec(stated)?.[1];
    return this.verdictIn(variable ? this.valuesOf(variable) : groupsIn(stated));
  }

  /** What the scripts of the repository set a variable to. */
  private readonly valuesOf = memoize((variable: string): string[] => {
    const assignment = new RegExp(`^${escaped(variable)} *= *["']([^"']*)`, 'm');
    const scripts = this.renaming.files.filter((file) => !file.isGo && !file.isYaml && file.includes(variable));
    return scripts.flatMap(({ text }) => assignment.exec(text)?.[1] ?? []);
  });

  /** Also notes that another group has the name. */
  verdictIn(groups: readonly string[]): Verdict {
    const verdict = this.renaming.oldKind.verdictIn(groups);
    if (verdict === 'foreign' && groups.some((group) => group.includes('.')))
      this.renaming.decisions.hasNamesake = true;
    return verdict;
  }
}

/** The word, and what is around it on its line. */
export function surroundings(text: string, span: Span): { before: string; token: string; after: string } {
  const line = lineAround(text, span.start);
  return {
    before: text.slice(Math.max(line.start, span.start - 200), span.start),
    token: text.slice(span.start, span.end),
    after: text.slice(span.end, Math.min(line.end, span.end + 200)),
  };
}

/** Nothing where the value is only known when a template or a script runs. */
function groupsIn(value: string): string[] {
  if (/\{\{|[$%]|^\*\w/.test(value)) return [];
  return (value.match(/[\w*][\w./*-]*|""|''/g) ?? []).map((group) => (/^["']/.test(group) ? '' : group));
}
