import assert from 'node:assert/strict';
import { newTagName, parseNewTag } from '../../../server/src/syntax/markers/gengo-new.js';
import { parseOldTag } from '../../../server/src/syntax/markers/gengo-old.js';
import { jsonOf } from '../../../server/src/syntax/markers/values.js';

describe("gengo's old reader", () => {
  for (const [text, name, value] of [
    ['+a:b', 'a:b', undefined],
    ['+a // why', 'a // why', undefined],
    ['+a:b="c"=d // why', 'a:b', '"c"=d // why'],
  ]) {
    it(text, () => {
      const tag = parseOldTag({ text, offset: 0 });
      assert.deepEqual([tag.name.text, tag.value?.text], [name, value]);
    });
  }
});

describe("gengo's new reader", () => {
  it('ends a name at the first character that cannot be in one', () => {
    assert.deepEqual(['+a:b-c.d(x)', '+a:=1', '+a b', '+1'].map(newTagName), ['a:b-c.d', 'a:', 'a', '']);
  });

  for (const [text, values, args, value] of [
    ['+a # why', 'typed', {}, undefined],
    ['+a=-0x10 # why', 'typed', {}, -16],
    ['+a=true', 'typed', {}, true],
    ['+a=`b\\`\\\\`', 'typed', {}, 'b`\\'],
    ['+a(b)=k8s-ip', 'typed', { '': 'b' }, 'k8s-ip'],
    ['+a(b: "c", d:1)', 'typed', { b: 'c', d: 1 }, undefined],
    ['+a=b/c # kept', 'raw', {}, 'b/c # kept'],
  ]) {
    it(`reads ${text}`, () => {
      const tag = parseNewTag({ text, offset: 0 }, values);
      assert.deepEqual(tag.errors, []);
      assert.deepEqual(Object.fromEntries(tag.written.map((given) => [given.name, jsonOf(given.value)])), args);
      assert.equal(tag.value?.value, value);
    });
  }

  for (const [text, reason, at] of [
    ['+a // why', 'trailing-comment', '// why'],
    ['+a=', 'missing-value', ''],
    ['+a=1.5', 'unexpected-text', '.5'],
    ['+a=08', 'bad-number', '08'],
    ['+a="\\n"', 'bad-escape', '\\n'],
    ['+a("b', 'unclosed-string', '"b'],
    ['+a(b, c)', 'unexpected-text', '(b, c)'],
  ]) {
    it(`refuses ${text}`, () => {
      const { errors } = parseNewTag({ text, offset: 0 }, 'typed');
      assert.deepEqual(
        errors.map((error) => [error.reason, text.slice(error.start, error.end)]),
        [[reason, at]],
      );
    });
  }
});
