// Plans renames in this process, for tables of cases too long to send through the command line.
import { indexOf } from '../../server/src/layers/index.js';
import { planRename } from '../../server/src/refactor/rename/index.js';
import { finished, finishedLater, flatMapInSteps } from '../../server/src/base/steps.js';
import { fieldNamed, renameField, summaryLines } from '../../server/src/service/index.js';
import { Installation } from '../../server/src/workspace/installation.js';
import { pathAfter } from '../../server/src/workspace/moves.js';
import { SourceFile } from '../../server/src/workspace/source-file.js';
import { snapshotOf } from './analysis.js';
import { PROJECT } from './workspace.js';

const { gofmt } = new Installation(PROJECT);

function workspaceOf(files) {
  const isIndexed = ([path]) => /\.(go|ya?ml|patch|mod)$|(Makefile|PROJECT)$/.test(path);
  const entries = Object.entries(files);
  return {
    root: `${PROJECT}/in-memory`,
    directories: [],
    snapshot: snapshotOf(Object.fromEntries(entries.filter(isIndexed))),
    otherFiles: () => flatMapInSteps(entries, (each) => (isIndexed(each) ? [] : SourceFile.withText(...each))),
    absolutePathOf: (path) => `${PROJECT}/${path.replaceAll('/', '-')}`,
  };
}

const described = ({ reason, file, span }) => `${reason} ${file.path}: ${file.text.slice(span.start, span.end)}`;

/** The plan, with the files as they are afterwards and what is left as `reason path: text`. */
export function renamed(files, name, newName, options = {}) {
  const workspace = workspaceOf(files);
  const entry = indexOf(workspace.snapshot).entries.find(({ kind }) => kind.name === name);
  const rename = finished(planRename({ workspace, entry, newName, gofmt, ...options }));
  const texts = rename.plan.results();
  return {
    ...rename,
    after: Object.fromEntries(
      rename.files.map((file) => [pathAfter(rename.plan.moves, file.path), texts.get(file) ?? file.text]),
    ),
    left: rename.leftovers.map(described),
  };
}

/** The same for `Type.Field`, with the summary as text. */
export async function withFieldRenamed(files, path, newName, options = {}) {
  const workspace = workspaceOf(files);
  const steps = renameField(fieldNamed(workspace.snapshot, path), { workspace, newName, gofmt, ...options });
  const { changes, summary } = await finishedLater(steps);
  const texts = [...changes.results()].map(([file, text]) => [file.path, text]);
  const text = summaryLines(summary).join('\n');
  return { after: { ...files, ...Object.fromEntries(texts) }, left: summary.review.map(described), summary, text };
}
