import assert from 'node:assert/strict';
import { celCursorAt } from '../../../server/src/api/cel/index.js';
import { projectOf } from '../../../server/src/go/project.js';
import { schemasOf } from '../../../server/src/api/schema/index.js';
import { field, struct } from '../../fixtures/cel-cases.js';
import { snapshotOf } from '../../support/analysis.js';
import { goFile } from '../../support/workspace.js';

const SOURCE = goFile(
  struct('Spec', field('Ports', '[]Port', 'ports') + field('ByName', 'map[string]Port', 'by-name')) +
    struct('Port', field('Name', 'string', 'name') + field('Number', 'int', 'number')),
);

function cursorAt(before, context) {
  const project = projectOf(snapshotOf({ 'types.go': SOURCE }));
  return celCursorAt(before, schemasOf(project).ofType(project.packages.get('').type('Spec')), context);
}

describe('a cursor in half-typed CEL', () => {
  const FIELDS = [
    ['self.', 'ports by__dash__name'],
    ['size(self.ports) > 0 && has(oldSelf.?po', 'ports by__dash__name'],
    ['self.ports.all(p, p.', 'name number'],
    ['self.ports.all(p, self.by__dash__name.exists(k, v, [v.n', 'name number'],
    ['self.ports.filter(p, true)[0].', 'name number'],
    ['self.?by__dash__name.a.in', 'name number'],
    ['oldSelf.value().', 'ports by__dash__name', { optionalOldSelf: true }],
    ['self.metadata.', 'name generateName', { isResource: true }],
    ['self.ports.', ''],
    ['self.absent.', ''],
  ];
  for (const [before, fields, context] of FIELDS) {
    it(`knows the fields after ${before}`, () => {
      assert.equal([...cursorAt(before, context).fields.keys()].join(' '), fields);
    });
  }

  it('knows the variables in sight', () => {
    const { typed, variables } = cursorAt('self.ports.all(a, true) && self.ports.all(i, p, si');
    assert.deepEqual([typed, ...variables.keys()], ['si', 'self', 'oldSelf', 'i', 'p']);
  });

  it('offers the functions that fit', () => {
    const names = (before) => cursorAt(before).functions.map(({ name }) => name);
    assert.deepEqual(names('sets.'), ['contains', 'equivalent', 'intersects']);
    assert.deepEqual(names('self.ports[0].number.'), []);
    assert.ok(names('self.ports[0].name.').includes('startsWith') && !names('self.ports.').includes('startsWith'));
  });

  for (const before of ["self.name == 'self.", 'self.ports[0].number > 1', 'self self.', '// self.']) {
    it(`finds no name at the end of ${before}`, () => assert.equal(cursorAt(before), undefined));
  }
});
