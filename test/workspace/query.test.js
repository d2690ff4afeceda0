import assert from 'node:assert/strict';
import { indexOf } from '../../server/src/layers/index.js';
import { noteParseError, withParseErrors } from '../../server/src/layers/parse-errors.js';
import { markersIn } from '../../server/src/api/markers.js';
import { projectOf } from '../../server/src/go/project.js';
import { diagnose } from '../../server/src/rules/diagnose.js';
import { lazy, memoizeWeakly } from '../../server/src/base/memoize.js';
import { listing } from '../../server/src/workspace/listing.js';
import { query } from '../../server/src/workspace/query.js';
import { plain, snapshotOf } from '../support/analysis.js';

/** A query, and how often it has run. */
function counted(compute, isEqual) {
  const ask = query((snapshot, key) => (ask.runs++, compute(snapshot, key)), isEqual);
  return Object.assign(ask, { runs: 0 });
}

/** The successive snapshots of one workspace. A text of undefined deletes the file. */
function series(first, ...edits) {
  const [origin, files] = [{}, {}];
  return [first, ...edits].map((edit) => {
    Object.assign(files, edit);
    return snapshotOf(Object.fromEntries(Object.entries(files).filter(([, text]) => text !== undefined)), origin);
  });
}

const answersOf = (ask, snapshots) => snapshots.map((snapshot) => ask(snapshot));
const pathsOf = (files) => files.map(({ path }) => path).join();

const KIND = `package v1

type Oven struct {
	metav1.TypeMeta   \`json:",inline"\`
	metav1.ObjectMeta \`json:"metadata"\`
	// +k8s:enum
	// +kubebuilder:validation:items:MaxLength=3
	Racks []string \`json:"racks"\`
}
`;

describe('a query', () => {
  it('runs again only when the file that it read comes, changes or goes', () => {
    const ask = counted((snapshot) => snapshot.file('a.yaml')?.text);
    const edits = [{ 'a.yaml': '1' }, { 'b.yaml': '2' }, { 'a.yaml': '3' }, { 'a.yaml': undefined }];
    assert.deepEqual(answersOf(ask, series({}, ...edits)), [undefined, '1', '1', '3', undefined]);
    assert.equal(ask.runs, 4);
  });

  it('sees a file that joins or leaves a listing, and none outside it', () => {
    const ask = counted((snapshot) => pathsOf(snapshot.filesIn('d')));
    const snapshots = series({ 'd/a.yaml': '' }, { 'd2/a.yaml': '' }, { 'd/e/b.yaml': '' }, { 'd/a.yaml': undefined });
    assert.deepEqual(answersOf(ask, snapshots), ['d/a.yaml', 'd/a.yaml', 'd/a.yaml,d/e/b.yaml', 'd/e/b.yaml']);
    assert.equal(ask.runs, 3);
  });

  it('sees a file gain or lose what it searched for, and no other edit', () => {
    const ask = counted((snapshot) => pathsOf(snapshot.search('', 'pin')));
    const snapshots = series({ 'a.yaml': 'hay' }, { 'a.yaml': 'more hay' }, { 'a.yaml': 'pin' }, { 'a.yaml': 'hay' });
    assert.deepEqual(answersOf(ask, snapshots), ['', '', 'a.yaml', '']);
    assert.equal(ask.runs, 3);
  });

  it('lists the files that pass a test, and is left alone by edits to others', () => {
    const pinned = listing((file) => file.includes('pin'));
    const ask = counted((snapshot) => pathsOf(pinned(snapshot)));
    const snapshots = series({ 'a.yaml': 'pin' }, { 'b.yaml': 'hay' }, { 'b.yaml': 'pin' }, { 'a.yaml': undefined });
    assert.deepEqual(answersOf(ask, snapshots), ['a.yaml', 'a.yaml', 'a.yaml,b.yaml', 'b.yaml']);
    assert.equal(ask.runs, 3);
  });

  it('does not run when a query that it read comes out equal', () => {
    const length = counted((snapshot) => snapshot.file('a.yaml').text.length);
    const double = counted((snapshot) => 2 * length(snapshot));
    assert.deepEqual(answersOf(double, series({ 'a.yaml': 'a' }, { 'a.yaml': 'b' }, { 'a.yaml': 'cc' })), [2, 2, 4]);
    assert.deepEqual([length.runs, double.runs], [3, 2]);
  });

  it('depends on what a memoized or lazy value was made from, even if another caller made it', () => {
    const textOf = memoizeWeakly((snapshot) => lazy(() => snapshot.file('a.yaml').text));
    const ask = counted((snapshot) => textOf(snapshot)());
    const snapshots = series({ 'a.yaml': '1' }, { 'a.yaml': '2' });
    for (const snapshot of snapshots) textOf(snapshot)();
    assert.deepEqual(answersOf(ask, snapshots), ['1', '2']);
  });

  it('depends on what led to an error that it caught', () => {
    const parsed = memoizeWeakly((snapshot) => JSON.parse(snapshot.file('a.yaml').text));
    const ask = counted((snapshot) => {
      try {
        return parsed(snapshot);
      } catch {
        return 'broken';
      }
    });
    assert.deepEqual(answersOf(ask, series({ 'a.yaml': '[' }, { 'a.yaml': '1' })), ['broken', 1]);
  });

  it('follows a Go name into a package that comes, and into a changed declaration', () => {
    const ask = counted((snapshot) => {
      const file = snapshot.file('a/a.go');
      return projectOf(snapshot).stringOf(file, file.go.declared('A').value)?.value;
    });
    const snapshots = series(
      { 'go.mod': 'module m\n', 'a/a.go': 'package a\n\nimport "m/b"\n\nconst A = b.Name\n' },
      { 'b/b.go': 'package b\n\nconst Name = "one"\n', 'b/c.go': 'package b\n' },
      { 'b/c.go': 'package b\n\nconst Other = 1\n' },
      { 'b/b.go': 'package b\n\nconst Name = "two"\n' },
    );
    assert.deepEqual(answersOf(ask, snapshots), [undefined, 'one', 'one', 'two']);
    assert.equal(ask.runs, 3);
  });

  it('brings along the parse errors of a result that is reused, until they are repaired', () => {
    const inner = counted((snapshot) => noteParseError(snapshot.file('a.yaml').text === '[' && { message: 'broken' }));
    const outer = counted((snapshot) => inner(snapshot));
    const errorsIn = (snapshot) => withParseErrors(() => outer(snapshot)).parseErrors.length;
    assert.deepEqual(series({ 'a.yaml': '[' }, { 'b.yaml': '' }, { 'a.yaml': '[]' }).map(errorsIn), [1, 1, 0]);
    assert.equal(outer.runs, 2);
  });
});

