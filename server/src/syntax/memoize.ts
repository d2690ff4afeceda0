/** Remembers each result for as long as the returned function lives. */
export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  return cachedIn(new Map<K, V>(), compute);
}

/** Remembers each result for as long as its key lives: the way to keep a fact about a file or a snapshot. */
export function memoizeWeakly<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  return cachedIn(new WeakMap<K, V>(), compute);
}

/** Remembers up to `limit` results, then starts afresh: the way to keep pure work on text that is being typed. */
export function memoizeRecent<K, V>(compute: (key: K) => V, limit = 2000): (key: K) => V {
  const cache = new Map<K, V>();
  return cachedIn(cache, (key) => {
    if (cache.size >= limit) cache.clear();
    return compute(key);
  });
}

function cachedIn<K, V>(
  cache: { get(key: K): V | undefined; has(key: K): boolean; set(key: K, value: V): unknown },
  compute: (key: K) => V,
): (key: K) => V {
  return (key) => {
    const known = cache.get(key);
    if (known !== undefined || cache.has(key)) return known as V;
    const value = compute(key);
    cache.set(key, value);
    return value;
  };
}
