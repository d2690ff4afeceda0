import assert from 'node:assert/strict';
import { crdTargetsOf } from '../../server/src/generate/crd/targets.js';
import { generatedText, renderCrd } from '../../server/src/generate/crd/render.js';
import { projectOf } from '../../server/src/go/project.js';
import { diagnose } from '../../server/src/rules/diagnose.js';
import { rules } from '../../server/src/service/engine.js';
import { offeredFixOf } from '../../server/src/rules/offered-fix.js';
import { snapshotOf } from '../support/analysis.js';
import { codeOf } from '../support/go-code.js';
import { examplesUnder, pageOf } from '../support/pages.js';
import { gofmt } from '../support/scaffold.js';
import { pinned } from '../support/schema.js';

/** What the `## Fix` section of a page says, by its first words. A rule without a fix has no such section. */
const CLAIMS = { 'Safe.': [true], 'Not safe.': [false], 'Safe in some cases.': [false, true] };

/** Each fix that a rule offers on the wrong examples of its page. A lone file is also tried with a release pinned. */
function fixesOnPage(rule) {
  const examples = examplesUnder('Wrong', pageOf(rule.code));
  const withRelease = examples
    .filter((files) => files['types.go'])
    .map((files) => ({ ...files, ...pinned('v0.21.0') }));
  return [...examples, ...withRelease].flatMap((files) => {
    const snapshot = snapshotOf(files);
    return diagnose(snapshot, [rule]).flatMap((finding) => {
      const fix = offeredFixOf(finding, snapshot, gofmt);
      return fix ? [{ ...fix, finding, files, snapshot }] : [];
    });
  });
}

function assertRemovesOnlyItsFinding({ title, changes, finding, snapshot }) {
  const keyOf = ({ code, file }) => `${code} in ${file.path}`;
  const expected = diagnose(snapshot).map(keyOf);
  expected.splice(expected.indexOf(keyOf(finding)), 1);
  // A changed API leaves generated files to be made anew.
  for (const left of diagnose(changes.appliedTo(snapshot)).filter(({ code }) => !code.startsWith('stale-'))) {
    assert.ok(expected.includes(keyOf(left)), `after "${title}": ${left.message}`);
    expected.splice(expected.indexOf(keyOf(left)), 1);
  }
}

/** A lone file gets a Kind that holds each of its types, so that they all reach a CRD. */
function withHolder(snapshot, files) {
  const texts = Object.fromEntries(snapshot.files.map(({ path, text }) => [path, text]));
  if (!files['types.go']) return texts;
  const fields = [...files['types.go'].matchAll(/^type (\w+) /gm)].map(
    ([, name]) => `\tOf${name} ${name} \`json:"of${name}"\`\n`,
  );
  const holder = `package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:object:root=true
type Holder struct {
\tmetav1.TypeMeta \`json:",inline"\`
\tmetav1.ObjectMeta \`json:"metadata"\`
${fields.join('')}}
`;
  return { ...texts, 'holder.go': holder };
}

/** The derived CRDs, the Go code without its comments but with its RBAC markers, and all other files. */
function behaviourOf(snapshot, files) {
  const texts = withHolder(snapshot, files);
  const project = projectOf(snapshotOf(texts));
  const crds = crdTargetsOf(project).map((target) => generatedText(renderCrd(project, target)));
  assert.notEqual(crds.length, 0, 'the example gives no CRD');
  return [crds, Object.entries(texts).map(([path, text]) => [path, path.endsWith('.go') ? codeOf(text) : text])];
}

describe("the fixes on the rules' pages", () => {
  for (const rule of rules) {
    it(`${rule.code}: are as safe as the page says, and each removes its finding and adds none`, () => {
      const claim = /^## Fix\n\n([^.]+\.)/m.exec(pageOf(rule.code))?.[1];
      const fixes = fixesOnPage(rule);
      assert.deepEqual(
        [...new Set(fixes.map(({ safe }) => safe))].sort(),
        claim ? CLAIMS[claim] : [],
        `the page says: ${claim}`,
      );
      for (const fix of fixes) {
        const { title, safe, changes, snapshot, files } = fix;
        assertRemovesOnlyItsFinding(fix);
        if (safe)
          assert.deepEqual(behaviourOf(changes.appliedTo(snapshot), files), behaviourOf(snapshot, files), title);
        else assert.match(title, / \(changes .+\)$/);
      }
    });
  }

  it('show in the comparison if they only bring a marker to life', () => {
    const [{ changes, snapshot, files }] = fixesOnPage(rules.find(({ code }) => code === 'unknown-marker'));
    assert.notDeepEqual(behaviourOf(changes.appliedTo(snapshot), files), behaviourOf(snapshot, files));
  });
});
