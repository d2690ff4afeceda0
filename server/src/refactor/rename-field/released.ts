import { jsonTagOf } from '../../api/schema/index.js';
import type { Steps } from '../../base/steps.js';
import type { KindField } from '../../layers/fields/kind-field.js';
import { blobsOf, GitError, treeOf } from '../../workspace/git.js';
import { latestRelease, refOf } from '../../workspace/releases.js';
import { SourceFile } from '../../workspace/source-file.js';
import type { Workspace } from '../../workspace/workspace.js';

export interface Release {
  readonly tag: string;
  /** Undefined where the release does not have the type in that package, or cannot be read. */
  readonly hasField: boolean | undefined;
}

/** Whether the latest release stores the field under its present JSON name. Undefined without a release tag. */
export function* releaseOf(workspace: Workspace, { file, owner, jsonName }: KindField): Steps<Release | undefined> {
  const tag = yield* latestRelease(workspace.root);
  if (tag === undefined) return undefined;
  yield;
  const typeName = owner.declaration.name.name;
  const directory = workspace.absolutePathOf(file.directory);
  try {
    const entries = treeOf(directory, refOf(tag))
      .entriesIn('')
      .filter(({ path }) => /(?<!_test)\.go$/.test(path));
    for (const [path, bytes] of blobsOf(directory, entries)) {
      const released = SourceFile.withBytes(path, bytes);
      const type = released.includes(`${typeName} struct`) ? released.go.declared(typeName) : undefined;
      if (!type) continue;
      const fields = released.go.find('struct', type).flatMap((struct) => struct.fields);
      return { tag, hasField: fields.some((field) => jsonTagOf(field)?.name === jsonName) };
    }
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
  }
  return { tag, hasField: undefined };
}