describe('a finder', () => {
  it('that reads a file straight from the snapshot is never stale, and is reused with the new Kinds', () => {
    let runs = 0;
    const finder = {
      find: ({ kinds, project }) => (runs++, [{ kind: kinds[0], text: project.snapshot.file('list.yaml').text }]),
    };
    const found = series(
      { 'go.mod': 'module m\n', 'v1/oven.go': KIND, 'v1/doc.go': '// +groupName=a.io\npackage v1\n', 'list.yaml': 'a' },
      { 'list.yaml': 'b' },
      { 'v1/oven.go': `${KIND}\n` },
    ).map((snapshot) => {
      const [registry] = indexOf(snapshot).registries;
      return registry.sites(finder, registry.kinds[0])[0].text;
    });
    assert.deepEqual([found, runs], [['a', 'b', 'b'], 2]);
  });
});

describe('a derived snapshot', () => {
  const files = { 'go.mod': 'module m\n', Makefile: 'CONTROLLER_TOOLS_VERSION ?= v0.18.0\n', 'v1/oven.go': KIND };
  const stamped = (version) =>
    `metadata:\n  annotations:\n    controller-gen.kubebuilder.io/version: ${version}\nspec:\n  group: a.io\n`;
  const unpinned = { ...files, Makefile: '', 'v1/doc.go': '// +groupName=a.io\npackage v1\n' };
  const answersIn = (snapshot) => [
    markersIn(snapshot.file('v1/oven.go')).profile.version,
    diagnose(snapshot).map((each) => plain(each).message),
  ];

  for (const [what, original, path, text] of [
    ['Makefile', files, 'Makefile', 'CONTROLLER_TOOLS_VERSION ?= v0.9.0\n'],
    ['CRD stamp', { ...unpinned, 'crd/a.yaml': stamped('v0.18.0') }, 'crd/a.yaml', stamped('v0.9.0')],
  ]) {
    it(`with another ${what} has its own answers, and leaves the original's alone`, () => {
      const snapshot = snapshotOf(original);
      const derived = snapshot.with(new Map([[path, text]]));
      const [early, own, late] = [snapshot, derived, snapshot].map(answersIn);
      assert.deepEqual([early[0], own[0]], ['v0.18.0', 'v0.9.0']);
      assert.notDeepEqual(own[1], early[1]);
      assert.deepEqual(late, early);
    });
  }

  it("starts with the original's results, and puts none of its own in their place", () => {
    const ask = counted((snapshot, path) => snapshot.file(path).text);
    const [first, next] = series({ 'a.yaml': '1', 'b.yaml': '2' }, { 'c.yaml': '' });
    const derived = first.with(new Map([['a.yaml', '3']]));
    const answers = [first, derived, next].map((snapshot) => ask(snapshot, 'a.yaml') + ask(snapshot, 'b.yaml'));
    assert.deepEqual([answers, ask.runs], [['12', '32', '12'], 3]);
  });
});
