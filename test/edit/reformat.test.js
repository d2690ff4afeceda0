import assert from 'node:assert/strict';
import { finished } from '../../server/src/base/steps.js';
import { reformatted } from '../../server/src/edit/reformat.js';
import { applied } from '../../server/src/edit/text-edit.js';
import { SourceFile } from '../../server/src/workspace/source-file.js';
import { gofmt } from '../support/scaffold.js';

const FILLER = '\tIt("idles", func() {\n\t\t_ = "{"\n\t})\n'.repeat(150);

const SOURCE = `package p

type T struct {
	// Old stands alone.
	Old int \`json:"old"\`

	Old2 int \`json:"old2"\`
	B    int \`json:"b"\`
}

var _ = Describe("long", func() {
${FILLER}	Context("nested", func() {
		It("aligns", func(ctx Context) {
			// A comment comes first.
			t.Old = 1
			t.Old = 2 // two
			t.B = 3   // three
			_ = T{
				Old: \`a
raw string\`,
				Old2: 2,
				B:    3,
			}
		})
	})
})
`;

function renamed(source) {
  const file = SourceFile.withText('p.go', source);
  const edits = [...source.matchAll(/Old/g)].map(({ index }) => ({
    file,
    span: { start: index, end: index + 'Old'.length },
    newText: 'Renamed',
  }));
  return applied(source, finished(reformatted(file, edits, gofmt)).edits);
}

describe('formatting only what an edit moves', () => {
  const expected = gofmt(SOURCE.replaceAll('Old', 'Renamed'));

  it('gives what gofmt makes of the whole file', () => {
    assert.equal(gofmt(SOURCE), SOURCE);
    assert.equal(renamed(SOURCE), expected);
  });

  it('keeps CRLF', () => assert.equal(renamed(SOURCE.replaceAll('\n', '\r\n')), expected.replaceAll('\n', '\r\n')));

  it('refuses a file that only Go itself finds broken', () =>
    assert.throws(() => renamed('package p\n\nvar Old = 1\n\nfunc f() { x y }\n'), /p\.go:5 must change/));
});
