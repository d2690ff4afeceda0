import { kindAround, kindAt } from '../features/kind-at.js';
import { belongsToGopls } from '../features/navigation.js';
import { indexOf, type KindEntry } from '../layers/index.js';
import { planRename, type RenameRequest } from '../refactor/rename/index.js';
import { summaryOf } from '../refactor/rename/summary.js';
import { inWords } from '../rules/rule.js';
import { wordAround } from '../syntax/go/words.js';
import type { Span } from '../base/span.js';
import type { Steps } from '../base/steps.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { SourceFile } from '../workspace/source-file.js';
import { withGeneratedFiles } from './generate.js';
import { entryOf, infoOf, type KindInfo } from './kinds.js';
import type { Refactoring } from './refactoring.js';

/** The Kind whose name or plural is the word at the offset. In Go code, a field may be spelled the same. */
export function kindNameAt(
  snapshot: Snapshot,
  file: SourceFile,
  offset: number,
): { kind: KindInfo; span: Span } | undefined {
  const span = wordAround(file.text, { start: offset, end: offset });
  const word = file.text.slice(span.start, span.end);
  const index = indexOf(snapshot);
  const isNamed = ({ kind, plural }: KindEntry): boolean => word === kind.name || word === plural;
  if (!index.entries.some(isNamed)) return undefined;
  const entry = (belongsToGopls(file, offset) ? kindAt : kindAround)(index, file, offset)?.entry;
  return entry && isNamed(entry) ? { kind: infoOf(entry), span } : undefined;
}

export function* renameKind(kind: KindInfo, request: Omit<RenameRequest, 'entry'>): Steps<Refactoring> {
  const { snapshot } = request.workspace;
  const rename = yield* planRename({ ...request, entry: entryOf(snapshot, kind) });
  // Finding the lines of every large manifest would be one long step otherwise.
  for (const { file } of rename.leftovers) yield file.lines.lineCount;
  const title = `Rename ${kind.name} to ${rename.to.name}`;
  const respelt = { title, changes: rename.plan, files: rename.files, summary: summaryOf(rename) };
  // The generators would make files under the new names, beside those that stay.
  if (rename.unmoved.length > 0) return respelt;
  return yield* withGeneratedFiles(snapshot, respelt, {
    commands: rename.oldKind.registry.generateCommands,
    canChangePaths: request.canMove,
    next: (needed) =>
      needed.length > 0
        ? `Next, run ${inWords(needed.map((each) => `\`${each}\``))} to put the generated files in order, and then the tests.`
        : 'Next, run the tests.',
  });
}
