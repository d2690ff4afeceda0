import assert from 'node:assert/strict';
import { bareKinds } from '../support/bare-kinds.js';
import { writeFiles } from '../support/workspace.js';
import { cloneOf } from './clone.js';
import { calicoLsp, medians, rounded } from './measure.js';

const COUNTS = [10, 30, 90];

/** `check --fix` writes every layer of Kinds that have only their types. It is linear if a Kind costs no more among many. */
export async function fixes(subject, { runs, quick }) {
  const clone = cloneOf(subject);
  const fix = (count) => {
    clone.restore();
    const names = Array.from({ length: count }, (_, index) => `Bare${index}Thing`);
    writeFiles(clone.directory, { 'bare.go': bareKinds(/^package (\w+)/m.exec(subject.text)[1], names) });
    const result = calicoLsp(clone.root, 'check', '--fix', '--rule', 'missing-layer');
    assert.doesNotMatch(result.stdout, /Bare\d+Thing/);
    assert.match(result.stderr, /Fixed/);
    return result;
  };
  const rows = {};
  for (const count of COUNTS) {
    const { taken } = quick ? { taken: fix(count) } : await medians({ taken: () => fix(count) }, Math.min(runs, 3));
    rows[`${count} bare Kinds`] = {
      ...Object.fromEntries(['ms', 'CPU ms', 'peak MB'].map((figure) => [figure, rounded(taken[figure])])),
      'CPU ms a Kind': rounded(taken['CPU ms'] / count),
    };
  }
  return rows;
}
