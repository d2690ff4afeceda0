// Each case runs the real command under a cap on memory and on processor time, which a busy machine does not use up.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { EXECUTABLE } from '../support/cli.js';
import { onDisk } from '../support/workspace.js';
import { kiln, KILN_RESOURCE, markedField } from './support/kiln.js';

const [MAX_SECONDS, MAX_HEAP_MEGABYTES] = [10, 400];
const MANY = 100_000;

function capped(files, ...args) {
  const command = [process.execPath, `--max-old-space-size=${MAX_HEAP_MEGABYTES}`, EXECUTABLE, ...args];
  const options = { cwd: onDisk(files), encoding: 'utf8', maxBuffer: Infinity, env: { PATH: process.env.PATH } };
  const script = `ulimit -c 0; ulimit -t ${MAX_SECONDS}; exec "$@"`;
  const { status, signal, stdout, stderr } = spawnSync('sh', ['-c', script, 'sh', ...command], options);
  assert.equal(signal, null);
  assert.doesNotMatch(stderr, /calico-lsp failed/);
  return { status, output: stdout + stderr };
}

const lines = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('\n');
const types = (fields, declarations) => ({ 'types.go': kiln(fields, declarations) });
const marked = (marker, type) => types(markedField(marker, type));
const rule = (text, type) => marked(`kubebuilder:validation:XValidation:rule="${text}"`, type);
const resource = (text) => ({
  ...types('\tParts []Spec `json:"parts,omitempty"`\n' + markedField('kubebuilder:validation:Pattern=`^(a+)+$`')),
  'kiln.yaml': KILN_RESOURCE + text,
});
const links = (count, fields) => lines(count, (index) => `type T${index} struct {\n${fields(index + 1)}\n}`);

describe('beyond a limit', () => {
  const TOO_LARGE = /the schema is beyond the limit of 100000 properties or 150 levels/;
  const ROOT = '\tA T0 `json:"a"`';
  const everyOther = () => lines(25, (to) => `F${to} *T${to} \`json:"f${to}"\``);
  const REFUSALS = [
    ['a file', { 'types.go': 'a'.repeat(17e6) }, /larger than the limit of 16 MB/],
    ['a Go type', types(`\tA ${'[]'.repeat(MANY)}int \`json:"a"\``), /nested beyond the limit of 400 levels/],
    ['a marker value', marked(`kubebuilder:default=${'{a:'.repeat(500)}1${'}'.repeat(500)}`), /limit of 100 levels/],
    ['a nested CEL rule', rule('('.repeat(MANY)), /limit of 2000 tokens or 100 levels/],
    ['a long CEL rule', rule(`${'self+'.repeat(1001)}self`), /limit of 2000 tokens or 100 levels/],
    ['a pattern', marked(`kubebuilder:validation:Pattern=${'a'.repeat(10_001)}`), /limit of 10000 characters/],
    ['a YAML document', resource(`spec:\n${lines(MANY, (key) => `  k${key}: a`)}`), /limit of 100000 entries/],
    ['nested YAML', resource(`spec: ${'['.repeat(20_000)}${']'.repeat(20_000)}`), /nested beyond the limit/],
    [
      'a type that doubles',
      types(
        ROOT,
        links(60, (n) => `A T${n} \`json:"a"\`\nB T${n} \`json:"b"\``),
      ),
      TOO_LARGE,
      'crd',
    ],
    ['types that all hold each other', types(ROOT, links(25, everyOther)), TOO_LARGE, 'crd'],
    [
      'a chain of structs',
      types(
        ROOT,
        links(200, (n) => `A T${n} \`json:"a"\``),
      ),
      TOO_LARGE,
      'crd',
    ],
  ];
  for (const [name, files, refusal, command = 'check'] of REFUSALS) {
    it(`there is a refusal that states it, for ${name}`, () => {
      const { output } = capped(files, command, ...(command === 'check' ? Object.keys(files) : []));
      assert.match(output, refusal);
      assert.ok(output.length < 5000);
    });
  }
});

describe('text that would take a naive reader for ever', () => {
  const CLEAN = /0 errors, 0 warnings/;
  const UNCLOSED = /is unmatched/;
  const aliases = lines(40, (n) => `x${n + 1}: &a${n + 1} {parts: [${`*a${n},`.repeat(9)}]}`);
  const ROLE = 'apiVersion: rbac.authorization.k8s.io/v1\nkind: Role\nrules: [{apiGroups: [example.com]}]\n';
  const merges = lines(10_000, (n) => `x${n + 1}: &a${n + 1} {<<: *a${n}, k${n}: 1}`);
  const CASES = [
    ['open quotes', types('"\\'.repeat(MANY)), UNCLOSED],
    ['open comments', types('/* '.repeat(MANY)), UNCLOSED],
    ['comments on one line', types('/**/ '.repeat(MANY)), CLEAN],
    [
      'a chain of named types',
      types(
        '\tA T0 `json:"a"`',
        lines(5000, (n) => `type T${n} T${n + 1}`),
      ),
      CLEAN,
    ],
    ['types that are themselves', types('\tA A `json:"a"`\n\tB B `json:"b"`', 'type A A\ntype B []B'), CLEAN],
    ['one marker over and over', types(`${'\t// +nullable\n'.repeat(3000)}\tA int \`json:"a"\``), CLEAN],
    [
      'a long Enum',
      marked(`kubebuilder:validation:Enum=${lines(50_000, (n) => `a${n}`).replaceAll('\n', ';')}`),
      CLEAN,
    ],
    ['a pattern that backtracks', resource(`spec: {heat: ${'a'.repeat(MANY)}!}`), /does not match the Pattern/],
    ['loops within loops', rule(`${'self.all(x,'.repeat(90)}true${')'.repeat(90)}`, '[]string'), /cel-cost/],
    ['aliases of aliases', resource(`x0: &a0 {heat: 1}\n${aliases}\nspec: *a40`), /not a string/],
    ['a chain of merges in a role', resource(`---\n${ROLE}x0: &a0 {}\n${merges}`), /Checked 1 Kind/],
    ['open Helm directives', resource(`spec: ${'{{'.repeat(MANY)}\n${'{{ a\n'.repeat(5000)}`), CLEAN],
    ['blank lines in go.mod', { ...types(''), 'go.mod': `module a\n${'\n'.repeat(MANY)}${'a.'.repeat(MANY)}` }, CLEAN],
    ['odd patterns in .gitignore', { ...types(''), '.gitignore': `[z-a]\n[\n\\\n(\n${'a'.repeat(MANY)}` }, CLEAN],
  ];
  for (const [name, files, expected] of CASES) {
    it(`is checked: ${name}`, () => {
      assert.match(capped(files, 'check', '.', ...('kiln.yaml' in files ? ['kiln.yaml'] : [])).output, expected);
    });
  }
});
