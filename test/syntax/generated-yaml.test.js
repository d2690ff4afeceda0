import assert from 'node:assert/strict';
import { format } from 'prettier';
import { parse } from 'yaml';
import { readBlockYaml, readYamlDocument } from '../../server/src/syntax/block-yaml.js';
import { goYamlOf } from '../../server/src/syntax/go-yaml.js';
import { Random } from '../oracle/support/random.js';
import { awkwardText } from '../support/awkward-text.js';

describe('generated YAML', () => {
  const random = new Random();
  const data = {
    texts: random.several(200, 200, () => ({ text: awkwardText(random, ['\n', '\n\n', '\n  ']) })),
    others: [1, -0.5, 1e-7, true, null, {}, [], 'on', '1e3', '', '~', '0x1F', '12:30'],
  };

  it('is read back as it was written', () => assert.deepEqual(readBlockYaml(goYamlOf(data)), data));

  it('is read after Prettier as the full parser reads it', async () => {
    // Prettier garbles a block whose first line is indented or blank.
    const texts = data.texts.filter(({ text }) => !/^\s/.test(text));
    const text = await format(goYamlOf({ ...data, texts }), { parser: 'yaml' });
    assert.deepEqual(readBlockYaml(text), parse(text, { version: '1.1' }));
  });

  for (const text of ['a: &x 1\nb: *x\n', 'a:\n- - 1\n', '? a\n: 1\n', 'a: 1 # one\n', 'a: |+\n  x\n\nb: [1,\n  2]\n'])
    it(`falls back on the full parser for ${JSON.stringify(text)}`, () =>
      assert.deepEqual(readYamlDocument(text), parse(text)));

  for (const text of ['a: [', 'a: 1\n b: 2\n', 'a: 1\na: 2\n', 'a: 1\n---\nb: 2\n', 'a: &x [*x]'])
    it(`has no value for ${JSON.stringify(text)}`, () => assert.equal(readYamlDocument(text), undefined));
});
