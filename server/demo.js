// `npm run demo`: makes a mistake in a temporary copy of example/, and runs the real commands on it.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const TYPES = 'api/pkg/apis/projectcalico/v3/beacon.go';
const FIELD = `\t// Port is the port to probe.
\t// +optional
\t// +kubebuilder:validation:Maximun=65535
\tPort int32 \`json:"port,omitempty"\`
`;

const project = join(import.meta.dirname, '..');
const root = mkdtempSync(join(tmpdir(), 'calico-lsp-demo-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));
cpSync(join(project, 'example'), root, { recursive: true });
// `generate` tells a change of the types from a hand edit of its files by the last commit.
const settings = ['user.name=Demo', 'user.email=demo@example.com', 'commit.gpgsign=false', `core.hooksPath=${root}`];
for (const args of [['init'], ['add', '--all'], ['commit', '--message', 'The example']])
  execFileSync('git', [...settings.flatMap((each) => ['-c', each]), ...args], { cwd: root, stdio: 'pipe' });

function show(explanation, args, expectedStatus) {
  console.log(`\n${explanation}\n\n$ calico-lsp ${args.join(' ')}`);
  const executable = join(project, 'dist', 'calico-lsp.js');
  const { status } = spawnSync(process.execPath, [executable, ...args], { cwd: root, stdio: 'inherit' });
  if (status === expectedStatus) return;
  console.error(`The demo stopped, because that command exited with ${status}. Has \`npm ci\` been run?`);
  process.exit(1);
}

const types = readFileSync(join(root, TYPES), 'utf8');
writeFileSync(join(root, TYPES), types.replace(/^type BeaconSpec struct \{\r?\n/m, `$&${FIELD}\n`));
console.log(`1. In a temporary copy of example/, someone adds a field to ${TYPES}:\n\n${FIELD.trimEnd()}`);

show('2. It compiles, and controller-gen would not complain. calico-lsp does.', ['check'], 1);
show('3. This is the fix for the marker.', ['check', '--rule', 'unknown-marker', '--diff', TYPES], 1);
show('4. Apply it.', ['check', '--rule', 'unknown-marker', '--fix', TYPES], 0);
show('5. Update the generated files, with no Go and no Docker.', ['generate', '--write'], 0);
show('6. Nothing is left to report.', ['check'], 0);
console.log('\nTo check your own checkout, run: node dist/calico-lsp.js check --root PATH');
