// A remembered result brings along what was read to make it, so a query may call any memoized function.
import { replay, traced, Traced } from './trace.js';

/** Remembers each result for as long as the returned function lives. */
export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  return cachedIn(new Map<K, V | Traced<V>>(), compute);
}

/** Remembers each result for as long as its key lives: the way to keep a fact about a file or a snapshot. */
export function memoizeWeakly<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  return cachedIn(new WeakMap<K, V | Traced<V>>(), compute);
}

const recentCaches = new Set<Map<unknown, unknown>>();

/** Remembers up to `limit` results, then starts afresh: the way to keep pure work on text that is being typed. */
export function memoizeRecent<K, V>(compute: (key: K) => V, limit = 2000): (key: K) => V {
  const cache = new Map<K, V | Traced<V>>();
  return cachedIn(cache, (key) => {
    if (cache.size >= limit) cache.clear();
    recentCaches.add(cache);
    return compute(key);
  });
}

/** Empties those caches. A key that was cut from a file's text keeps all of that text alive. */
export function forgetRecent(): void {
  for (const cache of recentCaches) cache.clear();
  recentCaches.clear();
}

/** Computes on first use. Unlike `??=`, it hides no read of a snapshot from the queries that come later. */
export function lazy<V>(compute: () => V): () => V {
  let known: Traced<V> | undefined;
  return () => {
    known ??= traced(compute, undefined);
    replay(known.trace);
    return known.value;
  };
}

interface Cache<K, V> {
  get(key: K): V | undefined;
  has(key: K): boolean;
  set(key: K, value: V): unknown;
}

function cachedIn<K, V>(cache: Cache<K, V | Traced<V>>, compute: (key: K) => V): (key: K) => V {
  return (key) => {
    let known = cache.get(key);
    if (known === undefined && !cache.has(key)) {
      const result = traced(compute, key);
      known = result.trace ? result : result.value;
      cache.set(key, known);
    }
    if (!(known instanceof Traced)) return known as V;
    replay(known.trace);
    return known.value;
  };
}
