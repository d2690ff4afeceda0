import assert from 'node:assert/strict';
import { join } from 'node:path';
import { Linter } from 'eslint';
import typescript from 'typescript-eslint';
import config from '../eslint.config.js';
import { onDisk } from './support/workspace.js';

const ours = config.filter(({ rules }) => rules?.['local/imports']);

/** Lints the first of some files of `server/src`. */
function problemsIn(files) {
  const entries = Object.entries(files).map(([path, text]) => [`server/src/${path}`, text]);
  const cwd = onDisk(Object.fromEntries(entries));
  const [[path, text]] = entries;
  const parsing = { files: ['**/*.ts'], languageOptions: { parser: typescript.parser } };
  return new Linter({ cwd }).verify(text, [parsing, ...ours], join(cwd, path)).map(({ message }) => message);
}

describe('lint', () => {
  const forms = {
    'an import': (path) => `import { a } from '${path}';`,
    'a type import': (path) => `import type { A } from '${path}';`,
    'an inline type import': (path) => `type B = import('${path}').A;`,
    'a re-export': (path) => `export type * from '${path}';`,
    'a dynamic import': (path) => `await import('${path}');`,
  };
  for (const [name, of] of Object.entries(forms)) {
    it(`fails on ${name} that closes a cycle, goes against the order or reaches into a layout`, () => {
      assert.deepEqual(problemsIn({ 'go/a.ts': of('./b.js'), 'go/b.ts': of('./c/c.js'), 'go/c/c.ts': of('../a.js') }), [
        'This import closes a cycle: go/a.ts → go/b.ts → go/c/c.ts → go/a.ts.',
      ]);
      assert.match(problemsIn({ 'rules/a.ts': of('../layouts/index.js') }).join(), /rules may not import layouts/);
      for (const [path, target] of [
        ['layouts/one/a.ts', '../two/a.js'],
        ['service/a.ts', '../layouts/two/a.js'],
      ])
        assert.match(problemsIn({ [path]: of(target) }).join(), /may import the layout two/);
    });
  }

  it('fails on a folder that has no place in the order', () => {
    assert.match(problemsIn({ 'other/a.ts': '' }).join(), /no place/);
  });

  it('lets the list import a layout, and a layout itself and the engine', () => {
    const of = forms['an import'];
    assert.deepEqual(problemsIn({ 'layouts/index.ts': of('./one/index.js') }), []);
    assert.deepEqual(problemsIn({ 'layouts/one/a.ts': of('./b.js') + of('../../rules/a.js') }), []);
  });
});
