// The one cache that outlives an edit. After salsa, which rust-analyzer is built on.
import { memoizeWeakly } from '../base/memoize.js';
import { accumulate, dependOn, traced, type Dependency, type Trace } from '../base/trace.js';
import { changesBetween, Read, VOLATILE } from './reads.js';
import type { SourceFile } from './source-file.js';

type Files = readonly SourceFile[];

interface Definition<S = unknown, K = unknown, V = unknown> {
  compute(snapshot: S, key: K): V;
  isEqual(before: V, after: V): boolean;
}

/** One value of one query. A caller depends on it, and is out of date once the query has another. */
class Version {
  constructor(
    readonly definition: Definition,
    readonly key: unknown,
  ) {}
}

interface Result {
  readonly value: unknown;
  readonly version: Version;
  readonly trace: Trace | undefined;
  /** Those of the last snapshot in which it was known to hold. */
  files: Files;
}

/** By query and key. */
class Results extends Map<Definition, Map<unknown, Result>> {
  of(definition: Definition): Map<unknown, Result> {
    let results = this.get(definition);
    if (!results) this.set(definition, (results = new Map<unknown, Result>()));
    return results;
  }
}

/** The latest result of each query in a series of snapshots. A branch reads its parent's, and never replaces them. */
export class QueryHistory {
  readonly results = new Results();

  constructor(private readonly parent?: QueryHistory) {}

  latest(definition: Definition, key: unknown): Result | undefined {
    return this.results.of(definition).get(key) ?? this.parent?.latest(definition, key);
  }
}

/** The results of the queries in one snapshot. */
export class QueryCache {
  private readonly results = new Results();

  constructor(
    private readonly snapshot: unknown,
    private readonly files: Files,
    readonly history: QueryHistory,
  ) {}

  resultOf(definition: Definition, key: unknown): Result {
    const results = this.results.of(definition);
    let result = results.get(key);
    if (!result) {
      const last = this.history.latest(definition, key);
      const holds = last && !(last.trace && this.changeTestSince(last.files)(last.trace));
      result = holds ? last : this.computed(definition, key, last);
      results.set(key, result);
      this.handOn(definition, key, result);
    }
    return result;
  }

  /** Leaves later snapshots only this one's results. Any other keeps all the files of its own snapshot alive. */
  forgetOthers(): void {
    this.history.results.clear();
    for (const [definition, results] of this.results)
      for (const [key, result] of results) this.handOn(definition, key, result);
  }

  private handOn(definition: Definition, key: unknown, result: Result): void {
    result.files = this.files;
    this.history.results.of(definition).set(key, result);
  }

  private computed(definition: Definition, key: unknown, last: Result | undefined): Result {
    const { value, trace } = traced(() => definition.compute(this.snapshot, key), undefined);
    const isSame = last && !last.trace?.accumulated && !trace?.accumulated && definition.isEqual(last.value, value);
    const version = isSame ? last.version : new Version(definition, key);
    return { value: isSame ? last.value : value, version, trace, files: this.files };
  }

  /** Dependencies are tested in the order in which they were read, so no query runs with a key that is out of date. */
  private readonly changeTestSince = memoizeWeakly((files: Files) => {
    const changes = changesBetween(files, this.files);
    const verdicts = new Map<Dependency, boolean>();
    const test = (dependency: Dependency): boolean => {
      if (dependency instanceof Read) return dependency === VOLATILE || changes.some(dependency.isAffectedBy);
      if (dependency instanceof Version)
        return this.resultOf(dependency.definition, dependency.key).version !== dependency;
      for (const each of (dependency as Trace).dependencies) if (hasChanged(each)) return true;
      return false;
    };
    const hasChanged = (dependency: Dependency): boolean => {
      let verdict = verdicts.get(dependency);
      if (verdict === undefined) verdicts.set(dependency, (verdict = test(dependency)));
      return verdict;
    };
    return hasChanged;
  });
}

/**
 * A function of a snapshot and a key, whose result is reused in later snapshots until something that it read changes.
 *
 * - The key is a path, a name or a constant such as a layer. All else must be reached from the snapshot.
 * - The result is plain data. It may hold files, but no snapshot, project or schema, and nothing that reads later.
 * - Where `isEqual` finds a new result equal to the last, the last is kept, and the queries that read it do not run.
 */
export function query<S extends { readonly queries: QueryCache }, V, K = void>(
  compute: (snapshot: S, key: K) => V,
  isEqual: (before: V, after: V) => boolean = Object.is,
): (snapshot: S, key: K) => V {
  const definition: Definition<S, K, V> = { compute, isEqual };
  return (snapshot, key) => {
    const { value, version, trace } = snapshot.queries.resultOf(definition, key);
    dependOn(version);
    trace?.accumulated?.forEach(accumulate);
    return value as V;
  };
}

/** An `isEqual` for lists of files, or of other things that are compared by identity. */
export function haveSameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}
