import assert from 'node:assert/strict';
import { memberOf, methodSetOf } from '../../server/src/go/members.js';
import { unalias, underlying } from '../../server/src/go/resolved.js';
import { ExpressionTypes } from '../../server/src/go/expression-types.js';
import { projectOf } from '../../server/src/go/project.js';
import { snapshotOf } from '../support/analysis.js';

const LIBRARY = `package lib

import ext "example.org/ext"

type Box[T any] struct {
	// Items are kept.
	// +optional
	Items []T \`json:"items,omitempty"\` // Not this.
	Index map[string]*T
}

func (b *Box[E]) First() E
func (b Box[_]) Len() int

type Pair[K comparable, V any] struct{ Key K; Value V }
type Item struct{ Name string }
type Alias = Item
type Defined Box[Item]
type Ref *Item
type Loop Loop

func (Item) Text(prefix string, rest ...int) ([]byte, error)
func (*Item) Set()
func Same[T any](value *T) []T
func Two() (Item, *Box[Item])

type Namer interface{ Text(string, ...int) ([]byte, error) }
type Both interface { Namer; Namer; Close() }
type Left struct{ Item }
type Right struct{ *Item }
type Diamond struct{ Left; Right }
type Shallow struct{ Left; Pair[int, bool]; Name int }
type Foreign struct{ ext.Meta; Own int }
type Ring struct{ *Ring }
`;

function scene(body, { files = {}, build } = {}) {
  const text = `package app\n\nimport (\n\t"example.com/m/lib"\n\text "example.org/ext"\n)\n\n${body}\n`;
  const snapshot = snapshotOf({ 'go.mod': 'module example.com/m\n', 'lib/a.go': LIBRARY, 'a.go': text, ...files });
  return { types: new ExpressionTypes(projectOf(snapshot), build), file: snapshot.file('a.go') };
}

function typeFrom(expression, options) {
  const { types, file } = scene(`var v ${expression}`, options);
  return types.resolve(file, file.go.declared('v').type);
}

function show(type) {
  const list = (types) => types.map(show).join(', ');
  const name = [type.importPath, type.name].filter(Boolean).join('.');
  const instance = name + (type.typeArguments?.length ? `[${list(type.typeArguments)}]` : '');
  const prefix = { pointer: '*', slice: '[]', array: `[${type.length}]`, channel: 'chan ' }[type.kind];
  if (prefix) return prefix + show(type.element);
  if (type.kind === 'map') return `map[${show(type.key)}]${show(type.element)}`;
  if (type.kind === 'function') return `func(${list(type.parameters)}) (${list(type.results)})`;
  if (type.kind === 'unknown') return `${type.external ? 'external' : 'unknown'} ${instance}`.trim();
  return instance.replace('example.com/m/', '') || type.kind;
}

