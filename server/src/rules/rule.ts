import type { Index } from '../layouts/index.js';
import type { Remark } from '../layouts/layer.js';
import type { TextEdit } from '../refactor/edit-plan.js';
import type { Lack } from '../refactor/scaffold/repair.js';
import type { Location } from '../workspace/source-file.js';

export type Severity = 'error' | 'warning' | 'info' | 'hint';

/** Offered only where it is certain: `check --fix` applies it without asking. */
export interface Fix {
  readonly title: string;
  readonly edits: readonly TextEdit[];
}

export interface Finding extends Location {
  readonly severity: Severity;
  /** What is wrong, what will happen because of it, and what to do. */
  readonly message: string;
  /** The name of the Kind that it concerns. */
  readonly kind?: string;
  readonly related?: readonly Remark[];
  readonly fix?: Fix;
  /** A fix that is worked out only when someone asks for it. */
  readonly findFix?: () => Fix | undefined;
  /** The layers that a fix would write for the Kind. */
  readonly lacks?: Lack;
}

export function fixOf({ fix, findFix }: Finding): Fix | undefined {
  return fix ?? findFix?.();
}

/** Its page is `docs/rules/<code>.md`. */
export interface Rule {
  readonly code: string;
  readonly summary: string;
  check(index: Index): Iterable<Finding>;
}

/** "a", "a and b", "a, b and c". */
export function inWords(items: readonly string[], conjunction = 'and'): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}` : items.join('');
}
