import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { BASE } from './analysis.js';
import { edited, example, goFile, layoutExamples, PROJECT } from './workspace.js';

export const PAGES = join(PROJECT, 'docs', 'rules');

/**
 * A `diff` block breaks an example workspace: `--- path`, then lines of context, removals and additions.
 * A file that it lacks is made.
 */
function applyToExample(diff) {
  const hunks = diff.split(/^--- /m).slice(1);
  const paths = hunks.map((hunk) => hunk.slice(0, hunk.indexOf('\n')));
  const isInLayout = Object.keys(layoutExamples).some((path) => dirname(path) === dirname(paths[0]));
  const files = isInLayout ? layoutExamples : example;
  const made = paths.filter((path) => !Object.keys(files).some((each) => each.endsWith(path)));
  return edited(
    { ...files, ...Object.fromEntries(made.map((path) => [path, ''])) },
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

/** The `-` lines are in the base revision of a lone Go file, and the `+` lines in the present one. */
function revisionsOf(diff) {
  const without = (sign) => ({ 'types.go': goFile(diff.replace(new RegExp(`^(?:\\${sign}.*\n|.)`, 'gm'), '')) });
  return { ...without('-'), [BASE]: without('+') };
}

const WORKSPACES = {
  go: (text) => ({ 'types.go': goFile(text) }),
  yaml: (text) => ({ ...example, 'open/manifest.yaml': text }),
  diff: (text) => (text.startsWith('--- ') ? applyToExample(text) : revisionsOf(text)),
};

/** The workspaces shown under a heading: a `go` block is a lone file, and a `yaml` block is open in the example. */
export function examplesUnder(heading, page) {
  const section = page.split(/^## /m).find((each) => each.startsWith(`${heading}\n`)) ?? '';
  const blocks = [...section.matchAll(/^```(go|yaml|diff)\n([^]*?)^```/gm)];
  // A rule of a preset is turned on alone.
  const [, code] = /^# (\S+)[^]*is off without `preset: /.exec(page) ?? [];
  const settings = code && { '.calico-lsp.yaml': `rules:\n  ${code}: warning\n` };
  return blocks.map(([, language, text]) => ({ ...WORKSPACES[language](text), ...settings }));
}

export function pageOf(code) {
  return readFileSync(join(PAGES, `${code}.md`), 'utf8');
}
