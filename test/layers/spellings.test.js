import assert from 'node:assert/strict';
import { rewritten } from '../../server/src/refactor/spelling.js';
import { snapshotOf } from '../support/analysis.js';

/** Rewrites the spelling that stands between « and ». */
function rewrite(path, marked, form, value) {
  const text = marked.replace(/[«»]/g, '');
  const file = snapshotOf({ [path]: text }).file(path);
  const span = { start: marked.indexOf('«'), end: marked.indexOf('»') - 1 };
  const edit = rewritten({ file, span, form, value }, { name: 'DockPass', plural: 'dockpasses' });
  return edit ? text.slice(0, edit.span.start) + edit.newText + text.slice(edit.span.end) : text;
}

describe('a declared spelling', () => {
  for (const [before, after, form = 'plural', value = 'seabuoys'] of [
    ['name: «seabuoys.seabuoys.example.org»', 'name: dockpasses.seabuoys.example.org'],
    ['- «bases/seabuoys.example.org_seabuoys.yaml»', '- bases/seabuoys.example.org_dockpasses.yaml'],
    ['- «"seabuoys/status"»', '- "dockpasses/status"'],
    ['kind: «SeaBuoy»', 'kind: DockPass', 'name', 'SeaBuoy'],
    ['name: «seabuoy»', 'name: dockpass', 'singular', 'seabuoy'],
    ['- «sb»', '- sb', 'shortName', 'sb'],
    ['var a = «"SeaBuoys"»', 'var a = "DockPasses"'],
    ['var a = «"seaBuoys"»', 'var a = "dockPasses"'],
    ['var a = «"seabuoys" + suffix»', 'var a = "dockpasses" + suffix'],
    ['var a = «seabuoys + "/status"»', 'var a = seabuoys + "/status"'],
  ]) {
    it(`${before} is rewritten as ${after}`, () => {
      const [path, head] = before.startsWith('var') ? ['a.go', 'package a\n\n'] : ['a.yaml', ''];
      assert.equal(rewrite(path, head + before, form, value), head + after);
    });
  }
});
