import assert from 'node:assert/strict';
import { Workspace } from '../../server/src/workspace/workspace.js';
import { onDisk, writeFiles } from '../support/workspace.js';

const SOURCES = ['a.go', 'b1.go', 'c d.go', 'gen/a.go', 'gen/keep.go', 'pkg/a.go', 'pkg/gen/a.go', 'pkg/x.pb.go'];

describe('ignore files', () => {
  const ignored = {
    'a.go': ['a.go', 'gen/a.go', 'pkg/a.go', 'pkg/gen/a.go'],
    '/a.go\r\n# b1.go\r\n': ['a.go'],
    'gen/': ['gen/a.go', 'gen/keep.go', 'pkg/gen/a.go'],
    '/gen/*\n!keep.go': ['gen/a.go'],
    'pkg/**': ['pkg/a.go', 'pkg/gen/a.go', 'pkg/x.pb.go'],
    '**/gen/a.*': ['gen/a.go', 'pkg/gen/a.go'],
    '*.pb.go  ': ['pkg/x.pb.go'],
    'b[0-9].g?': ['b1.go'],
    'c\\ d.go': ['c d.go'],
    'a.go/': [],
  };
  for (const [patterns, expected] of Object.entries(ignored)) {
    it(`${JSON.stringify(patterns)} leaves out ${expected.join(', ') || 'nothing'}`, () => {
      const root = onDisk({ ...Object.fromEntries(SOURCES.map((path) => [path, ''])), '.gitignore': patterns });
      const { snapshot } = new Workspace(root);
      assert.deepEqual(
        SOURCES.filter((path) => !snapshot.file(path)),
        expected,
      );
    });
  }

  it('lets an inner one take back what an outer one ignores', () => {
    const root = onDisk({
      '.git/info/exclude': '*.go',
      'a.go': '',
      'pkg/.gitignore': '!a.go',
      'pkg/a.go': '',
      'pkg/b.go': '',
    });
    assert.deepEqual(
      new Workspace(root).snapshot.files.map(({ path }) => path),
      ['pkg/a.go'],
    );
  });
});

describe('a file of which only the size was asked', () => {
  it('counts as changed when that changes', () => {
    const workspace = new Workspace(onDisk({ 'role.yaml': 'long text' }));
    assert.equal(workspace.snapshot.file('role.yaml').size, 9);
    assert.equal(workspace.refresh(['role.yaml']), false);
    writeFiles(workspace.root, { 'role.yaml': 'short' });
    assert.equal(workspace.refresh(['role.yaml']), true);
  });
});

describe('a snapshot', () => {
  it('lists the files that say how the code is built, and no vendored code', () => {
    const listed = ['GNUmakefile', 'go.work', 'hack/update.sh', 'vendor/modules.txt'];
    const files = Object.fromEntries([...listed, 'vendor/a.go', 'vendor/x.io/b/b.go'].map((path) => [path, '']));
    const { snapshot } = new Workspace(onDisk({ ...files, '.gitignore': 'vendor/' }));
    assert.deepEqual(
      snapshot.files.map(({ path }) => path),
      listed,
    );
  });
});
