// Packs the client, the built server and the grammar into calico-lsp.vsix, or into the file named as the argument.
import { execSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { build } from 'esbuild';
import { writeNotices } from '../server/notices.js';

// Not a devDependency: an install from a git URL would then download or compile its native module.
const VSCE = '@vscode/vsce@2.24.0';

const project = join(import.meta.dirname, '..');
const vsix = resolve(process.argv[2] ?? join(project, 'calico-lsp.vsix'));
const stage = mkdtempSync(join(tmpdir(), 'calico-lsp-vsix-'));
process.on('exit', () => rmSync(stage, { recursive: true, force: true }));

const read = (path) => JSON.parse(readFileSync(join(project, path), 'utf8'));
const write = (path, value) => writeFileSync(join(stage, path), JSON.stringify(value, null, 2));
const copy = (from, to = basename(from)) => cpSync(join(project, from), join(stage, to), { recursive: true });

const { metafile } = await build({
  absWorkingDir: project,
  entryPoints: ['client-vscode/src/extension.ts'],
  outfile: join(stage, 'extension.cjs'),
  bundle: true,
  minifyWhitespace: true,
  minifySyntax: true,
  platform: 'node',
  target: 'node20.19',
  external: ['vscode'],
  metafile: true,
  logLevel: 'warning',
});
writeNotices(stage, Object.keys(metafile.inputs));

for (const path of ['dist', 'docs', 'package.json']) copy(path, join('server', path));
for (const path of ['grammars', 'client-vscode/README.md', 'LICENSE']) copy(path);

const { version, license } = read('package.json');
write('package.json', { ...read('client-vscode/package.json'), version, license });

const schema = read('client-vscode/settings.schema.json');
const { rules } = schema.properties;
const codes = readdirSync(join(project, 'docs', 'rules')).map((page) => basename(page, '.md'));
rules.properties = Object.fromEntries(codes.map((code) => [code, rules.additionalProperties]));
write('settings.schema.json', schema);

const pack = 'vsce package --no-dependencies --allow-missing-repository --out packed.vsix';
execSync(`npm exec --yes --ignore-scripts --package ${VSCE} -- ${pack}`, { cwd: stage, stdio: 'pipe' });
cpSync(join(stage, 'packed.vsix'), vsix);
console.log(vsix);
