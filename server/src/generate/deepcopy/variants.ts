// Code that depends on what cannot be read, such as a module that is not on disk or the generator's release, is worked
// out for each possibility. The committed file then shows which of them holds.

/** Picks one of the possible answers to a question. */
export type Ask = <T extends string>(question: string, answers: readonly [T, ...T[]]) => T;

/** Thrown for code that the generator refuses, or whose form is not known. */
export class Unsupported extends Error {}

export interface Variant {
  readonly answers: ReadonlyMap<string, string>;
  readonly text?: string;
  /** Why it has no text. */
  readonly cause?: string;
}

const MAX_VARIANTS = 300;

/** Runs `write` once for each series of answers that it can get. */
export function variantsOf(write: (ask: Ask) => string): Variant[] {
  const variants: Variant[] = [];
  const pending = [new Map<string, string>()];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (variants.length > MAX_VARIANTS) return [{ answers: new Map(), cause: 'it uses too many unknown types' }];
    const answers = next;
    const ask: Ask = (question, [first, ...others]) => {
      if (!answers.has(question)) {
        pending.push(...others.map((other) => new Map(answers).set(question, other)));
        answers.set(question, first);
      }
      return answers.get(question) as typeof first;
    };
    try {
      variants.push({ answers, text: write(ask) });
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
      variants.push({ answers, cause: error.message });
    }
  }
  return variants;
}

/** What committed code shows of the answers. */
export class Evidence {
  private readonly possible = new Map<string, ReadonlySet<string | undefined>>();
  private readonly written = new Map<string, string>();

  /** `presumed` gives the answers that hold unless the code shows another. */
  constructor(private readonly presumed: ReadonlyMap<string, string>) {}

  /** Notes that the generator wrote this text where these variants were possible. */
  observe(variants: readonly Variant[], text: string): void {
    const matching = variants.filter((variant) => variant.text === text);
    // What matches no variant may be what one without a text stands for.
    if (matching.length > 0 || variants.some(({ cause }) => cause)) this.written.set(keyOf(variants), text);
    for (const question of matching[0]?.answers.keys() ?? []) {
      const answers = new Set(matching.map((variant) => variant.answers.get(question)));
      const known = this.possible.get(question);
      if (!answers.has(undefined))
        this.possible.set(question, new Set([...answers].filter((answer) => known?.has(answer) ?? true)));
    }
  }

  /** The one text that is still possible, if there is just one. */
  textOf(variants: readonly Variant[]): string | undefined {
    if (variants.length === 1) return variants[0]?.text;
    const left = variants.filter(({ answers }) => [...answers].every((entry) => this.allows(...entry)));
    const texts = new Set(left.map(({ text }) => text));
    return this.written.get(keyOf(variants)) ?? (texts.size === 1 ? [...texts][0] : undefined);
  }

  private allows(question: string, answer: string): boolean {
    const [possible, presumed] = [this.possible.get(question), this.presumed.get(question)];
    if (presumed !== undefined && (possible?.has(presumed) ?? true)) return answer === presumed;
    return possible?.has(answer) ?? true;
  }
}

/** Equal for two pieces of code that come out alike whatever the answers are. */
export function keyOf(variants: readonly Variant[]): string {
  return variants.map(({ answers, text, cause }) => `${[...answers].join()}\n${text ?? cause}`).join('\n');
}
