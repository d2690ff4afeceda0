import assert from 'node:assert/strict';
import { aliasesFor, controllerGenAliases, gengoAliases } from '../../../server/src/generate/go/aliases.ts';
import { declarationsIn, preambleFor, withDeclarations } from '../../../server/src/generate/go/declarations.ts';
import { withImports } from '../../../server/src/generate/go/imports.ts';
import * as qualifiers from '../../../server/src/generate/go/qualifiers.ts';

const [CORE, META] = ['k8s.io/api/core/v1', 'k8s.io/apimachinery/pkg/apis/meta/v1'];
const HEAD = `// Notice.\n\npackage p\n\nimport (\n\tv1 "${META}"\n\n\t"github.com/me/here/lib"\n)\n`;
const FILE = `${HEAD}\n// B is odd.\nfunc (b *B)  Do() { v1.Now("v1.Now", b.v1.X) }\n\n\nvar D = lib.D\n`;

describe('a generated Go file', () => {
  it('has declarations with their comments', () => {
    assert.deepEqual(
      declarationsIn(FILE).map(({ key, text }) => [key, text.slice(0, 5)]),
      [
        ['B.Do', '// B '],
        ['D', 'var D'],
      ],
    );
    assert.equal(preambleFor(FILE, 'q'), '// Notice.\n\npackage q\n');
  });

  it('keeps the bytes around declarations that are added, replaced and removed', () => {
    const changes = new Map(Object.entries({ A: 'var A', 'B.Do': null, C: 'var C', D: 'var D', E: 'var E' }));
    assert.equal(withDeclarations(FILE, changes), `${HEAD}\nvar A\n\nvar C\n\n\nvar D\n\nvar E\n`);
    assert.equal(withDeclarations(FILE, new Map()), FILE);
  });

  it('names imports as each generator does', () => {
    const names = (rule) => [...aliasesFor([CORE, META, 'a.io/x-y/type', 'v1'], rule).values()];
    assert.deepEqual(names(gengoAliases()).slice(0, 3), ['v1', 'metav1', '_type']);
    assert.deepEqual(names(gengoAliases('v1')).slice(0, 2), ['corev1', 'metav1']);
    assert.equal(names(controllerGenAliases('v1'))[3], 'v1x');
  });

  it('renames an import that loses its alias to a new one, and keeps the groups', () => {
    const before = qualifiers.withPaths(FILE);
    const added = `var A ${qualifiers.qualified(CORE, 'Pod')} = ${qualifiers.qualified('time', 'Now')}`;
    const after = withDeclarations(before, new Map([['A', added]]), ['A', 'B.Do']);
    const paths = [before, after].map(qualifiers.pathsIn);
    const aliases = qualifiers.aliasesAfterChange(qualifiers.aliasesIn(FILE), ...paths, [gengoAliases()]);
    assert.equal(
      withImports(qualifiers.withAliases(after, aliases), aliases),
      FILE.replace(`\tv1 "${META}"`, `\ttime "time"\n\n\tv1 "${CORE}"\n\tmetav1 "${META}"`)
        .replace('// B', 'var A v1.Pod = time.Now\n\n// B')
        .replace('{ v1.', '{ metav1.'),
    );
  });

  it('has no aliases where its own follow no rule and a new import competes', () => {
    const after = (path) =>
      qualifiers.aliasesAfterChange(new Map([[META, 'm']]), [META], [path, META], [gengoAliases()]);
    assert.equal(after(CORE), undefined);
    assert.deepEqual([...after('time').values()], ['time', 'm']);
  });
});
