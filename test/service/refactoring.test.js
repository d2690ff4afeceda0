import assert from 'node:assert/strict';
import { ChangeSet } from '../../server/src/edit/change-set.js';
import { placeAfter } from '../../server/src/service/index.js';
import { SourceFile } from '../../server/src/workspace/source-file.js';

describe('a place to review, after the changes', () => {
  for (const newline of ['\n', '\r\n']) {
    const lines = (text) => text.replaceAll('\n', newline);
    const file = SourceFile.withText('old/notes.md', lines('one\ntwo\n  three four five\nsix\n'));
    const spanOf = (text) => ({ start: file.text.indexOf(text), end: file.text.indexOf(text) + text.length });
    const cases = [
      ['added lines above', { one: 'a\nb\nc' }, 5, 'three four five'],
      ['a removed line above', { 'two\n': '' }, 2, 'three four five'],
      ['edits on its line', { three: '3', five: '5' }, 3, '3 four 5'],
      ['its line being split', { 'three ': '3\n', ' five': '\n5' }, 4, 'four'],
      ['its line being joined', { 'two\n  ': '2 ', '\nsix': ' 6' }, 2, '2 three four five 6'],
    ];
    for (const [title, replacements, line, text] of cases)
      it(`follows a move and ${title}, with ${JSON.stringify(newline)}`, () => {
        const edits = Object.entries(replacements).map(([from, to]) => ({
          file,
          span: spanOf(lines(from)),
          newText: lines(to),
        }));
        const changes = new ChangeSet().edit(edits).move({ from: 'old', to: 'new' });
        assert.deepEqual(placeAfter(changes, { file, span: spanOf('four') }), { path: 'new/notes.md', line, text });
      });
  }
});
