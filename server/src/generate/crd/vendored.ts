// A CRD that has no Go type here may lie among the generated ones, and go into the same bundles.
import { posix } from 'node:path';
import { groupBy } from '../../base/group-by.js';
import { withLineFeeds } from '../../base/line-endings.js';
import { nameLocation } from '../../go/package.js';
import { projectOf, type Project } from '../../go/project.js';
import { commandFor } from '../../layers/commands.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Generator, Past } from '../generator.js';
import { haveSameText } from '../history.js';
import { following } from './bundles.js';
import { copiesOf, documentsIn } from './copies.js';
import { crdTargetsOf, type CrdTarget } from './targets.js';

/** A bundle that lacks a change to such a CRD. Only its script knows which of those it takes. */
interface OutdatedBundle {
  readonly sibling: CrdTarget;
  readonly file: SourceFile;
  /** The path of the CRD. */
  readonly source: string;
}

export const vendoredCrds: Generator = {
  outputsOf: (snapshot, past) =>
    (past ? outdatedBundlesOf(projectOf(snapshot), past) : []).map(({ sibling, file, source }) => {
      const cause = `it lacks the change to ${source}, which is not derived from Go types`;
      return {
        path: file.path,
        source: nameLocation(sibling.versions[0].type),
        command: commandFor(snapshot, file.path, 'manifests') ?? sibling.command,
        inputs: () => [],
        partIn: (text) => ({ start: 0, end: text.length }),
        produce: () => ({ cause }),
        reconcile: () => Promise.resolve({ cause, differences: [{ clause: `lacks the change to ${source}` }] }),
      };
    }),
};

function outdatedBundlesOf(project: Project, past: Past): OutdatedBundle[] {
  const { snapshot } = project;
  const targets = crdTargetsOf(project);
  const known = new Set(targets.map(({ kind, group }) => `${kind}.${group}`));
  const placed = targets.filter(({ committed, invocation }) => committed && invocation);
  const found = [...groupBy(placed, ({ committed }) => committed?.directory ?? '')].flatMap(([directory, all]) => {
    const bundles = new Set(all.flatMap((each) => copiesOf(project).get(each) ?? []).map(({ file }) => file));
    const added = snapshot
      .filesIn(directory)
      .filter((file) => file.directory === directory && file.isYaml && !bundles.has(file))
      .filter((file) => past.sourcesIn(directory) && !past.file(file.path));
    return [...bundles].flatMap((file) => {
      const documents = documentsIn(file.text);
      if (documents.size < 2) return [];
      const changed = [...documents].flatMap(([name, [{ span }]]) => {
        if (known.has(name)) return [];
        const text = withLineFeeds(file.text.slice(span.start, span.end));
        const plural = /^ +plural: ["']?(\w+)/m.exec(text)?.[1];
        const path = posix.join(directory, `${name.slice(name.indexOf('.') + 1)}_${plural}.yaml`);
        const [earlier, now] = [past.file(path), snapshot.file(path)];
        return earlier && !haveSameText(earlier, now) && following(text, earlier.text) ? path : [];
      });
      // A bundle that was made again since has what it is meant to have.
      const lacking = added.filter(
        ({ text }) =>
          [...documentsIn(text).keys()].some((name) => !known.has(name) && !documents.has(name)) &&
          haveSameText(file, past.file(file.path)),
      );
      const [source] = [...changed, ...lacking.map(({ path }) => path)];
      return source === undefined ? [] : { sibling: all[0], file, source };
    });
  });
  return [...groupBy(found, ({ file }) => file).values()].map(([first]) => first);
}
