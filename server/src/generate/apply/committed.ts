// A committed apply configuration, read into its parts. All code here has import paths in place of aliases.
import { lazy, memoizeWeakly } from '../../base/memoize.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { generatedTextOf } from '../generated-text.js';
import { aliasesIn, withPaths } from '../go/qualifiers.js';

export const SUFFIX = 'ApplyConfiguration';

const START = /^\/\/ (\S+)ApplyConfiguration represents an? declarative configuration/m;
const FUNCTION = /^func (?:\(b [^)]*\) )?([^(]+)\(.*/m;
const FIELD = /^\t(?!\/\/)(?:(\S+) +)?(\S+) +`.*`$/gm;

export interface Func {
  readonly name: string;
  readonly signature: string;
  /** With its doc comment. */
  readonly text: string;
}

export class Committed {
  /** Up to the end of the imports. */
  readonly head: string;
  readonly body: string;
  /** Of the API type. Undefined if the file is no apply configuration. */
  readonly name: string | undefined;

  constructor(readonly text: string) {
    const start = START.exec(text);
    this.name = start?.[1];
    this.head = `${text.slice(0, start?.index).trimEnd()}\n`;
    this.body = text.slice(start?.index ?? text.length);
  }

  readonly aliases = lazy(() => aliasesIn(this.head));

  readonly code = lazy(() => withPaths(this.body, this.aliases()).trimEnd());

  private readonly declarations = lazy(() => this.code().split(/(?<=^(?:func .*\{)?\})\n\n/m));

  /** With its doc comment. */
  get struct(): string {
    return this.declarations()[0] ?? '';
  }

  /** The type of each field, by name. An embedded one is under its type. */
  readonly fields = lazy(
    () => new Map(Array.from(this.struct.matchAll(FIELD), ([, name, type = '']) => [name ?? type, type])),
  );

  readonly functions = lazy((): Func[] =>
    this.declarations()
      .slice(1)
      .map((text) => {
        const [signature = '', name = ''] = FUNCTION.exec(text) ?? [];
        return { name, signature, text };
      }),
  );

  /** Whether it is that of a Kind, whose constructor takes a name. */
  get isKind(): boolean {
    return this.body.includes(`\nfunc ${this.name}(name`);
  }

  /** One of its methods, as a method of another type's apply configuration. */
  movedTo(name: string, { text, signature }: Func): string {
    const moved = signature
      .replace(/^(func \(b \*?)[^)]+/, `$1${name}${SUFFIX}`)
      .replace(`) *${this.name}${SUFFIX} {`, `) *${name}${SUFFIX} {`);
    return text.replace(signature, () => moved);
  }
}

export const committedOf = memoizeWeakly((file: SourceFile) => new Committed(generatedTextOf(file)));
