import assert from 'node:assert/strict';

/** Compares two long lists of lines in any order, and shows only those that differ, after the latest steps. */
export function assertSame(actual, expected, history = []) {
  const surplus = new Map();
  for (const line of actual) surplus.set(line, (surplus.get(line) ?? 0) + 1);
  for (const line of expected) surplus.set(line, (surplus.get(line) ?? 0) - 1);
  const differing = [...surplus].flatMap(([line, count]) =>
    count ? `${count > 0 ? 'extra' : 'lacking'}: ${line}` : [],
  );
  assert.ok(differing.length === 0, [...history.slice(-8), ...differing].join('\n'));
}
