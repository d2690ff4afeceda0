import assert from 'node:assert/strict';
import { controllerGenNames, parseControllerGenArguments } from '../../../server/src/syntax/markers/controller-gen.js';
import { jsonOf, quoteString } from '../../../server/src/syntax/markers/values.js';

const OFFSET = 100;
const NAMED = {
  named: [
    { name: 'name', type: 'string', optional: false },
    { name: 'tags', type: 'string-list', optional: true },
    { name: 'rank', type: 'integer', optional: true },
    { name: 'later', type: 'string', optional: true, absentUntil: 'v9.0.0' },
  ],
};

function parse(type, text, version = 'v0.18.0') {
  const shape = { flag: { named: [] }, named: NAMED }[type] ?? { value: { type, optional: false }, named: [] };
  return parseControllerGenArguments({ text, offset: OFFSET }, shape, version);
}

function textOf(text, span) {
  return text.slice(span.start - OFFSET, span.end - OFFSET);
}

describe("controller-gen's grammar", () => {
  describe('names', () => {
    for (const [text, names] of [
      ['+a:b', ['a:b']],
      ['+a=b:c', ['a']],
      ['+a:b:c=d', ['a:b:c', 'a:b']],
      ['+a:=1', ['a:', 'a']],
    ]) {
      it(text, () => assert.deepEqual(controllerGenNames(text), names));
    }
  });

  describe('values', () => {
    for (const [type, written, expected, version] of [
      ['string', 'two words', 'two words'],
      ['string', '"a\\tb\\u00e9"', 'a\tbé'],
      ['string', '"\\xc3\\xa9\\xe3\\xa9"', 'é\ufffd\ufffd'],
      ['string', '`^\\d{3}$`', '^\\d{3}$'],
      ['string', "'a'", "'a'"],
      ['string', 'Cluster // why', 'Cluster // why'],
      ['string', '.+:.+', '.+:.+', 'v0.22.0'],
      ['integer', ' 010', 10],
      ['number', '-1e3', -1000],
      ['number', '0x1p4', 16],
      ['boolean', 'false', false],
      ['string-list', 'a; b;', ['a', 'b']],
      ['string-list', '{a, "b,c",}', ['a', 'b,c']],
      ['string-list', 'A;;B', ['A', ';B']],
      ['string-list', 'A ;B', ['', 'B']],
      ['any-list', '1;"1";true;a', [1, '1', true, 'a']],
      ['any', '{a: 1, b: {c,d}}', { a: 1, b: ['c', 'd'] }],
      ['any', '{a,1}', ['a', '1']],
      ['any', '{}', {}],
      ['any', '{}', [], 'v0.13.0'],
      ['any', '[]', '[]'],
      ['any', '10s', '10s', 'v0.22.0'],
      ['raw', 'package,register', 'package,register'],
      ['json', '{"a": [1, null]}', { a: [1, null] }],
    ]) {
      it(`${type} ${written} ${version ?? ''}`, () => {
        const { value, errors } = parse(type, `+m=${written}`, version);
        assert.deepEqual(errors, []);
        assert.deepEqual(jsonOf(value), expected);
      });
    }
  });

  describe('errors', () => {
    for (const [type, text, reason, at, repaired, version] of [
      ['flag', '+m=true', 'unexpected-value', '=true', '+m'],
      ['flag', '+m=false', 'unexpected-value', '=false'],
      ['boolean', '+m', 'missing-value', '+m', '+m=true'],
      ['boolean', '+m=True', 'wrong-type', 'True', '+m=true'],
      ['integer', '+m=', 'missing-value', '+m='],
      ['integer', '+m="3"', 'wrong-type', '"3"', '+m=3'],
      ['integer', '+m=1.5', 'wrong-type', '1.5'],
      ['integer', '+m=08', 'bad-number', '08'],
      ['integer', '+m= -1', 'bad-number', '-', '+m=-1'],
      ['integer', '+m=-1', 'bad-number', '-', undefined, 'v0.4.0'],
      ['integer', '+m=3 // why', 'trailing-comment', '// why'],
      ['number', '+m=1.5', 'unexpected-text', '.5', undefined, 'v0.8.0'],
      ['string', '+m=^a{3}$', 'needs-quotes', '}$', '+m="^a{3}$"'],
      ['string', '+m=^\\d{1,3}$', 'needs-quotes', ',3}$', '+m=`^\\d{1,3}$`'],
      ['string', '+m=.+:.+', 'needs-quotes', ':.+', '+m=".+:.+"'],
      ['string', '+m=set;map', 'unexpected-text', ';map'],
      ['string', '+m="\\d"', 'bad-escape', '\\d', '+m=`\\d`'],
      ['string', '+m="\\d\\\\w"', 'bad-escape', '\\d'],
      ['string', '+m="open', 'unclosed-string', '"open'],
      ['any', '+m=10s', 'needs-quotes', 's', '+m="10s"'],
      ['any', '+m={1,a}', 'wrong-type', 'a'],
      ['any', '+m={a: 1', 'unclosed-brace', '{a: 1'],
      ['any-list', '+m=A, B', 'wrong-separator', ', B', '+m=A;B'],
      ['any-list', '+m={A;B}', 'wrong-separator', ';', '+m={A,B}'],
      ['any-list', '+m=1s;5;2m', 'needs-quotes', 's;5;2m', '+m="1s";5;"2m"'],
      ['json', '+m=abc', 'bad-json', 'abc', '+m="abc"'],
      ['named', '+m:rank=1', 'missing-argument', '+m:rank=1'],
      ['named', '+m:Name=a', 'unknown-argument', 'Name', '+m:name=a'],
      ['named', '+m:name=a,other', 'unknown-argument', 'other'],
      ['named', '+m:name=a,rank', 'missing-value', 'rank'],
      ['named', '+m:name=a,later=b', 'argument-too-new', 'later'],
      ['named', '+m:name="a" ,', 'trailing-comma', ',', '+m:name="a"'],
      ['named', '+m:tags=x,y,name=a', 'wrong-separator', 'y', '+m:tags=x;y,name=a'],
      ['named', '+m:name=a,tags=x,ra', 'unknown-argument', 'ra'],
      ['named', '+m:name=a;rank=1', 'unexpected-text', ';rank=1'],
      ['named', '+m:name=http://a,rank=1', 'needs-quotes', '://a,rank=1', '+m:name="http://a",rank=1'],
    ]) {
      it(`${type} ${text} ${version ?? ''}`, () => {
        const { errors } = parse(type, text, version);
        const after = ({ start, end, text: repair }) =>
          text.slice(0, start - OFFSET) + repair + text.slice(end - OFFSET);
        const found = errors.map((error) => [
          error.reason,
          textOf(text, error),
          error.replacement && after(error.replacement),
        ]);
        assert.deepEqual(found, [[reason, at, repaired]]);
      });
    }
  });

  it('gives each argument, list and item its span and quoting', () => {
    const text = '+m:name = `é`, tags={a b,"c"},rank=-2';
    const { written } = parse('named', text);
    assert.deepEqual(
      written.map(({ nameSpan, value }) => [textOf(text, nameSpan), textOf(text, value)]),
      [
        ['name', '`é`'],
        ['tags', '{a b,"c"}'],
        ['rank', '-2'],
      ],
    );
    const strings = [written[0].value, ...written[1].value.items];
    assert.deepEqual(
      strings.map((string) => `${string.quoting} ${textOf(text, string)}`),
      ['backquoted `é`', 'bare a b', 'quoted "c"'],
    );
  });

  it('reads on after a bad argument', () => {
    const { written, errors } = parse('named', '+m:rank=x,bogus="a,tags=b",name=n');
    assert.deepEqual(
      errors.map(({ reason }) => reason),
      ['wrong-type', 'unknown-argument'],
    );
    assert.deepEqual(
      written.map(({ name }) => name),
      ['name'],
    );
  });

  it('keeps the items of a list that is still being typed', () => {
    assert.deepEqual(jsonOf(parse('any-list', '+m={a,"b').value), ['a', 'b']);
  });

  it('survives endless nesting', () => {
    for (const opener of ['{', '{a:']) assert.ok(parse('any', `+m=${opener.repeat(5000)}`).errors.length > 0);
    assert.ok(parse('json', `+m=${'['.repeat(5000)}`).errors.length > 0);
  });

  it('reads back any text that it quoted', () => {
    for (const text of ['', 'a,b', '\\d"', '`\\"', 'a\nb']) {
      assert.equal(parse('string', `+m=${quoteString(text)}`).value.value, text);
    }
  });
});
