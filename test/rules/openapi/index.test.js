import assert from 'node:assert/strict';
import { findingsIn } from '../../support/analysis.js';
import { withFix } from '../../support/fixes.js';
import { edited, example } from '../../support/workspace.js';

const LIST = 'api/hack/known.list';
const SPEC = 'type HarborSpec struct {\n';
const RUN = 'openapi-gen \\\n\t--output-dir "${ROOT}/pkg/openapi" ./pkg/apis/... 2>&1 | tee log\n';
const FILTERING = `${RUN}grep "API rule violation" log | grep "projectcalico" > own || true
if grep -v -x -F -f "\${ROOT}/hack/known.list" own; then
	exit 1
fi
`;
const COMPARING = `DIR="\${DIR:-"\${ROOT}/hack"}"
report="\${DIR}/known.list"
kube::codegen::gen_openapi --output-dir "\${ROOT}/pkg/openapi" \\
	--report-filename "\${report:-"/dev/null"}" \${update:+"\${update}"} pkg/apis
`;

const entry = (rule, field) =>
  `API rule violation: ${rule},example.com/api/pkg/apis/projectcalico/v3,HarborSpec,${field}\n`;
const withScript = (script, list = '') => ({
  ...example,
  'api/build/codegen.sh': script,
  [LIST]: list,
});
const withField = (files, line) => edited(files, ['v3/harbor.go', SPEC, `${SPEC}\t${line}\n`]);
const found = (files) => findingsIn(files).filter(({ code }) => code.endsWith('-violation'));
const rulesIn = (files) => found(files).map(({ text, message }) => `${text} ${/rule (\w+)\./.exec(message)?.[1]}`);

describe("openapi-gen's API rules", () => {
  const gated = withScript(FILTERING);
  const SLICE = 'Tides []int `json:"tides"`';

  const WRONG = [
    [withField(gated, SLICE), 'Tides list_type_missing'],
    [withField(gated, 'BPFMode int `json:"bpfmode"`'), 'BPFMode names_match'],
    [withField(gated, 'IPv6Mode int `json:"ipv6Mode"`'), 'IPv6Mode names_match'],
    [withField(gated, 'Tide int `json:"tide,omitEmpty"`'), 'Tide omitempty_match_case'],
    [
      edited(gated, ['v3/harbor.go', '\tItems', '\t// Items are all.\n\t// +listType=atomic\n$&']),
      'Items list_type_missing',
    ],
    [edited(gated, ['v3/harbor.go', 'json:"items"', 'json:"items,omitempty"']), 'Items streaming_list_type_json_tags'],
    [
      edited(gated, ['v3/harbor.go', 'bytes,2,rep,name=items', 'bytes,3,rep,name=items']),
      'Items streaming_list_type_proto_tags',
    ],
  ];
  for (const [files, expected] of WRONG) {
    it(`reports and repairs ${expected}`, () => {
      assert.deepEqual(rulesIn(files), [expected]);
      assert.deepEqual(found(withFix(files, found(files)[0].fix)), []);
    });
  }

  it('passes what the generator passes', () => {
    const fields = [
      'Key []byte `json:"key"`',
      'URL int `json:"url"`',
      'IPPool int `json:"ipPool"`',
      'Own int `json:"-"`',
      'Part HarborStatus `json:",omitempty"`',
      'Sum [2]int `json:"sum"`',
    ];
    assert.deepEqual(found(withField(gated, fields.join('\n\t'))), []);
  });

  const QUIET = {
    'ignores the report': withScript(RUN),
    'has the check in a comment': withScript(`${RUN}# grep "API rule violation" log && exit 1\n`),
    'looks only at other packages': withScript(FILTERING.replace('"projectcalico"', '"elsewhere"')),
    'generates another directory': withScript(FILTERING.replace('pkg/openapi', 'other/openapi')),
    'has its list out of sight': withScript(FILTERING.replace('known', 'other')),
    'updates its list': withScript(COMPARING.replace('pkg/apis', '--update-report $&')),
    'filters by a list that has the violation': withScript(
      FILTERING,
      `# Known.\r\n${entry('list_type_missing', 'Tides').trim()}\r\n`,
    ),
    'compares with a list that has the violation': withScript(COMPARING, entry('list_type_missing', 'Tides')),
  };
  for (const [name, files] of Object.entries(QUIET))
    it(`reports nothing where the script ${name}`, () => assert.deepEqual(found(withField(files, SLICE)), []));

  it('matches the list as the script does: by whole lines, or by parts', () => {
    const list = entry('list_type_missing', 'Tide');
    assert.equal(found(withField(withScript(FILTERING, list), SLICE)).length, 1);
    assert.deepEqual(found(withField(withScript(FILTERING.replace(' -x', ''), list), SLICE)), []);
  });

  it('reports a stale entry only where the script compares the list', () => {
    const list = entry('names_match', 'Gone');
    assert.deepEqual(found(withScript(FILTERING, list)), []);
    const files = withScript(COMPARING, list);
    const [{ code, path, fix }, ...others] = found(files);
    assert.deepEqual([code, path, others], ['stale-known-violation', LIST, []]);
    assert.equal(withFix(files, fix)[LIST], '');
  });
});
