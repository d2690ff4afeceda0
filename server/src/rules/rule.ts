import type { Steps } from '../base/steps.js';
import type { TextEdit } from '../edit/text-edit.js';
import type { DeclaredType } from '../go/package.js';
import type { Index } from '../layers/index.js';
import type { Remark } from '../layers/layer.js';
import type { Use } from '../layers/usage.js';
import type { Lack } from '../refactor/scaffold/repair.js';
import { isMarkedDoNotEdit } from '../workspace/do-not-edit.js';
import type { Preset } from '../workspace/settings.js';
import type { Location, SourceFile } from '../workspace/source-file.js';

/** A hint is advice that needs no action. Lists of problems leave it out. */
export type Severity = 'error' | 'warning' | 'info' | 'hint';

/** What must come of a place for a finding there to be more than info. */
export interface Needs {
  /** Any one is enough. */
  readonly uses: readonly Use[];
  /** The type that counts, if not the one at the finding. */
  readonly of?: DeclaredType;
  /** The package counts, and not the type: for what stops a generator wherever it stands. */
  readonly ofPackage?: boolean;
  /** The finding is untrue of a type that has another purpose, such as a configuration file's or a map key's. */
  readonly isOtherwiseFalse?: boolean;
  /** Many projects never have such a use, so without one the finding is a hint. */
  readonly isOtherwiseHint?: boolean;
}

/** A quick fix in an editor. `check --fix` applies it if it is safe, or if `--rule` names its rule. */
export interface Fix {
  /** What it changes. */
  readonly title: string;
  readonly edits: readonly TextEdit[];
  /**
   * True only if the CRDs (descriptions too), the permissions and the program stay as they are, since it is then
   * applied without asking. Repairing a marker that a generator skips today is not safe: it changes the output.
   */
  readonly safe?: boolean;
}

export interface Finding extends Location {
  readonly severity: Severity;
  /** What is wrong, what will happen because of it, and what to do. */
  readonly message: string;
  /** The name of the Kind that it concerns. */
  readonly kind?: string;
  /** If given, an ignore marker must name it, as `CODE:ID`, so that later findings in that place still show. */
  readonly id?: string;
  /** Findings of a rule in one file that share this are shown as one. By default, those with the same words on the same text are. */
  readonly slip?: string;
  readonly related?: readonly Remark[];
  readonly fix?: Fix;
  /** A fix that is worked out only when someone asks for it, and is never safe. */
  readonly findFix?: () => Fix | undefined;
  /** The layers that a fix would write for the Kind. That is never safe. */
  readonly lacks?: Lack;
  /** In place of its rule's; null if it holds anywhere. */
  readonly needs?: Needs | null;
}

/** A fix that would edit a generated file is none, since the generator's next run would undo it. */
export function fixOf({ fix, findFix }: Finding): Fix | undefined {
  const found = fix ?? findFix?.();
  return found?.edits.some(({ file }) => isMarkedDoNotEdit(file)) ? undefined : found;
}

export function safeFixOf(finding: Finding): Fix | undefined {
  return finding.fix?.safe ? fixOf(finding) : undefined;
}

/** A plain function checks the whole workspace after each edit, in one step. Those made with `units.ts` do less. */
export interface Check {
  (index: Index): Iterable<Finding>;
  /** With a step for each unit. Given files, at least the findings in those. */
  readonly inSteps?: (index: Index, files?: readonly SourceFile[]) => Steps<Finding[]>;
}

/** Its page is `docs/rules/<code>.md`. */
export interface Rule {
  readonly code: string;
  readonly summary: string;
  /** Without it, the rule's findings hold anywhere. */
  readonly needs?: Needs;
  /** It is off unless the settings name this preset, or the rule itself. */
  readonly preset?: Preset;
  readonly check: Check;
}

/** "a", "a and b", "a, b and c". */
export function inWords(items: readonly string[], conjunction = 'and'): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}` : items.join('');
}

declare module '../layers/layout.js' {
  interface Layout {
    /** They run in every workspace, and look at the layout's own registries. */
    readonly rules?: readonly Rule[];
  }
}
