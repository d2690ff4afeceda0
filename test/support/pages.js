import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { edited, example, goFile, layoutExamples, PROJECT } from './workspace.js';

export const PAGES = join(PROJECT, 'docs', 'rules');

/** A `diff` block breaks an example workspace: `--- path`, then lines of context, removals and additions. */
function applyToExample(diff) {
  const hunks = diff.split(/^--- /m).slice(1);
  return edited(
    hunks[0].split('\n')[0] in layoutExamples ? layoutExamples : example,
    ...hunks.map((hunk) => {
      const [path, ...lines] = hunk.slice(0, -1).split('\n');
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
export function examplesUnder(heading, page) {
  const section = page.split(/^## /m).find((each) => each.startsWith(`${heading}\n`)) ?? '';
  const blocks = [...section.matchAll(/^```(go|diff)\n([^]*?)^```/gm)];
  return blocks.map(([, language, text]) =>
    language === 'diff' ? applyToExample(text) : { 'types.go': goFile(text) },
  );
}

export function pageOf(code) {
  return readFileSync(join(PAGES, `${code}.md`), 'utf8');
}
