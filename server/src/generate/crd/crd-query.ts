import { filesOfKind } from '../../api/kind-parts.js';
import { memoizeWeakly } from '../../base/memoize.js';
import { dependOn, untraced } from '../../base/trace.js';
import { projectOf, type Project } from '../../go/project.js';
import { haveSameItems, query } from '../../workspace/query.js';
import { noteSearch, VOLATILE } from '../../workspace/reads.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import { crdTargetsOf, type CrdTarget } from './targets.js';

/** What in one file can change the schema of a type in another. */
const AT_A_DISTANCE = /^func \(.*\) Marshal(?:JSON|Text)\(|^\/\/ ?\+kubebuilder:validation:Optional/gm;

const influenceOf = memoizeWeakly((file: SourceFile): string =>
  !file.isGenerated && (file.includes(') Marshal') || file.includes('validation:Optional'))
    ? (file.text.match(AT_A_DISTANCE)?.join() ?? '')
    : '',
);

const influencesIn = query((snapshot: Snapshot, directory: string): string =>
  (projectOf(snapshot).packages.get(directory)?.files ?? []).map(influenceOf).join(),
);

function keyOf({ committed, kind, versions }: CrdTarget): string {
  return `${committed?.path} ${versions[0].type.file.path} ${kind}`;
}

const targetsIn = memoizeWeakly(
  (snapshot: Snapshot) => new Map(crdTargetsOf(projectOf(snapshot)).map((target) => [keyOf(target), target])),
);

/** Targets are made anew for each snapshot, but after most edits they name the same things. */
const inputsOf = query((snapshot: Snapshot, key: string): unknown[] => {
  const { committed, group, invocation, versions = [] } = targetsIn(snapshot).get(key) ?? {};
  return [committed, group, invocation?.file, ...versions.flatMap(({ name, type }) => [name, type.declaration])];
}, haveSameItems);

/** Places that are found in one CRD, and are looked for again only after an edit to a file that feeds it. */
export function crdQuery<Found extends Location>(
  compute: (project: Project, target: CrdTarget) => readonly Found[],
): typeof compute {
  // A schema keeps no record of its reads, so this reads what a schema is made of.
  const resultOf = query((snapshot: Snapshot, key: string): readonly Found[] => {
    inputsOf(snapshot, key);
    const [project, target] = [projectOf(snapshot), untraced(() => targetsIn(snapshot).get(key))];
    if (!target) return [];
    for (const file of target.versions.flatMap(({ type }) => filesOfKind(project, type))) {
      noteSearch(file.path);
      influencesIn(snapshot, file.directory);
      // The constants of such an enum may be in any file.
      if (file.includes('+k8s:enum')) dependOn(VOLATILE);
    }
    const found = untraced(() => compute(project, target));
    for (const { file } of found) noteSearch(file.path);
    return found;
  });
  return ({ snapshot }, target) => resultOf(snapshot, keyOf(target));
}
