// Usage: node test/real/harmless.js [--only fix|write|generate|field]... CHECKOUT...
// Shows, in a temporary clone of each checkout, that the commands which write do no harm.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { calicoLsp, jsonOf } from '../support/cli.js';
import { codeOf } from '../support/go-code.js';

const JSON_NAME = 'harmlessProbe';
const FIELD = `\t// HarmlessProbe is new.\n\t// +optional\n\tHarmlessProbe string \`json:"${JSON_NAME},omitempty"\`\n\n`;

class Clone {
  root = mkdtempSync(join(tmpdir(), 'calico-lsp-'));

  /** `git grep` exits with 1 when it finds nothing. */
  git(...args) {
    const { status, stdout, stderr } = spawnSync('git', args, {
      cwd: this.root,
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
    if (status !== 0 && stderr) throw new Error(stderr);
    return stdout;
  }

  paths(command, ...args) {
    return this.git(command, '-z', ...args)
      .split('\0')
      .filter(Boolean);
  }

  run(...args) {
    const result = calicoLsp([...args, '--root', this.root]);
    if (result.status === null || result.stderr.includes('calico-lsp failed')) throw new Error(result.stderr);
    return result;
  }

  read(path) {
    return readFileSync(join(this.root, path), 'utf8');
  }

  /** What differs from the index, new files included, as `{ path, added, removed }`. */
  changes() {
    this.git('add', '--all', '--intent-to-add');
    return this.paths('diff', '--numstat', '--no-renames').map((line) => {
      const [added, removed, path] = line.split('\t');
      return { path, added: Number(added), removed: Number(removed) };
    });
  }
}

const lastLineOf = (text) => text.trim().split('\n').at(-1);

function fix(clone) {
  const before = clone.run('crd').stdout;
  const { status, stderr } = clone.run('check', '--fix');
  const paths = clone.changes().map(({ path }) => path);
  const isSameCode = (path) =>
    path.endsWith('.go') && isDeepStrictEqual(codeOf(clone.read(path)), codeOf(clone.git('show', `:${path}`)));
  const faults = paths.filter((path) => !isSameCode(path)).map((path) => `changed more than comments in ${path}`);
  if (status === 2) faults.push(lastLineOf(stderr));
  if (paths.length > 0 && clone.run('crd').stdout !== before) faults.push("changed crd's output");
  return { faults, note: `${paths.length} files changed` };
}

function write(clone, command = 'crd') {
  const { status, stderr } = clone.run(command, '--write');
  const faults = clone.changes().map(({ path, added, removed }) => `changed ${path} (+${added} -${removed})`);
  // A checkout may be stale itself, so a person must judge these.
  const toRead = command === 'generate' ? (stderr.match(/^\S+ was left alone.*/gm) ?? []).slice(0, 5) : [];
  return { faults, toRead, note: `exit ${status}: ${lastLineOf(stderr)}` };
}

/** The Spec of the first Kind whose CRD is committed. Samples and test data come last. */
function specIn(clone) {
  const crds = clone.paths('grep', '-lE', '^kind: .?CustomResourceDefinition', '--', '*.yaml', '*.yml');
  const names = new Set(crds.flatMap((path) => clone.read(path).match(/(?<=^ +name: ["']?)\w+\.[\w.-]+/gm) ?? []));
  const isSample = ({ path }) => /(^|\/)(testdata|tests?|examples?|docs|e2e)\//.test(path);
  const kinds = jsonOf('kinds', clone.root).kinds.filter(
    ({ plural, group, version }) => version !== '__internal' && names.has(`${plural}.${group}`),
  );
  // A later version is likelier to be in the CRD than one that is kept for conversion.
  kinds.sort((a, b) => isSample(a) - isSample(b) || /alpha/.test(a.version) - /alpha/.test(b.version));
  for (const { name, path } of kinds) {
    if (clone.read(path).includes('+kubebuilder:skipversion')) continue;
    const type = new RegExp(`^type ${name} struct \\{[^]*?^\\}`, 'm').exec(clone.read(path))?.[0];
    const spec = /^\s*Spec\s+\*?(\w+)\s/m.exec(type ?? '')?.[1];
    const head = `type ${spec} struct {`;
    const [file] = spec
      ? clone.paths('grep', '-lE', `^type ${spec} struct \\{$`, '--', `:(glob)${join(dirname(path), '*.go')}`)
      : [];
    if (file) return { spec, file, head };
  }
  return undefined;
}

function field(clone) {
  const found = specIn(clone);
  if (!found) return { skipped: 'no Kind has a Spec and a committed CRD' };
  const { spec, file, head } = found;
  const before = clone.run('crd', '--check').stdout;
  writeFileSync(join(clone.root, file), clone.read(file).replace(`\n${head}\n`, `$&${FIELD}`));
  clone.git('add', file);
  const checked = clone.run('crd', '--check');
  const written = clone.run('crd', '--write');
  const changes = clone.changes();
  const faults = changes.flatMap(({ path, removed }) => {
    if (removed > 0) return `removed ${removed} lines from ${path}`;
    return clone.read(path).includes(JSON_NAME) ? [] : `changed ${path}, which has no such field`;
  });
  if (checked.status !== 1 || checked.stdout === before)
    faults.push(`--check missed it: ${lastLineOf(checked.stderr)}`);
  if (changes.length === 0) faults.push(`--write wrote nothing: ${lastLineOf(written.stderr)}`);
  return { faults, note: `${spec}, ${changes.length} files changed` };
}

const ASSERTIONS = {
  fix: ["check --fix leaves crd's output and all code unchanged", fix],
  write: ['crd --write changes nothing in an untouched tree', write],
  generate: ['generate --write changes nothing in an untouched tree', (clone) => write(clone, 'generate')],
  field: ['a new Spec field fails crd --check, and a write only adds lines', field],
};

const { values, positionals: checkouts } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', multiple: true, default: Object.keys(ASSERTIONS) } },
});
if (checkouts.length === 0 || !values.only.every((name) => name in ASSERTIONS)) {
  console.error('Usage: node test/real/harmless.js [--only fix|write|generate|field]... CHECKOUT...');
  process.exit(2);
}

for (const checkout of checkouts) {
  const clone = new Clone();
  try {
    clone.git('clone', '--quiet', '--shared', resolve(checkout), '.');
    for (const [claim, assertion] of values.only.map((name) => ASSERTIONS[name])) {
      const { faults = [], toRead = [], note, skipped } = assertion(clone);
      const verdict = skipped ? 'skip' : faults.length > 0 ? 'FAIL' : 'ok  ';
      console.log(
        [`${verdict} ${basename(resolve(checkout))}: ${claim} (${skipped ?? note})`, ...faults, ...toRead].join(
          '\n       ',
        ),
      );
      if (faults.length > 0) process.exitCode = 1;
      clone.git('reset', '--quiet', '--hard');
    }
  } finally {
    rmSync(clone.root, { recursive: true });
  }
}
