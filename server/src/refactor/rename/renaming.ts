import type { ExpressionTypes } from '../../go/expression-types.js';
import type { Project } from '../../go/project.js';
import type { Move } from '../../workspace/moves.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Respelling } from '../spelling.js';
import type { Declarations } from './declarations.js';
import type { Decisions } from './decisions.js';
import type { Search } from './search.js';
import type { OldKind } from './old-kind.js';

/** What the passes over the files of a rename work from, and the decisions that they write to. */
export interface Renaming {
  readonly project: Project;
  readonly files: readonly SourceFile[];
  readonly types: ExpressionTypes;
  readonly oldKind: OldKind;
  readonly search: Search;
  readonly spelling: Respelling;
  readonly declarations: Declarations;
  readonly moves: readonly Move[];
  readonly decisions: Decisions;
}
