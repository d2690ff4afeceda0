import { memoize } from './memoize.js';

const accessorFor = memoize((key: string) => {
  const slot = Symbol(key);
  function get(this: Record<symbol, () => unknown>): unknown {
    return this[slot]?.();
  }
  return { slot, descriptor: { get, enumerable: true } };
});

/**
 * In place of a getter in an object literal. V8 keeps the first such getter for good, as part of the object's shape,
 * and so the whole snapshot that it refers to.
 */
export function withGetter<T extends object, K extends string, V>(
  object: T,
  key: K,
  get: () => V,
): T & Readonly<Record<K, V>> {
  const { slot, descriptor } = accessorFor(key);
  Object.defineProperty(object, slot, { value: get });
  return Object.defineProperty(object, key, descriptor) as T & Record<K, V>;
}
