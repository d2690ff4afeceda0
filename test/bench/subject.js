import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { jsonOf } from '../support/cli.js';
import { Editor } from '../support/editor.js';
import { RICH_CLIENT } from '../support/typing.js';

const TYPED = '+kubebuilder:validation:MaxLength=';
const FIELD = '\t// Benchmarked is new.\n\t// +optional\n\tBenchmarked *bool `json:"benchmarked,omitempty"`\n\n';

/** What is measured in a checkout: its largest hand-written API file, with that file's Kind, package and module. */
export function subjectIn(root) {
  const [{ path, text, name, group, version }] = jsonOf('kinds', root)
    .kinds.map((kind) => ({ ...kind, text: readFileSync(join(root, kind.path), 'utf8') }))
    .filter((file) => !/^\/\/ Code generated/m.test(file.text))
    .sort((a, b) => b.text.length - a.text.length);
  const markers = [...text.matchAll(/\/\/ \+.+/g)];
  const anchor = markers.findLast(([line]) => /kubebuilder:validation:|\+optional/.test(line)) ?? markers.at(-1);
  const directory = dirname(join(root, path));
  let module = directory;
  while (module !== root && !existsSync(join(module, 'go.mod'))) module = dirname(module);
  // The first field of its Spec, if that is in the same file.
  const field = new RegExp(`^type ${name}Spec struct \\{[^]*?^\\t([A-Z]\\w*) `, 'm').exec(text)?.[1];
  const fields = field ? [`${name}Spec.${field}`] : [];
  const apiVersion = [group, version].filter(Boolean).join('/');
  return { root, path, text, kind: name, apiVersion, fields, directory, module, markers, anchor: anchor.index };
}

/** The file's text with one more optional field in the Kind's Spec. */
export function textWithNewField({ path, text, kind }) {
  const spec = `type ${kind}Spec struct {\n`;
  assert.ok(text.includes(spec), `${path} has no ${kind}Spec`);
  return text.replace(spec, spec + FIELD);
}

/** The last commit of the main line that changed the subject's file. Empty without git. */
export function lastChangeOf({ root, path }) {
  const args = ['rev-list', '--first-parent', '--abbrev-commit', '-1', 'HEAD', '--', path];
  return String(spawnSync('git', args, { cwd: root }).stdout).trim();
}

export async function editorOn({ root, path }, command) {
  const editor = await Editor.start(root, { capabilities: RICH_CLIENT }, command);
  await editor.open(path);
  return editor;
}

export function at(editor, { path }, offset) {
  return { textDocument: { uri: editor.uriOf(path) }, position: editor.document(path).positionAt(offset) };
}

/** Goes through the file's markers, and along each: names, arguments and values. */
export function inMarker({ markers }, index) {
  const { 0: line, index: start } = markers[index % markers.length];
  return start + '// +'.length + ((index * 7) % (line.length - '// +'.length));
}

/** Types a marker key by key, over and over, on a new line above another. */
export async function typistIn(editor, { path, text, anchor }) {
  await editor.open(path, `${text.slice(0, anchor)}// +\n\t${text.slice(anchor)}`);
  const following = `\n\t${text.slice(anchor, anchor + 200)}`;
  let typed = '+';
  return {
    cursor: () => anchor + '// '.length + typed.length,
    async typeKey() {
      const before = typed;
      typed = TYPED.slice(0, (typed.length % TYPED.length) + 1);
      await editor.replace(path, `// ${before}${following}`, `// ${typed}${following}`);
    },
  };
}
