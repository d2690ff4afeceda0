import assert from 'node:assert/strict';
import { markerRules } from '../../../server/src/rules/markers/index.js';
import { tagRules } from '../../../server/src/rules/tags/index.js';
import { findingsIn } from '../../support/analysis.js';
import { assertFixes, withFix } from '../../support/fixes.js';
import { filesOf, invalidMarkers, invalidTags, validMarkers, validTags } from '../../support/marker-cases.js';

const CODES = [...markerRules, ...tagRules]
  .map(({ code }) => code)
  .concat('unknown-rule-code', 'missing-genclient', 'missing-deepcopy');
const reported = (files) => findingsIn(files).filter(({ code }) => CODES.includes(code));
const withCrlf = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll('\n', '\r\n')]));

describe('the marker and tag rules', () => {
  for (const [source, code, severity, text, fixed] of [...invalidMarkers, ...invalidTags]) {
    it(`${code}: ${text}`, () => {
      const files = filesOf(source);
      const findings = reported(files);
      assert.deepEqual(
        findings.map((each) => [each.code, each.severity, each.text]),
        [[code, severity, text]],
      );
      const [finding] = findings;
      if (!fixed) return assert.equal(finding.fix?.title, undefined);
      const after = assertFixes(files, finding);
      assert.ok(after['types.go'].includes(fixed), after['types.go']);
      assert.deepEqual(withFix(withCrlf(files), reported(withCrlf(files))[0].fix), withCrlf(after));
    });
  }

  it('leave near misses alone', () => {
    for (const source of [...validMarkers, ...validTags])
      assert.deepEqual(
        reported(filesOf(source)).map(({ message }) => message),
        [],
        JSON.stringify(source),
      );
  });

  it('take a marker at every stage of being typed', () => {
    const marker = '+kubebuilder:validation:XValidation:rule="self != \'a\'",reason=FieldValueInvalid // x';
    for (let length = 1; length <= marker.length; length++) {
      const source = `type Spec struct {\n\t// ${marker.slice(0, length)}\n\tA string \`json:"a"\`\n}`;
      assert.ok(reported(filesOf(source)).length <= 1, source);
    }
  });
});
