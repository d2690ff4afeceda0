import { memoizeWeakly } from '../base/memoize.js';
import { lineAround } from '../base/span.js';
import { haveSameItems } from './query.js';
import { changesBetween } from './reads.js';
import { SETTINGS_FILE } from './settings.js';
import type { SourceFile } from './source-file.js';

/** The lines of Go and YAML from which a generator's release is told: its name, and the API group that it stamped. */
const GENERATOR_LINE = /controller-gen|\+groupName=|\/\/go:build |\n {2}group:/g;

function generatorLinesIn(text: string): string {
  const lines = [...text.matchAll(GENERATOR_LINE)].map(({ index }) => lineAround(text, index + 1));
  return lines.map(({ start, end }) => text.slice(start, end).trimEnd()).join('\n');
}

/** All that a file can contribute to how the generators are run. */
const buildTextOf = memoizeWeakly((file: SourceFile): string => {
  if (file.path === SETTINGS_FILE || !(file.isGo || file.isYaml)) return `${file.path}\n${file.text}`;
  const isRelevant = file.includes('controller-gen') || file.includes('+groupName=');
  const lines = isRelevant && generatorLinesIn(file.text);
  if (!lines) return '';
  // A package's group may move to another of its files, but a suffix such as `_windows` can take it out of the build.
  const place = lines.includes('controller-gen') ? file.path : file.path.replace(/[^/_]*(?=(_[^/]*)?$)/, '');
  return `${place}\n${lines}`;
});

/**
 * Shared by snapshots that agree on how the generators are run. A SourceFile belongs to one context for good, so what
 * its markers mean is a fact about the SourceFile alone, and no later snapshot can change it.
 */
export class BuildContext<Snapshot> {
  private readonly copies = new WeakMap<object, SourceFile>();
  /** The unanalysed files that were asked for, such as those that a Makefile includes. */
  readonly others = new Map<string, SourceFile | undefined>();
  private files: readonly SourceFile[] = [];

  /** Any of the snapshots would give the same answers. It is the latest, so that the others can be freed. */
  constructor(public snapshot: Snapshot) {}

  /** The files are sorted by path. */
  suits(files: readonly SourceFile[], otherFile: (path: string) => SourceFile | undefined): boolean {
    if ([...this.others].some(([path, file]) => otherFile(path) !== file)) return false;
    const changes = changesBetween(this.files, files, (a, b) => a.version === b.version);
    const textsOf = (side: 'before' | 'after'): string[] =>
      changes
        .flatMap((change) => change[side] ?? [])
        .map(buildTextOf)
        .filter(Boolean)
        .sort();
    return haveSameItems(textsOf('before'), textsOf('after'));
  }

  /** Takes in a snapshot's files. */
  adopt(snapshot: Snapshot, files: readonly SourceFile[]): readonly SourceFile[] {
    this.snapshot = snapshot;
    return (this.files = files.map((file) => this.own(file)));
  }

  /** One that belongs to another context is copied; the copy shares its text and syntax. */
  own(file: SourceFile): SourceFile {
    if (file.context === this) return file;
    const own = this.copies.get(file.version) ?? file.in(this);
    this.copies.set(file.version, own);
    return own;
  }
}
