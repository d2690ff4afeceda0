import { isWithin, type SourceFile } from '../workspace/source-file.js';

/** The needles that were looked for, by the directory that was searched. The empty needle is in every file. */
export type Searches = Map<string, Set<string>>;

let recording: Searches | undefined;

/** Every look into the files of a snapshot says so here, so that its result can outlive edits to other files. */
export function noteSearch(directory: string, needle: string): void {
  recording?.set(directory, (recording.get(directory) ?? new Set<string>()).add(needle));
}

export function recordSearches<T>(compute: () => T): { value: T; searches: Searches } {
  const outer = recording;
  const searches: Searches = new Map();
  recording = searches;
  try {
    return { value: compute(), searches };
  } finally {
    recording = outer;
  }
}

export function wouldFind(searches: Searches, file: SourceFile): boolean {
  for (const [directory, needles] of searches) {
    if (isWithin(directory, file.path)) for (const needle of needles) if (file.includes(needle)) return true;
  }
  return false;
}
