// Whether generated files may be stale, found without running a generator: most trees are untouched.
import { filesOfKind } from '../api/kind-parts.js';
import { apiPackagesOf } from '../api/kind-types.js';
import { withLineFeeds } from '../base/line-endings.js';
import { memoizeWeakly } from '../base/memoize.js';
import type { Steps } from '../base/steps.js';
import { projectOf } from '../go/project.js';
import { listing } from '../workspace/listing.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { SourceFile } from '../workspace/source-file.js';
import { crdTargetsOf } from './crd/targets.js';
import { layoutGeneratorsOf, type Generator } from './generator.js';
import { commitsBehind, isSource, sourcesIn } from './history.js';
import { generatorsOf } from './index.js';

/** A Go file whose declarations differ from those that the generated files were last committed with. */
export interface ChangedSource {
  readonly file: SourceFile;
  readonly earlier: string;
  /** Those that may read it. */
  readonly generators: readonly Generator[];
}

interface Watch {
  readonly generators: readonly Generator[];
  readonly directories: readonly string[];
  /** Some of what is generated from those. */
  readonly paths: readonly string[];
}

/** With its comment. Generators look only at functions with such names. */
const UNREAD_FUNCTION =
  /^(?:\/\/.*\n)*func (?!.*(?:DeepCopy|OpenAPI|Marshal|SetDefaults_|Convert_))(?:.*\}|(?:.*\n)+?\})$/gm;
const UNREAD_DECLARATION = /^(?:\/\/.*\n)*(?:import|var) (?:.*[({]\n(?:.*\n)*?[)}]|.*)$|^.*Copyright.*$/gm;

const declarationsIn = memoizeWeakly(({ text }: SourceFile): string =>
  withLineFeeds(text).replace(UNREAD_FUNCTION, '').replace(UNREAD_DECLARATION, '').replace(/\n+/g, '\n').trim(),
);

const generatedGoOf = listing(({ path }) => /(?:^|\/)(?:zz_generated[^/]*|generated\.pb)\.go$/.test(path));

/** Since a commit, or else since the last that changed a generated file. Without git, nothing has changed. */
export function* changedSourcesOf(snapshot: Snapshot, since?: string): Steps<ChangedSource[]> {
  const changed: ChangedSource[] = [];
  for (const { generators, directories, paths } of watchesOf(snapshot)) {
    const commits = directories.length > 0 && paths.length > 0 ? commitsBehind(snapshot, directories) : undefined;
    const base = since === undefined ? commits?.lastChangeTo(paths) : commits?.named(since);
    for (const directory of directories) {
      const earlier = base?.isInSubmodule(directory) ? undefined : base?.goFilesIn(directory)?.filter(isSource);
      for (const file of earlier ? sourcesIn(snapshot, [directory]) : []) {
        const old = earlier?.find(({ path }) => path === file.path);
        if (old !== file && declarationsIn(file) !== (old ? declarationsIn(old) : '')) {
          // What is not committed yet is the likelier cause.
          const last = since === undefined ? commits?.head()?.file(file.path) : undefined;
          const known = last && declarationsIn(last) !== declarationsIn(file) ? last : old;
          changed[known === old && last ? 'push' : 'unshift']({ file, earlier: known?.text ?? '', generators });
        }
      }
      yield;
    }
  }
  return changed;
}

function watchesOf(snapshot: Snapshot): Watch[] {
  const project = projectOf(snapshot);
  const generated = generatedGoOf(snapshot);
  const types = apiPackagesOf(project).flatMap(({ kindTypes }) =>
    kindTypes.flatMap((kind) => filesOfKind(project, kind)),
  );
  const common = new Set([...types, ...generated].flatMap((file) => (snapshot.file(file.path) ? file.directory : [])));
  const crds = crdTargetsOf(project).flatMap(({ committed }) => committed?.directory ?? []);
  const own = layoutGeneratorsOf(snapshot).map((generator): Watch => {
    const outputs = generator.outputsOf(snapshot);
    const directories = [...new Set(outputs.flatMap((output) => output.inputs()))].filter((each) => !common.has(each));
    return { generators: [generator], directories, paths: outputs.map(({ path }) => path) };
  });
  const paths = [...new Set(crds), ...generated.map(({ path }) => path)].filter(Boolean);
  return [{ generators: generatorsOf(snapshot), directories: [...common], paths }, ...own];
}
