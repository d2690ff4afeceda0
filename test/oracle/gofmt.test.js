import assert from 'node:assert/strict';
import { findingsIn } from '../support/analysis.js';
import { fixesOnPage, ruleCodes, withFix } from '../support/fixes.js';
import { filesOf, invalidMarkers, invalidTags } from '../support/marker-cases.js';
import { run } from './support/go.js';

function assertStaysFormatted({ files, finding }) {
  const fixed = withFix(files, finding.fix);
  for (const { file } of finding.fix.edits.filter(({ file }) => file.isGo)) {
    for (const text of [files[file.path], fixed[file.path]]) assert.equal(text, run('gofmt', [], { input: text }));
  }
}

describe('gofmt has nothing to change after a fix', () => {
  it("on the rules' pages", () => ruleCodes.flatMap(fixesOnPage).forEach(assertStaysFormatted));

  it('in the tables of the marker and tag rules', () => {
    for (const files of [...invalidMarkers, ...invalidTags].map(([source]) => filesOf(source))) {
      for (const finding of findingsIn(files)) if (finding.fix) assertStaysFormatted({ files, finding });
    }
  });
});
