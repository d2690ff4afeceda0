import { outermost, type Span } from '../../base/span.js';

export interface Comment extends Span {
  /** Code comes before it on its line. */
  readonly trailing: boolean;
}

export interface Outline {
  /** The top-level declarations, without the comments between them. */
  readonly sections: readonly Span[];
  readonly comments: readonly Comment[];
  /** A bracket, string or comment that is not closed, or a bracket that closes nothing. */
  readonly unclosed?: Span;
}

interface SectionStart {
  readonly start: number;
  readonly previousEnd: number;
  readonly nested: boolean;
  readonly indented: boolean;
}

/** Each quote or comment with no end costs a search through the rest of the file, which is left out after this many. */
const MAX_UNPAIRED = 100;

const TOKEN =
  /\/\/[^\r\n]*|\/\*[^]*?\*\/|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|`[^`]*`|'(?:\\.[^'\n]*|[^'\\\n]+)'|\/\*|["`{}()]|^[ \t\ufeff]*(?:func|type|var|const|import|package)\b/gm;

/** Every string literal, with its quotes, found without parsing. */
export function stringSpans(text: string): Span[] {
  return [...text.matchAll(TOKEN)].flatMap(({ 0: token, index: start }) =>
    token.length > 1 && '"`'.includes(token.charAt(0)) ? [{ start, end: start + token.length }] : [],
  );
}

/** From this length on, it pays to parse or format only a part of a declaration. */
export const LONG_DECLARATION = 4000;

/** What is between each pair of braces in a part of a text, inner ones first. */
export function blocksIn(text: string, part: Span): Span[] {
  const open: number[] = [];
  const blocks: Span[] = [];
  for (const { 0: token, index } of text.slice(part.start, part.end).matchAll(TOKEN)) {
    if (token === '{') open.push(part.start + index + 1);
    const start = token === '}' ? open.pop() : undefined;
    if (start !== undefined) blocks.push({ start, end: part.start + index });
  }
  return blocks;
}

/**
 * Empties each block and literal in a part of a text that holds none of the offsets, and moves nothing. The names and
 * types at those offsets stay the same, and a long function becomes quick to parse.
 */
export function withOnlyBlocksAt(text: string, part: Span, offsets: readonly number[]): string {
  const isIdle = ({ start, end }: Span): boolean =>
    end - start >= '//\n'.length &&
    !offsets.some((offset) => start <= offset && offset < end) &&
    !/\b(?:struct|interface)\s*\{$/.test(text.slice(Math.max(0, start - 40), start));
  let [result, copied] = ['', 0];
  for (const { start, end } of outermost(blocksIn(text, part).filter(isIdle))) {
    result += `${text.slice(copied, start)}${'//'.padEnd(end - start - 1)}\n`;
    copied = end;
  }
  return result + text.slice(copied);
}

/**
 * Cuts a file into its top-level declarations, far faster than parsing it. Each is then parsed only if it is
 * needed, and a half-typed one cannot swallow those after it.
 */
export function outline(text: string): Outline {
  const comments: Comment[] = [];
  const starts: SectionStart[] = [];
  const open: number[] = [];
  let stray: number | undefined;
  let codeEnd = 0;
  let codeLineEnd = 0;
  let scanned = 0;
  let unpaired = 0;

  const skipTo = (offset: number): void => {
    let end = offset;
    while (end > scanned && (text.charCodeAt(end - 1) <= 32 || text[end - 1] === '\ufeff')) end--;
    if (end > scanned) codeEnd = end;
  };

  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const token = match[0];
    const start = match.index;
    const end = start + token.length;
    if (token === '{' || token === '(') {
      open.push(start);
    } else if (token === '}' || token === ')') {
      if (text[open.pop() ?? -1] !== (token === '}' ? '{' : '(')) stray ??= start;
    } else if (token === '"' || token === '`' || token === '/*') {
      stray ??= start;
      if (++unpaired > MAX_UNPAIRED) break;
    } else if (token[0] === '/') {
      skipTo(start);
      if (codeLineEnd < codeEnd) codeLineEnd = text.indexOf('\n', codeEnd - 1) + 1 || Infinity;
      comments.push({ start, end, trailing: codeEnd > 0 && start < codeLineEnd });
      scanned = end;
      continue;
    } else if (!'"`\''.includes(token.charAt(0))) {
      skipTo(start);
      const nested = open.length > 0 || text[codeEnd - 1] === '=';
      starts.push({ start: end - token.trimStart().length, previousEnd: codeEnd, nested, indented: token < '!' });
    }
    codeEnd = scanned = end;
  }
  if (unpaired <= MAX_UNPAIRED) skipTo(text.length);

  const unclosed = stray ?? open.at(-1);
  // With a bracket left open, depth means nothing, and gofmt's layout is the better guide.
  const topLevel = starts.filter((section) => !(unclosed === undefined ? section.nested : section.indented));
  return {
    sections: topLevel.map(({ start }, index) => ({ start, end: topLevel[index + 1]?.previousEnd ?? codeEnd })),
    comments,
    unclosed: unclosed === undefined ? undefined : { start: unclosed, end: unclosed + 1 },
  };
}