describe('a resolved type', () => {
  for (const [written, expected = written] of [
    ['*[]*lib.Item'],
    ['[4]byte'],
    ['map[lib.Alias]chan any'],
    ['lib.Pair[string, []lib.Item]'],
    ['func(int, ...string) error', 'func(int, []string) (error)'],
    ['[]ext.Meta', '[]external example.org/ext.Meta'],
    ['lib.Missing', 'unknown lib.Missing'],
  ])
    it(`keeps all of ${written}`, () => assert.equal(show(typeFrom(written)).replace('example.com/m/', ''), expected));

  it('tells an alias from a definition', () => {
    assert.deepEqual(
      ['lib.Alias', 'lib.Defined'].map((name) => show(unalias(typeFrom(name)))),
      ['lib.Item', 'lib.Defined'],
    );
    assert.equal(show(underlying(typeFrom('lib.Loop'))), 'unknown');
  });

  it("has a struct's fields, with their tags, docs and type arguments", () => {
    const [items, index] = underlying(typeFrom('lib.Defined')).fields;
    assert.deepEqual(
      [items.name, show(items.type), items.tag('json'), items.doc],
      ['Items', '[]lib.Item', 'items,omitempty', [' Items are kept.', ' +optional']],
    );
    assert.deepEqual([show(index.type), index.tag('json'), index.doc], ['map[string]*lib.Item', undefined, []]);
  });

  for (const [type, name, expected] of [
    ['*lib.Alias', 'Name', 'string'],
    ['lib.Left', 'Text', 'func(string, []int) ([]byte, error)'],
    ['lib.Box[bool]', 'First', 'func() (bool)'],
    ['lib.Defined', 'First', undefined],
    ['lib.Shallow', 'Name', 'int'],
    ['lib.Shallow', 'Value', 'bool'],
    ['lib.Diamond', 'Name', undefined],
    ['lib.Ref', 'Name', 'string'],
    ['lib.Ref', 'Set', undefined],
    ['lib.Both', 'Text', 'func(string, []int) ([]byte, error)'],
    ['lib.Foreign', 'Own', 'int'],
    ['lib.Foreign', 'Other', 'external'],
    ['ext.List[lib.Item]', 'Other', 'unknown'],
    ['lib.Ring', 'Other', undefined],
  ]) {
    it(`selects ${expected ?? 'nothing'} as ${name} of ${type}`, () => {
      const member = memberOf(typeFrom(type), name);
      assert.equal(member && show(member.type ?? member), expected);
    });
  }

  for (const [type, expected] of [
    ['lib.Item', ['Text']],
    ['*lib.Item', ['Text', 'Set']],
    ['lib.Left', ['Text']],
    ['lib.Right', ['Text', 'Set']],
    ['lib.Diamond', []],
    ['lib.Both', ['Close', 'Text']],
    ['lib.Foreign', ['Meta']],
  ]) {
    it(`has the method set of ${type}`, () => {
      const { methods, unknown } = methodSetOf(typeFrom(type));
      assert.deepEqual(
        [...methods, ...unknown].map(({ name }) => name),
        expected,
      );
    });
  }

  it('has generated methods and those of tests, but not for a generator', () => {
    const files = {
      'lib/zz.go': '//go:build !ignore_autogenerated\n\npackage lib\n\nfunc (Left) DeepCopy() {}\n',
      'lib/a_test.go': 'package lib\n\nfunc (Left) check() {}\n',
    };
    const namesIn = (build) =>
      typeFrom('lib.Left', { files, build })
        .methods()
        .map(({ name }) => name);
    assert.deepEqual([namesIn('all'), namesIn('generator')], [['DeepCopy', 'check'], []]);
  });
});

describe('the type of an expression', () => {
  for (const [statements, expected] of [
    ['x := &lib.Item{}', '*lib.Item'],
    ['x := *new(lib.Item)', 'lib.Item'],
    ['x := (*lib.Item)(nil)', '*lib.Item'],
    ['x := box.First().Name', 'string'],
    ['x := box.Items[1:][0]', 'lib.Item'],
    ['_, x := lib.Two()', '*lib.Box[lib.Item]'],
    ['x := lib.Same(&box)', '[]lib.Box[lib.Item]'],
    ['x := lib.Same[int](nil)', '[]int'],
    ['f := func() lib.Left { return nil }; x := f().Item', 'lib.Item'],
    ['x := rest', '[]lib.Alias'],
    ['x := param.Text', 'func(string, []int) ([]byte, error)'],
    ['type own struct{ lib.Item }; x := own{}.Name', 'string'],
    ['for x := range box.Index {', 'string'],
    ['for _, x := range box.Index {', '*lib.Item'],
    ['switch x := any(box).(type) { case lib.Left:', 'lib.Left'],
    ['x := ext.New().Field', 'external'],
    ['x := ext.Wrap(&box)', 'unknown'],
    ['_, x := box.Index["a"]', 'unknown'],
  ]) {
    it(`is ${expected} after ${statements}`, () => {
      const closing = /^(for|switch)/.test(statements) ? '}\n' : '';
      const head = 'func run[P lib.Namer](box lib.Box[lib.Item], param P, rest ...lib.Alias)';
      const { types, file } = scene(`${head} {\n\t${statements}\n\tuse(x)\n${closing}}`);
      assert.equal(show(types.typeOf(file, file.go.nodeAt(file.text.indexOf('use(x)') + 4))), expected);
    });
  }

  it('is that of the elements where a literal leaves it out', () => {
    const { types, file } = scene('var v = map[lib.Left][]*lib.Item{{}: {{Name: "a"}}}');
    const literals = file.go.find('composite', file.go.declared('v')).slice(1);
    assert.deepEqual(
      literals.map((literal) => show(types.typeOf(file, literal))),
      ['lib.Left', '[]*lib.Item', '*lib.Item'],
    );
  });
});
