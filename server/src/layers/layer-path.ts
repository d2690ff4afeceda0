import { posix } from 'node:path';
import type { Snapshot } from '../workspace/snapshot.js';
import { isWithin, type SourceFile } from '../workspace/source-file.js';

/** Where a layer's files are, and how to recognise them once they have moved. */
export interface LayerPath {
  /** Its key under `paths` in the settings. */
  readonly name: string;
  /** Below `parent`, or else below the registry's directory. */
  readonly usual: string;
  readonly parent?: LayerPath;
  /** What one of its files holds. No other file of the repository should meet all of `needle`, `text` and `file`. */
  readonly needle: string;
  readonly text?: RegExp;
  /** Tested on the file's path. What it matches is the layer's path. */
  readonly file: RegExp;
}

export interface Located {
  readonly path: string;
  /** The settings give it. */
  readonly isSet?: boolean;
  /** Several places that it could have moved to. None is chosen, so `path` is the usual one. */
  readonly candidates?: readonly string[];
}

const TEST_DATA = /(^|\/)(testdata|test-data|tests?|fixtures)\//;

/** The path in the settings; else the usual one, unless the layer's files are not there and are in one other place. */
export function locate(snapshot: Snapshot, top: string, layerPath: LayerPath, usual: string): Located {
  const { settings } = snapshot;
  const set = settings.paths.get(layerPath.name)?.path;
  if (set !== undefined && isWithin(top, set)) return { path: set, isSet: true };

  const { needle, text, file: shape } = layerPath;
  const isWanted = ({ path, isTest }: SourceFile): boolean => !isTest && shape.test(path);
  const filesIn = (directory: string): SourceFile[] =>
    snapshot.search(directory, needle, isWanted).filter((file) => text?.test(file.text) ?? true);
  if (posix.extname(usual) === '.yaml' ? snapshot.file(usual) : filesIn(usual).length > 0) return { path: usual };

  const moved = filesIn(top).filter(({ path }) => !TEST_DATA.test(path.slice(top.length)) && !settings.excludes(path));
  const candidates = [...new Set(moved.flatMap(({ path }) => shape.exec(path)?.[0] ?? []))];
  const [only, other] = candidates;
  return other === undefined ? { path: only ?? usual } : { path: usual, candidates };
}
