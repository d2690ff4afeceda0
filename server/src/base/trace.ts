// Records what a computation reads, so that `workspace/query.ts` can tell later whether its result still holds.

/** Something that was read. Only the query mechanism looks inside one. */
export type Dependency = object;

/** What one computation read, in order, and the values that it and everything that it called accumulated. */
export class Trace {
  readonly dependencies = new Set<Dependency>();
  accumulated?: Set<object>;
}

export class Traced<V> {
  constructor(
    readonly value: V,
    /** Undefined for a pure computation. */
    readonly trace: Trace | undefined,
  ) {}
}

let isTracing = false;
/** Made on the first read, since most computations are pure. */
let current: Trace | undefined;

export function dependOn(dependency: Dependency): void {
  if (isTracing) (current ??= new Trace()).dependencies.add(dependency);
}

/** Attaches a value, such as a parse error, to every result that the running computation goes into. */
export function accumulate(value: object): void {
  if (isTracing) ((current ??= new Trace()).accumulated ??= new Set()).add(value);
}

/** Counts an earlier computation as part of the running one. */
export function replay(trace: Trace | undefined): void {
  if (!trace || !isTracing) return;
  dependOn(trace);
  trace.accumulated?.forEach(accumulate);
}

/** Runs a computation apart from the running one, which learns of its reads only through `replay`. */
export function traced<K, V>(compute: (key: K) => V, key: K): Traced<V> {
  const wasTracing = isTracing;
  const outer = current;
  isTracing = true;
  current = undefined;
  let result: Traced<V> | undefined;
  try {
    const value = compute(key);
    return (result = new Traced(value, current));
  } finally {
    const trace = current;
    isTracing = wasTracing;
    current = outer;
    // A caller that catches an error depends on what led to it.
    if (!result) replay(trace);
  }
}

/** For a caller that states in another way what the result depends on. */
export function untraced<V>(compute: () => V): V {
  return traced(compute, undefined).value;
}
