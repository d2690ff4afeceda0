import assert from 'node:assert/strict';
import { createPatch } from 'diff';
import { statesOf } from '../../server/src/generate/engine.js';
import { pastIn } from '../../server/src/generate/history.js';
import { snapshotOf } from './analysis.js';

/** Fails with a short diff, where Mocha's own would be cut off. */
export function assertSame(actual, expected, path = '') {
  assert.ok(actual === expected, createPatch(path, expected ?? '', actual ?? '', 'expected', 'actual').slice(0, 2000));
}

/**
 * Runs one generator in memory, with the workspace `before` the change as its past. Gives the files afterwards, the
 * paths that changed, and the causes of those that were left, by path.
 */
export async function generated(generator, files, before) {
  const snapshot = snapshotOf(files);
  const past = before && pastIn(snapshotOf(before));
  const states = await statesOf(snapshot, generator.outputsOf(snapshot, past), { past });
  const result = { files: { ...files }, changed: [], left: {} };
  for (const { path, text, results } of states) {
    if (text !== undefined) result.changed.push(path);
    if (text === null) delete result.files[path];
    else if (text !== undefined) result.files[path] = text;
    for (const { cause } of results) if (cause) result.left[path] = cause;
  }
  return result;
}
