// Comments as openapi-gen reads them.
import { firstIndexWhere } from '../../base/binary-search.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Span } from '../../base/span.js';
import type { GoPackage } from '../../go/package.js';
import { docLinesAbove, lineBreaksBetween } from '../../syntax/go/comments.js';
import type { SourceFile } from '../../workspace/source-file.js';

const DIRECTIVE = /^(line |extern |export |[a-z\d]+:[a-z\d])/;

export class Comments {
  readonly lines: readonly string[];
  /** Each `+name` or `+name=value`. */
  readonly tags: readonly { name: string; value: string; text: string }[];

  /** The lines come without their comment signs. */
  constructor(lines: readonly string[]) {
    this.lines = lines.filter((line) => !DIRECTIVE.test(line)).map((line) => line.replace(/^ |[ \t\r]+$/g, ''));
    this.tags = this.lines.flatMap((line) => {
      const [text, name = '', value = ''] = /^ *\+([^=]*)=?(.*)/.exec(line) ?? [];
      return text ? { name, value, text: text.trim() } : [];
    });
  }

  values(name: string): string[] {
    return this.tags.flatMap((tag) => (tag.name === name ? tag.value : []));
  }

  has(name: string, value?: string): boolean {
    return this.tags.some((tag) => tag.name === name && (value ?? tag.value) === tag.value);
  }

  /** Lines are joined into paragraphs, but an indented one stays on its own. */
  get description(): string {
    let text = '';
    for (const [index, line] of this.lines.entries()) {
      if (line === '---') break;
      if (/^ *(\+|TODO)/.test(line) || (!line && !this.lines[index - 1])) continue;
      if (!line) text = `${text.slice(0, -1)}\n\n`;
      else if (/^[ \t]/.test(line)) text = `${text.slice(0, -1)}\n${line}\n`;
      else text += `${line} `;
    }
    return text.trim();
  }
}

export const NO_COMMENTS = new Comments([]);

const commentsIn = memoizeWeakly(({ go }: SourceFile) =>
  memoizeWeakly(({ start }: Span): Comments => {
    const last = go.comments[firstIndexWhere(go.comments, (comment) => comment.start >= start) - 1];
    // Whatever comment ends on the line above counts, even one that follows another field.
    const isBorrowed = last?.trailing && lineBreaksBetween(go.text, last.end, start) === 1;
    const borrowed = isBorrowed && go.text.slice(last.start, last.end).replace(/^\/\/|^\/\*|(?<=^\/\*[^]*)\*\/$/g, '');
    return new Comments(borrowed ? borrowed.split('\n') : docLinesAbove(go, start));
  }),
);

/** Of a type, a field or a constant. */
export function commentsOf({ file, declaration }: { file: SourceFile; declaration: Span }): Comments {
  return commentsIn(file)(declaration);
}

/** Every comment of its doc.go, and no other. */
export function packageCommentsOf(goPackage: GoPackage): Comments {
  const doc = goPackage.generatorFiles.find(({ path }) => /(^|\/)doc\.go$/.test(path));
  return doc ? allCommentsIn(doc) : NO_COMMENTS;
}

const allCommentsIn = memoizeWeakly(
  ({ go, text }: SourceFile) =>
    new Comments(go.comments.flatMap(({ start, end }) => text.slice(start + 2, end).split('\n'))),
);
