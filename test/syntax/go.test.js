import assert from 'node:assert/strict';
import { GoFile } from '../../server/src/syntax/go/file.js';
import '../support/analysis.js';

const heads = (text) =>
  new GoFile(text).sections.map(({ keyword, receiver, name }) => [keyword, receiver, name].filter(Boolean).join(' '));

describe('a Go file', () => {
  const outlines = {
    'methods, generics and groups': [
      'package p\nfunc (r *T[K]) Get() {}\nfunc (T) Put() {}\nfunc Ünï[T any]() {}\ntype (\n\tA int\n)',
      ['package p', 'func T Get', 'func T Put', 'func Ünï', 'type'],
    ],
    'keywords in strings and comments': [
      "package p\nvar a = `\nfunc No() {`\n/*\ntype No int\n*/\nvar b = '{'",
      ['package p', 'var a', 'var b'],
    ],
    'code that gofmt has not seen': [
      '  package p\n  func A() {\nvar x int\n}\n  var f =\nfunc() {}',
      ['package p', 'func A', 'var f'],
    ],
    'a declaration that is half typed': [
      'package p\nfunc A() {\n\tif x {\n}\n\ntype B struct{}',
      ['package p', 'func A', 'type B'],
    ],
  };
  for (const [what, [text, expected]] of Object.entries(outlines)) {
    it(`is cut into declarations, given ${what}`, () => assert.deepEqual(heads(text), expected));
  }

  it('has its imports, but not those in comments', () => {
    const { imports } = new GoFile('package p\nimport "a"\nimport (\n\tv3 "b/v3" // "no"\n\t// x "no"\n\t. `c`\n)');
    assert.deepEqual(
      imports.map(({ path, alias }) => ({ path, alias })),
      [
        { path: 'a', alias: undefined },
        { path: 'b/v3', alias: 'v3' },
        { path: 'c', alias: '.' },
      ],
    );
  });

  it('gives offsets in UTF-16 units, past comments and astral characters', () => {
    const text = 'package p\n// 𝄞\ntype (\n\t// é\r\n\tA struct {\n\t\tB, C *q.D// 𝄞\n\t\t*E `json:"𝄞"` // x\n\t}\n)';
    const source = (span) => span && text.slice(span.start, span.end);
    const fields = new GoFile(text)
      .declared('A')
      .type.fields.map(({ name, type, tag }) => [name, type, tag].map(source));
    assert.deepEqual(fields, [
      ['B', '*q.D', undefined],
      ['C', '*q.D', undefined],
      ['E', '*E', '`json:"𝄞"`'],
    ]);
  });

  it('reads the escapes of a string', () => {
    assert.equal(
      new GoFile('package p\nconst a = "\\x41\\u00e9\\101\\"\\\\\\n"').declared('a').value.value,
      'AéA"\\\n',
    );
  });

  it('survives nesting of any depth', () => {
    const file = new GoFile(`package p\nvar a = ${'f('.repeat(20000)}${')'.repeat(20000)}`);
    assert.equal(file.declared('a').value.kind, 'call');
  });
});
