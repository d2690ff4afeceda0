import { memoizeWeakly } from '../base/memoize.js';
import type { SourceFile } from './source-file.js';

/** The comments before a file's first line of Go or YAML. */
const HEADER = /^(?:\s+|---|(?:\/\/|#).*|\/\*[^]*?\*\/)*/;

/** Go's own notice, or any other: a script that writes YAML words it as it likes. */
export const isMarkedDoNotEdit = memoizeWeakly(
  (file: SourceFile): boolean => file.isGenerated || /\bdo not edit\b/i.test(HEADER.exec(file.text)?.[0] ?? ''),
);
