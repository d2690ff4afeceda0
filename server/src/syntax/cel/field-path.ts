import type { CelError, Word } from './ast.js';

export interface FieldPath {
  /** The names, without their quotes and escapes. */
  readonly steps: readonly Word[];
  readonly error?: CelError;
}

const STEP = /\.('[^']*'|[^.[\]]+)|\['((?:[^'\\]|\\.)*)'\]/gy;

/** Reads a rule's `fieldPath`, which has only `.name` and `['name']`. */
export function parseFieldPath(text: string): FieldPath {
  const steps: Word[] = [];
  let read = 0;
  for (const [whole, plain, quoted = ''] of text.matchAll(STEP)) {
    const start = read + (plain ? 1 : 2);
    steps.push({ text: plain ?? quoted.replace(/\\(.)/g, '$1'), start, end: start + (plain ?? quoted).length });
    read += whole.length;
  }
  if (read === text.length) return { steps };
  const message = "Write each step as .name or ['name'], the first one too. A list cannot be indexed.";
  return { steps, error: { start: read, end: text.length, message } };
}
