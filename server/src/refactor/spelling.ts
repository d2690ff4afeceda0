import { clientPlural } from '../catalog/plurals.js';
import type { TextEdit } from '../edit/text-edit.js';
import type { KindForm, Spelling } from '../layers/layer.js';
import { wordOf } from '../layers/spellings.js';
import { camelCase } from '../syntax/go/words.js';
import { escaped } from './rename/regions.js';

/** The ways in which the words of a name are joined. `generated` lowers one letter only, as gengo does. */
const CASES = {
  pascal: (name: string) => name,
  camel: camelCase,
  generated: (name: string) => name.charAt(0).toLowerCase() + name.slice(1),
  lower: (name: string) => name.toLowerCase(),
  snake: (name: string) => wordsOf(name).join('_').toLowerCase(),
};

/** Several cases spell a one-word name alike; the place decides which of them it is taken to be. */
const STYLES = {
  go: ['pascal', 'camel', 'generated', 'lower'],
  generated: ['pascal', 'generated'],
  path: ['lower', 'camel', 'snake', 'pascal'],
} as const;

export type Style = keyof typeof STYLES;

export function wordsOf(name: string): string[] {
  return name.match(/[A-Z]+(?![a-z])\d*|[A-Z]?[^A-Z]+/g) ?? [];
}

/** A Kind's name, and the plural under which it is served. */
export interface KindNames {
  readonly name: string;
  readonly plural: string;
}

/** The plural with the capitals of the name, as far as the two agree. */
function capitalised({ name, plural }: KindNames): string {
  let shared = 0;
  while (shared < plural.length && name.charAt(shared).toLowerCase() === plural[shared]) shared++;
  return shared > 0 ? name.slice(0, shared) + plural.slice(shared) : plural.charAt(0).toUpperCase() + plural.slice(1);
}

/** A form of a Kind's names. Undefined for those that do not follow from them, such as short names. */
export function inForm(names: KindNames, form: KindForm): string | undefined {
  const forms: Partial<Record<KindForm, string>> = { ...names, singular: names.name.toLowerCase() };
  return forms[form];
}

/** The edit that makes a declared spelling that of another Kind. A plural with capitals keeps their style. */
export function rewritten(spelling: Spelling, to: KindNames): TextEdit | undefined {
  const [word, newText] = [wordOf(spelling), inForm(to, spelling.form)];
  if (!word || newText === undefined) return undefined;
  const written = word.file.text.slice(word.span.start, word.span.end);
  if (spelling.form !== 'plural' || written === written.toLowerCase()) return { ...word, newText };
  return { ...word, newText: /^[A-Z]/.test(written) ? capitalised(to) : camelCase(capitalised(to)) };
}

/** Turns each form of one Kind's name into the same form of another's. */
export class Respelling {
  /** The strings that name the resource or its objects, such as `Name`, `NameList` and `names`. */
  readonly tokens: ReadonlyMap<string, string>;
  private readonly forms: Record<Style, ReadonlyMap<string, string>>;
  private readonly lowerRivals: readonly string[];
  private readonly longestRival: number;
  private readonly anyRival: RegExp;

  constructor(
    readonly from: KindNames,
    readonly to: KindNames,
    /** Longer names that hold the old one and mean something else. */
    private readonly rivals: readonly string[] = [],
  ) {
    this.lowerRivals = rivals.map((rival) => rival.toLowerCase());
    this.anyRival = new RegExp(this.lowerRivals.map(escaped).join('|'));
    this.longestRival = rivals.reduce((longest, { length }) => Math.max(longest, length), 0);
    const paired = (formsOf: (names: KindNames) => string[]): Map<string, string> => {
      const [before, after] = [formsOf(from), formsOf(to)];
      return new Map(before.map((form) => [form, after[before.indexOf(form)] ?? form]));
    };
    const inStyle = (style: Style): Map<string, string> =>
      paired(({ name }) => STYLES[style].flatMap((each) => [clientPlural(name), name].map(CASES[each])));
    this.forms = { go: inStyle('go'), generated: inStyle('generated'), path: inStyle('path') };
    this.tokens = paired((names) => {
      const { name, plural } = names;
      return [name, `${name}List`, plural, capitalised(names), name.toLowerCase()];
    });
  }

  get reversed(): Respelling {
    return new Respelling(this.to, this.from);
  }

  /** An identifier or a file name with the new name in it, or undefined if it does not hold the old one as whole words. */
  respell(text: string, style: Style): string | undefined {
    for (const [form, replacement] of this.forms[style]) {
      const start = wordIndexOf(text, form);
      if (start < 0) continue;
      const end = start + form.length;
      return this.isRivalAt(text, start, end) ? undefined : text.slice(0, start) + replacement + text.slice(end);
    }
    return undefined;
  }

  /** As `respell`, for a name whose last word is cut short, such as `Config` for `Configuration`. */
  respellShortened(identifier: string): string | undefined {
    const { name } = this.from;
    const shortest = name.length - (wordsOf(name).at(-1)?.length ?? 0) + 4;
    // A plural may differ from the name in its last two letters.
    if (!identifier.toLowerCase().includes(name.slice(0, shortest - 2).toLowerCase())) return undefined;
    for (let length = name.length - 1; length >= shortest && shortest > 4; length--) {
      const short = name.slice(0, length);
      if (this.rivals.includes(short)) continue;
      const respelled = new Respelling({ ...this.from, name: short }, this.to).respell(identifier, 'go');
      if (respelled) return respelled;
    }
    return undefined;
  }

  /** Whether a part of a text lies inside one of the longer names. */
  isRivalAt(text: string, start: number, end: number): boolean {
    const before = text.slice(Math.max(0, start - this.longestRival), start).toLowerCase();
    const around = before + text.slice(start, end + this.longestRival).toLowerCase();
    if (!this.anyRival.test(around)) return false;
    const length = end - start;
    return this.lowerRivals.some((name) => {
      const at = name.length > length ? around.indexOf(name, before.length + length - name.length) : -1;
      return at >= 0 && at <= before.length;
    });
  }
}

/** Where a form stands as whole words of a camel-case or snake-case name. */
function wordIndexOf(text: string, form: string): number {
  const joinsBefore = /^[a-z]/.test(form) ? /[A-Za-z]/ : /^[A-Z]{2}/.test(form) ? /[A-Z]/ : /$./;
  for (let start = text.indexOf(form); start >= 0; start = text.indexOf(form, start + 1)) {
    if (!joinsBefore.test(text.charAt(start - 1)) && !/[a-z]/.test(text.charAt(start + form.length))) return start;
  }
  return -1;
}
