import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { rules } from '../../server/src/service/engine.js';
import { findingsIn } from '../support/analysis.js';
import { examplesUnder, pageOf, PAGES } from '../support/pages.js';
import { example } from '../support/workspace.js';

describe('the pages of the rules', () => {
  it('are one for each rule', () => {
    assert.deepEqual(readdirSync(PAGES).sort(), rules.map(({ code }) => `${code}.md`).sort());
  });

  it('link only to pages under docs/, which every package ships', () => {
    const links = rules.flatMap(({ code }) => [...pageOf(code).matchAll(/\]\((?!https?:)([\w./-]+)[#)]/g)]);
    assert.notEqual(links.length, 0);
    for (const path of links.map(([, target]) => join(PAGES, target)))
      assert.ok(path.startsWith(dirname(PAGES) + sep) && existsSync(path), path);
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
