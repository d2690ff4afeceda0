import assert from 'node:assert/strict';
import { ChangeSet } from '../../server/src/edit/change-set.js';
import { rules } from '../../server/src/service/engine.js';
import { findingsIn } from './analysis.js';
import { examplesUnder, pageOf } from './pages.js';

export function withFix(files, fix) {
  const plan = new ChangeSet();
  plan.edit(fix.edits);
  return { ...files, ...Object.fromEntries([...plan.results()].map(([file, text]) => [file.path, text])) };
}

/** Each fix that a rule offers on the wrong examples of its page. */
export function fixesOnPage(code) {
  return examplesUnder('Wrong', pageOf(code)).flatMap((files) =>
    findingsIn(files).flatMap((finding) => (finding.code === code && finding.fix ? [{ files, finding }] : [])),
  );
}

export const ruleCodes = rules.map(({ code }) => code);

/** Fails unless the fix removes its finding and adds none. Returns the files afterwards. */
export function assertFixes(files, finding) {
  const fixed = withFix(files, finding.fix);
  const keyOf = ({ code, path }) => `${code} in ${path}`;
  const expected = findingsIn(files).map(keyOf);
  expected.splice(expected.indexOf(keyOf(finding)), 1);
  for (const left of findingsIn(fixed)) {
    assert.ok(expected.includes(keyOf(left)), `after "${finding.fix.title}": ${left.message}`);
    expected.splice(expected.indexOf(keyOf(left)), 1);
  }
  return fixed;
}
