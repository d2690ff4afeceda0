import { crdsIn, isPatch, manifestFilesOf, type Manifest } from '../../api/manifests.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { SourceFile } from '../../workspace/source-file.js';

const isGeneratedCrd = memoizeWeakly(
  (file: SourceFile) =>
    file.head.includes('controller-gen.kubebuilder.io/version') &&
    file.text.lastIndexOf('\n---') < file.text.indexOf('apiVersion'),
);

/** A file that is just as controller-gen wrote it is left alone unless it is asked about. */
export const checkedCrdsOf = memoizeWeakly((snapshot: Snapshot): { file: SourceFile; crd: Manifest }[] =>
  manifestFilesOf(snapshot)
    .filter((file) => snapshot.isRequested(file) || !isGeneratedCrd(file))
    .flatMap((file) => crdsIn(file).map((crd) => ({ file, crd })))
    .filter(({ file }) => !isPatch(snapshot, file)),
);
