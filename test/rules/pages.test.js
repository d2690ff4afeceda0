import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { rules } from '../../server/src/service/engine.js';
import { findingsIn } from '../support/analysis.js';
import { examplesUnder, pageOf, PAGES } from '../support/pages.js';
import { example } from '../support/workspace.js';

describe('the pages of the rules', () => {
  it('are one for each rule', () => {
    assert.deepEqual(readdirSync(PAGES).sort(), rules.map(({ code }) => `${code}.md`).sort());
  });

  for (const { code } of rules) {
    it(`${code}: reports each wrong example, and no right one`, () => {
      const page = pageOf(code);
      const reports = (files) => findingsIn(files).some((finding) => finding.code === code);
      const wrong = examplesUnder('Wrong', page);
      assert.ok(page.startsWith(`# ${code}\n`));
      assert.notEqual(wrong.length, 0);
      wrong.forEach((files, index) => assert.ok(reports(files), `wrong example ${index + 1}`));
      [example, ...examplesUnder('Right', page)].forEach((files, index) =>
        assert.ok(!reports(files), `right example ${index}`),
      );
    });
  }
});
