import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { rules } from '../../server/src/rules/index.js';
import { findingsIn } from '../support/analysis.js';
import { edited, example, goFile, PROJECT } from '../support/workspace.js';

const PAGES = join(PROJECT, 'docs', 'rules');

/** A `diff` block breaks the example workspace: `--- path`, then lines of context, removals and additions. */
function applyToExample(diff) {
  const hunks = diff.split(/^--- /m).slice(1);
  return edited(
    example,
    ...hunks.map((hunk) => {
      const [path, ...lines] = hunk.trimEnd().split('\n');
      const side = (sign) =>
        lines
          .filter((line) => line[0] !== sign)
          .map((line) => `${line.slice(1)}\n`)
          .join('');
      return [path, side('+'), () => side('-')];
    }),
  );
}

/** The workspaces shown under a heading: a `go` block is a lone file. */
function examplesUnder(heading, page) {
  const section = page.split(/^## /m).find((each) => each.startsWith(`${heading}\n`)) ?? '';
  const blocks = [...section.matchAll(/^```(go|diff)\n([^]*?)^```/gm)];
  return blocks.map(([, language, text]) =>
    language === 'diff' ? applyToExample(text) : { 'types.go': goFile(text) },
  );
}

describe('the pages of the rules', () => {
  it('are one for each rule', () => {
    assert.deepEqual(readdirSync(PAGES).sort(), rules.map(({ code }) => `${code}.md`).sort());
  });

  for (const { code } of rules) {
    it(`${code}: reports each wrong example, and no right one`, () => {
      const page = readFileSync(join(PAGES, `${code}.md`), 'utf8');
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
