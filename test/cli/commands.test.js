import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { calicoLsp, jsonOf } from '../support/cli.js';
import { edited, EXAMPLE, example, goFile, onDisk, pathOf, PROJECT } from '../support/workspace.js';

const BEACON = pathOf(example, 'v3/beacon.go');
const MODEL = pathOf(example, 'model/resource.go');
const broken = edited(example, [MODEL, /.*KindBeacon.*\n/]);
const LINE = example[BEACON].split('\n').indexOf('type Beacon struct {') + 1;

describe('check', () => {
  let root;
  before(() => (root = onDisk(broken)));

  it('exits with 0 on the example, and prints only a summary, on standard error', () => {
    assert.deepEqual(calicoLsp(['check', '--root', EXAMPLE]), {
      status: 0,
      stdout: '',
      stderr: 'Checked 3 Kinds: 0 errors, 0 warnings, 0 notes.\n',
    });
  });

  it('prints a finding with its source line and the place to change, from anywhere in the repository', () => {
    const { status, stdout } = calicoLsp(['check'], { cwd: join(root, 'api', 'pkg') });
    assert.equal(status, 1);
    assert.match(
      stdout,
      new RegExp(
        `^${BEACON}:${LINE}:6: error: Beacon .* \\[missing-layer\\]\n +${LINE} \\| type Beacon struct \\{\n +\\| {6}\\^{6}\n  see ${MODEL}:\\d+\n$`,
      ),
    );
  });

  it('colours its text where that is asked for', () => {
    assert.ok(calicoLsp(['check', '--root', root], { env: { FORCE_COLOR: '1' } }).stdout.includes('\x1b[31merror:'));
  });

  it('prints the JSON of the contract', () => {
    const [{ message, related, ...rest }] = jsonOf('check', root).diagnostics;
    assert.deepEqual(rest, {
      path: BEACON,
      line: LINE,
      column: 6,
      endLine: LINE,
      endColumn: 12,
      severity: 'error',
      code: 'missing-layer',
      fix: { title: 'Add Beacon to: Backend model (changes what is served or installed)', safe: false },
      kind: 'Beacon',
    });
    assert.ok(message.endsWith(related[0].message));
    assert.equal(related[0].path, MODEL);
  });

  it('gives the Kind of a finding on a type that only one Kind is made of', () => {
    const files = edited(example, ['v3/beacon.go', '\tHost string', '\t// +kubebuilder:validation:MaxLenght=1\n$&']);
    const found = jsonOf('check', onDisk(files)).diagnostics.map(({ code, kind }) => `${code} ${kind}`);
    assert.deepEqual(found, ['unknown-marker Beacon']);
  });

  it('prints SARIF, with the page of each rule', () => {
    const [{ tool, results }] = JSON.parse(calicoLsp(['check', '--root', root, '--format', 'sarif']).stdout).runs;
    const [{ ruleIndex, level, locations }] = results;
    assert.match(tool.driver.rules[ruleIndex].help.markdown, /^# missing-layer/);
    assert.doesNotMatch(tool.driver.rules[ruleIndex].help.markdown, /\.md\b/);
    assert.match(tool.driver.rules[ruleIndex].fullDescription.text, /^[A-Z][^#\n]+\.$/);
    assert.deepEqual(
      [level, locations[0].physicalLocation.artifactLocation.uri, locations[0].physicalLocation.region.startLine],
      ['error', BEACON, LINE],
    );
  });

  it("keeps a workspace's text from becoming a command or an escape sequence", () => {
    const hostile = onDisk(edited(example, [MODEL, '"beacons"', '"a\\n::stop-commands::\\x1b[2J%0A"']));
    const annotations = calicoLsp(['check', '--root', hostile, '--format', 'github']).stdout;
    assert.match(
      annotations,
      new RegExp(
        `^::error file=${MODEL},line=\\d+,.*title=plural-mismatch::.*"a%0A::stop-commands::\ufffd\\[2j%250a".*\n$`,
      ),
    );
    const text = calicoLsp(['check', '--root', hostile]).stdout;
    assert.ok(!text.includes('\x1b') && !/^::/m.test(text));
  });

  it('keeps to the paths that it is given', () => {
    assert.equal(calicoLsp(['check', 'libcalico-go'], { cwd: root }).status, 0);
    assert.equal(calicoLsp(['check', join(root, BEACON)]).status, 1);
  });

  it('says so where there are no Kinds', () => {
    const { status, stdout, stderr } = calicoLsp(['check', '--format', 'json'], {
      cwd: onDisk({ 'main.go': 'package main\nfunc {' }),
    });
    assert.deepEqual([status, JSON.parse(stdout)], [0, { diagnostics: [] }]);
    assert.match(stderr, /^No Kinds found/);
  });

  it('skips ignored files, vendored code and symbolic links, and reads a byte order mark', () => {
    const copy = broken[BEACON].replaceAll('Beacon', 'Lamp');
    const ignored = {
      'api/.gitignore': '*.tmp.go\n',
      [`${BEACON}.tmp.go`]: copy,
      'vendor/a/a.go': copy,
      '.cache/a.go': copy,
    };
    const tree = onDisk({ ...example, ...ignored, [MODEL]: `\ufeff${example[MODEL]}` });
    symlinkSync(tree, join(tree, 'charts', 'loop'), 'dir');
    assert.equal(calicoLsp(['check', '--root', tree]).stderr, 'Checked 3 Kinds: 0 errors, 0 warnings, 0 notes.\n');
  });

  it('names the cause where a file cannot be read, and does not call its Kind missing', () => {
    const tree = onDisk({
      ...example,
      [pathOf(example, 'resourcemgr/beacon.go')]: Buffer.from('\ufeffpackage resourcemgr', 'utf16le'),
    });
    assert.deepEqual(
      jsonOf('check', tree).diagnostics.map(({ message }) => message.split('.')[0]),
      ['This file is not UTF-8'],
    );
  });
});

describe('kinds', () => {
  it('prints a table', () => {
    const rows = calicoLsp(['kinds', '--root', onDisk(broken)])
      .stdout.trimEnd()
      .split('\n');
    assert.deepEqual(
      rows.map((row) => [row.split(' ')[0], row.includes('✗')]),
      [
        ['projectcalico.org/v3', false],
        ['Kind', false],
        ['Beacon', true],
        ['Harbor', false],
        ['RelayPolicy', false],
      ],
    );
  });

  it("prints a Kind's checklist", () => {
    const { stdout } = calicoLsp(['kinds', 'Beacon.projectcalico.org', '--root', EXAMPLE]);
    assert.match(stdout, new RegExp(`✓ Backend model +${MODEL}:\\d+`));
    assert.match(stdout, /- Namespace helper +It is cluster-scoped\./);
  });

  it('prints the JSON of the contract', () => {
    const { kinds } = jsonOf('kinds', EXAMPLE);
    const rows = kinds.map(({ name, group, version, scope, plural }) =>
      [name, group, version, scope, plural].join(' '),
    );
    assert.deepEqual(rows, [
      'Beacon projectcalico.org v3 Cluster beacons',
      'Harbor projectcalico.org v3 Cluster harbors',
      'RelayPolicy projectcalico.org v3 Namespaced relaypolicies',
    ]);
    assert.deepEqual(
      [kinds[0].path, kinds[0].line, kinds[0].layers[0].sites],
      [BEACON, LINE, [{ path: BEACON, line: LINE }]],
    );
    for (const { id, status, reason, sites } of kinds.flatMap(({ layers }) => layers)) {
      assert.ok(status === 'present' ? sites.length > 0 : status === 'not-needed' && reason, id);
    }
  });
});

describe('the command line', () => {
  it("explains a rule with the rule's page", () => {
    assert.equal(
      calicoLsp(['explain', 'missing-layer']).stdout,
      readFileSync(join(PROJECT, 'docs/rules/missing-layer.md'), 'utf8'),
    );
  });

  it('says so when Node.js is too old', () => {
    const pretend = "Object.defineProperty(process.versions,'node',{value:'20.9.0'})";
    const { status, stderr } = calicoLsp(['check'], {
      env: { NODE_OPTIONS: `--import=data:text/javascript,${pretend}` },
    });
    assert.match(stderr, /needs Node\.js 20\.19 or later, and .* is 20\.9\.0/);
    assert.equal(status, 2);
  });

  it('has help and a version', () => {
    assert.match(calicoLsp(['--help']).stdout, /--stdio[^]*check[^]*kinds[^]*explain/);
    assert.equal(
      calicoLsp(['--version']).stdout.trim(),
      JSON.parse(readFileSync(join(PROJECT, 'package.json'))).version,
    );
  });

  const kiln = goFile('type Kiln struct {\n\tmetav1.TypeMeta\n\tmetav1.ObjectMeta\n}');
  const refusals = [
    [['kinds', 'Becon'], example, /no Kind Becon. The nearest is Beacon/],
    [
      ['kinds', 'Kiln'],
      { 'a/a.go': kiln, 'b/b.go': kiln.replace('example.com', 'other.io') },
      /ambiguous.*Kiln.example.com, Kiln.other.io/,
    ],
    [['check', 'nowhere'], {}, /no file or directory nowhere/],
    [['check', '--root', 'nowhere'], {}, /root nowhere is not a directory/],
    [['check', '--format', 'xml'], {}, /text, json, sarif, github/],
    [['check'], { '.calico-lsp.yaml': '\nrule: {}' }, /\.calico-lsp\.yaml:2: There is no setting "rule"/],
    [['check'], { '.calico-lsp.yaml': 'rules: [' }, /not valid YAML/],
    [['explain', 'missing-layr'], {}, /missing-layer/],
  ];
  for (const [args, files, cause] of refusals) {
    it(`refuses ${args.join(' ')} with ${cause}`, () => {
      const { status, stdout, stderr } = calicoLsp(args, { cwd: onDisk(files) });
      assert.deepEqual([status, stdout, stderr.trimEnd().split('\n').length], [2, '', 1]);
      assert.match(stderr, cause);
    });
  }
});
