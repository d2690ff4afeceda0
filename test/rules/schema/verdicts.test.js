import assert from 'node:assert/strict';
import { crdAt } from '../../../server/src/generate/crd/render.js';
import { crdTargetsOf } from '../../../server/src/generate/crd/targets.js';
import { projectOf } from '../../../server/src/go/project.js';
import { field, struct, widget } from '../../fixtures/cel-cases.js';
import { ACCEPTED, REFUSED } from '../../fixtures/written-crds.js';
import { findingsIn, snapshotOf } from '../../support/analysis.js';
import { caseIn } from '../../support/cases.js';
import { errorsIn, itGivesEachVerdict } from '../../support/verdicts.js';

const V = '+kubebuilder:validation:';
const workspace = (source) => ({ ...caseIn('verdicts', 'common'), 'api/v1/types.go': source });
const withValue = (type, markers = [], more = '', ofSpec = []) =>
  widget(struct('Spec', field('Value', type, 'value', ...markers), ...ofSpec) + more);
const onKind = (...markers) => widget(struct('Spec', ''), ...markers);
const brief = (findings) => findings.map(({ code, text }) => `${code} ${text}`);

describe('the verdict on a package', () => itGivesEachVerdict(false));

describe('a failure of controller-gen', () => {
  for (const [source, expected] of [
    [withValue('chan int'), 'unsupported-type chan int'],
    [withValue('[]Names', [], 'type Names = []string\n'), 'unsupported-type []Names'],
    [withValue('string', ['+kubebuilder:title=5']), 'generator-failure +kubebuilder:title=5'],
    [withValue('int', [], '', [`${V}AtMostOneOf=value`]), `generator-failure ${V}AtMostOneOf=value`],
    [withValue('int', [`${V}MaxLength=1`]), `marker-type-mismatch ${V}MaxLength=1`],
    [withValue('int', [], `// ${V}MaxLength=x\ntype Unused string\n`), 'marker-syntax x'],
    [onKind('+kubebuilder:unservedversion'), 'generator-failure Widget'],
  ]) {
    it(`is reported once, and stops the CRD from being written: ${expected}`, () => {
      assert.deepEqual(brief(findingsIn(workspace(source)).filter(({ severity }) => severity === 'error')), [expected]);
      const project = projectOf(snapshotOf(workspace(source)));
      assert.notEqual(crdAt(project, crdTargetsOf(project)[0]).faults.length, 0);
    });
  }
});

describe('a refusal of a derived CRD', () => {
  for (const [source, underlined] of [
    [withValue('*Spec'), '*Spec'],
    [withValue('string', [`${V}Schemaless`]), 'string'],
    [withValue('string', [`${V}EmbeddedResource`]), `${V}EmbeddedResource`],
    [withValue('int', [], '', [`${V}AtMostOneOf=other`]), `${V}AtMostOneOf=other`],
    [withValue('int', [`${V}XValidation:rule="true",message=" "`]), '" "'],
    [onKind('+kubebuilder:deprecatedversion:warning=""'), '""'],
    [onKind('+kubebuilder:metadata:labels="a=b c"'), '"a=b c"'],
  ]) {
    it(`is placed on ${underlined}`, () =>
      assert.deepEqual(brief(errorsIn(workspace(source))), [`invalid-crd ${underlined}`]));
  }

  it('is not reported of a protected group that a patch approves', () => {
    const files = workspace(onKind().replace(/groupName=.*/, 'groupName=a.k8s.io'));
    assert.deepEqual(brief(errorsIn(files)), ['invalid-crd Widget']);
    assert.deepEqual(errorsIn({ ...files, 'patch.yaml': 'api-approved.kubernetes.io: unapproved\n' }), []);
  });

  it('is reported of a malformed approval, though the committed CRD has it too', () => {
    const source = onKind('+kubebuilder:metadata:annotations="api-approved.kubernetes.io=yes"');
    const files = workspace(source.replace(/groupName=.*/, 'groupName=a.k8s.io'));
    assert.equal(errorsIn({ ...files, 'a.yaml': 'api-approved.kubernetes.io: "yes"\n' })[0]?.code, 'invalid-crd');
  });

  it('is reported of two versions without a storage version, before there is a CRD', () => {
    const files = { ...workspace(onKind()), 'api/v2/types.go': onKind().replace('package v1', 'package v2') };
    assert.deepEqual(brief(errorsIn(files)), ['generator-failure Widget']);
  });
});

describe('an empty default beside +k8s:required', () => {
  it('is refused, unless the field has a bound of its own', () => {
    const errorsWith = (...more) =>
      brief(errorsIn(workspace(withValue('map[string]int', ['+k8s:required', '+kubebuilder:default={}', ...more]))));
    assert.deepEqual([errorsWith(), errorsWith(`${V}MinProperties=0`)], [['invalid-default {}'], []]);
  });
});

describe('what the API server does not look at', () => {
  it('is no error: a default inside a map, and a rule on the metadata of a Kind', () => {
    const inner = struct('Inner', field('Size', 'int', 'size', '+kubebuilder:default=big'));
    assert.deepEqual(errorsIn(workspace(withValue('map[string]Inner', [], inner))), []);
    assert.deepEqual(brief(errorsIn(workspace(withValue('[]Inner', [], inner)))), ['invalid-default big']);
    const marked = onKind().replace('\tmetav1.ObjectMeta', `\t// ${V}XValidation:rule="("\n$&`);
    assert.deepEqual(errorsIn(workspace(marked)), []);
  });
});

describe('a marker that another overrides, or that meets a map of the standard library', () => {
  const ITEM = struct('Item', field('Name', 'string', 'name'));
  for (const [title, source] of Object.entries({
    listType: withValue('Items', ['+listType=atomic'], `// +listType=set\ntype Items []Item\n\n${ITEM}`),
    Type: withValue('Names', [], `// ${V}Type=""\ntype Names []string\n`),
    XIntOrString: withValue('bool', [`${V}Schemaless`, `${V}XIntOrString`, '+kubebuilder:default=true']),
    default: withValue('[]string', [`${V}Type=object`, '+kubebuilder:default={}']),
    mapType: withValue('Query', ['+mapType=atomic'], 'type Query url.Values\n').replace(
      'package v1\n',
      '$&\nimport "net/url"\n',
    ),
  }))
    it(`is no error: ${title}`, () => assert.deepEqual(errorsIn(workspace(source)), []));
});

describe('a bound that is not above zero', () => {
  it('is a warning if nothing is valid, and otherwise a note', () => {
    const severityOf = (type, marker) =>
      findingsIn(workspace(withValue(type, [V + marker]))).find(({ code }) => code === 'contradictory-bounds')
        ?.severity;
    assert.equal(severityOf('string', 'MaxLength=-1'), 'warning');
    assert.equal(severityOf('int', 'MultipleOf=0'), 'warning');
    assert.equal(severityOf('[]int', 'MinItems=-1'), 'info');
    assert.equal(severityOf('int', 'Maximum=-1'), undefined);
  });
});

describe('a hand-written CRD', () => {
  const errorsOn = (text) => brief(errorsIn({ 'crd.yaml': text }));

  it('is refused at the part at fault', () => {
    for (const [text, underlined] of REFUSED) assert.deepEqual(errorsOn(text), [`invalid-crd ${underlined}`], text);
  });

  it('is accepted where the API server accepts it', () => {
    for (const text of ACCEPTED) assert.deepEqual(errorsOn(text), [], text);
  });
});
