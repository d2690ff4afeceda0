import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';

export const PROJECT = join(import.meta.dirname, '..', '..');
export const EXAMPLE = join(PROJECT, 'example');

/** A workspace is an object from path to text. */
export function filesUnder(root) {
  const entries = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [relative(root, path).split(sep).join('/'), readFileSync(path, 'utf8')]),
  );
}

export const example = Object.freeze(filesUnder(EXAMPLE));

export const LAYOUTS = join(PROJECT, 'test', 'fixtures', 'layouts');

/** One workspace with a project in each of the other layouts. */
export const layoutExamples = Object.freeze(filesUnder(LAYOUTS));

export const layoutExample = (layout) => filesUnder(join(LAYOUTS, layout));

/** The one path that ends in the given text. Generated clients count only where the text names their directory. */
export function pathOf(files, ending) {
  const isMeant = (path) =>
    `/${path}`.endsWith(`/${ending}`) && path.includes('_generated/') === ending.includes('_generated/');
  const paths = Object.keys(files).filter(isMeant);
  assert.equal(paths.length, 1, `files ending in ${ending}: ${paths.join(', ')}`);
  return paths[0];
}

/** A copy with each `[path ending, text or pattern, replacement]` applied. An edit that changes nothing fails. */
export function edited(files, ...edits) {
  const result = { ...files };
  for (const [ending, search, replacement = ''] of edits) {
    const path = pathOf(result, ending);
    const before = result[path];
    if (search === undefined) delete result[path];
    else result[path] = before.replace(search, replacement);
    assert.notEqual(result[path], before, `${search} is not in ${path}`);
  }
  return result;
}

export function writeFiles(root, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

let scratch;

/** Writes a workspace into a directory with an awkward name, which is removed when the tests end. */
export function onDisk(files) {
  if (!scratch) {
    scratch = realpathSync(mkdtempSync(join(tmpdir(), 'calico-lsp-')));
    process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
  }
  return writeFiles(mkdtempSync(join(scratch, 'wörk space (')), files);
}

/** A Go file around some declarations, unless they have a package clause of their own. */
export function goFile(declarations) {
  if (/^package /m.test(declarations)) return declarations;
  const imports = declarations.includes('metav1.') ? 'import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"\n\n' : '';
  return `// +groupName=example.com\npackage v1\n\n${imports}${declarations.trim()}\n`;
}
