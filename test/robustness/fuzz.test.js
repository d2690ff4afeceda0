import assert from 'node:assert/strict';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { readMarker } from '../../server/src/catalog/read.js';
import { crdTargetsOf } from '../../server/src/generate/crd/targets.js';
import { projectOf } from '../../server/src/go/project.js';
import { generatedText, renderCrd } from '../../server/src/generate/crd/render.js';
import { diagnose } from '../../server/src/rules/diagnose.js';
import { fixOf } from '../../server/src/rules/rule.js';
import { readYamlDocument } from '../../server/src/syntax/block-yaml.js';
import { parseFieldPath } from '../../server/src/syntax/cel/field-path.js';
import { parseCel } from '../../server/src/syntax/cel/parser.js';
import { parseGoMod } from '../../server/src/syntax/go-mod.js';
import { GoFile } from '../../server/src/syntax/go/file.js';
import { parseYaml } from '../../server/src/syntax/yaml.js';
import { readSettings } from '../../server/src/workspace/settings.js';
import { SourceFile } from '../../server/src/workspace/source-file.js';
import { BASE, snapshotOf } from '../support/analysis.js';
import { Editor } from '../support/editor.js';
import { example, onDisk } from '../support/workspace.js';
import { FRAGMENTS, MARKER_LINES, mutated, pickerOfPaths } from './support/mutations.js';
import { documented, randomFor, rounds, WORKSPACES } from './support/run.js';

const loneFiles = documented.flatMap((files) => files['types.go'] ?? []);
const manifests = documented.flatMap((files) => files['open/manifest.yaml'] ?? []);
const markers = MARKER_LINES.map((line) => line.slice(line.indexOf('+')));

const repeatedly = (random, change, text) => random.several(1, 4, () => 0).reduce((each) => change(each), text);

/** Adds the input to a failure, so that it can become a case of its own. */
async function withInput(text, attempt) {
  try {
    await attempt();
  } catch (error) {
    error.message += `\nInput: ${JSON.stringify(text.slice(0, 4000))}`;
    throw error;
  }
}

/** Every object in the result, once. */
function objectsIn(result) {
  const found = new Set([result]);
  for (const each of found) {
    const parts = each instanceof Map ? each.values() : Object.values(each ?? {});
    for (const part of parts) if (typeof part === 'object' && part !== null) found.add(part);
  }
  return [...found].filter(Boolean);
}

function assertInside({ start, end }, text, what = 'a span') {
  assert.ok(start >= 0 && start <= end && end <= text.length, `${what} is ${start}-${end} of ${text.length}`);
}

describe('the parsers', () => {
  const textsOf = (pattern) =>
    WORKSPACES.flatMap(([, files]) => Object.keys(files).flatMap((path) => (pattern.test(path) ? files[path] : [])));
  const short = (texts) => texts.map((text) => text.slice(0, 3000));
  const quoted = (pattern) => markers.flatMap((marker) => pattern.exec(marker)?.[1] ?? []);
  const go = (text) => {
    const file = new GoFile(text);
    return [file.comments, file.imports, file.unclosed, file.sections.map((each) => each.locals && each.parsed)];
  };
  const marker = (text) =>
    ['v0.9.0', 'v0.18.0', 'v0.99.0'].map((controllerGen) => readMarker(`+${text}`, 0, { controllerGen }));
  const settings =
    'rules:\n  missing-layer: off\nexclude: ["a/**", b]\nmarkers: [acme]\ngenerator:\n  version: v0.18.0\n';

  const PARSERS = [
    ['Go', 600, short([...loneFiles, ...textsOf(/\.go$/)]), go],
    ['markers', 8000, markers.map((text) => text.slice(1)), marker, '+'],
    ['CEL', 8000, quoted(/rule="(.*?)"(,|$)/), parseCel],
    ['field paths', 2000, quoted(/Path=["`]?([^,"`]*)/), parseFieldPath],
    ['YAML and Helm', 600, short([...manifests, ...textsOf(/\.yaml$/)]), parseYaml],
    ['generated YAML', 600, short(textsOf(/crd.*\.yaml$/)), (text) => void readYamlDocument(text)],
    ['go.mod', 1000, short(textsOf(/go\.mod$/)), parseGoMod],
    ['settings', 1000, [settings], (text) => readSettings(SourceFile.withText('settings', text)).problems],
  ];
  for (const [name, count, samples, parse, prefix = ''] of PARSERS) {
    it(`of ${name} never throw, and keep their spans inside the text`, async function () {
      const random = randomFor(this);
      const change = (text) => (random.chance(0.5) ? mutated(text, random, 0.8) : random.mutated(text, FRAGMENTS, 0));
      for (const text of rounds(count).map(() => repeatedly(random, change, random.pick(samples)))) {
        await withInput(text, () => {
          let parsed;
          assert.doesNotThrow(() => (parsed = parse(text)));
          const spans = objectsIn(parsed).filter(({ start }) => typeof start === 'number');
          for (const span of spans) assertInside(span, prefix + text, span.kind ?? span.message);
        });
      }
    });
  }
});

describe('the rules', () => {
  function assertSound(files, origin) {
    const snapshot = snapshotOf(files, origin);
    for (const finding of diagnose(snapshot)) {
      const places = [finding, ...(finding.related ?? []), ...(fixOf(finding)?.edits ?? [])];
      for (const { file, span } of places) assertInside(span, file.text, finding.code);
      assert.doesNotMatch(finding.message, /\[object Object\]|\bundefined\b|native code/);
    }
    const project = projectOf(snapshot);
    for (const target of crdTargetsOf(project)) generatedText(renderCrd(project, target));
  }

  it('and the CRD writer cope with mutated types', async function () {
    const random = randomFor(this);
    for (const original of rounds(1200).map(() => random.pick(loneFiles))) {
      const text = repeatedly(random, (each) => mutated(each, random, 0.4), original);
      await withInput(text, () => assertSound({ 'types.go': text, [BASE]: { 'types.go': original } }));
    }
  });

  it('cope with mutated manifests', async function () {
    const [random, origin] = [randomFor(this), {}];
    for (const original of rounds(150).map(() => random.pick(manifests))) {
      const text = repeatedly(random, (each) => mutated(each, random, 0.4), original);
      await withInput(text, () => assertSound({ ...example, 'open/manifest.yaml': text }, origin));
    }
  });
});

describe('every request', () => {
  const AT_A_POSITION = [
    ...['hover', 'completion', 'signatureHelp', 'definition', 'implementation', 'references', 'prepareRename'].map(
      (name) => `textDocument/${name}`,
    ),
    'calico/kinds',
    'calico/layers',
  ];
  const CAPABILITIES = { textDocument: { hover: { contentFormat: ['markdown'] } } };
  let editor;
  afterEach(() => editor.stop());

  /** A position beyond the end of its line or document does not survive the round trip. */
  function assertRangesInside(answer, document) {
    for (const { uri = document.uri, range } of objectsIn(answer).filter((each) => each.range)) {
      if (uri !== document.uri) continue;
      const [start, end] = [document.offsetAt(range.start), document.offsetAt(range.end)];
      assert.deepEqual({ start: document.positionAt(start), end: document.positionAt(end) }, range);
      assert.ok(start <= end);
    }
  }

  async function askAt(document, offset) {
    const [textDocument, position] = [{ uri: document.uri }, document.positionAt(offset)];
    const range = { start: position, end: position };
    const answers = await Promise.all([
      ...AT_A_POSITION.map((method) => editor.request(method, { textDocument, position, context: {} })),
      editor.request('textDocument/codeAction', { textDocument, range, context: { diagnostics: [] } }),
    ]);
    // The edits of an action are by document, and most are for others.
    answers.slice(0, -1).forEach((answer) => assertRangesInside(answer, document));
    for (const {
      range: { start, end },
    } of (answers[1]?.items ?? []).map(({ textEdit }) => textEdit)) {
      const isAround = document.offsetAt(start) <= offset && offset <= document.offsetAt(end);
      assert.ok(start.line === end.line && isAround, `a completion at ${offset} replaces other text`);
    }
  }

  /** Asks at every position of the lines that differ from the original, and at a few others. */
  async function askAbout(path, original, text, random) {
    await editor.open(path, text);
    const document = TextDocument.create(editor.uriOf(path), '', 0, text);
    const known = new Set(original.split('\n'));
    const changed = [...text.matchAll(/[^\n]*/g)].filter(([line]) => line && !known.has(line)).slice(0, 3);
    const offsets = changed.flatMap(({ 0: line, index }) => [...Array(line.length + 1).keys()].map((at) => index + at));
    await withInput(text, async () => {
      for (const offset of [...offsets, ...random.several(12, 12, () => random.below(text.length)), text.length])
        await askAt(document, document.offsetAt(document.positionAt(offset)));
      const target = { textDocument: { uri: document.uri }, position: document.positionAt(random.below(text.length)) };
      for (const method of ['codeLens', 'documentSymbol'])
        assertRangesInside(await editor.request(`textDocument/${method}`, target), document);
      for (const command of ['calico.previewCrd', 'calico.goToRegistration'])
        await editor.request('workspace/executeCommand', { command, arguments: [target] });
      await editor.request('workspace/symbol', { query: text.slice(-20) });
      assertRangesInside(await editor.findings().then((all) => all.filter((each) => each.path === path)), document);
    });
    await editor.close(path);
  }

  for (const [name, files] of WORKSPACES) {
    it(`is answered in truncated and mutated files of ${name}`, async function () {
      const random = randomFor(this);
      editor = await Editor.start(onDisk(files), { capabilities: CAPABILITIES });
      for (const path of rounds(12).map(pickerOfPaths(files, random))) {
        const text = repeatedly(random, (each) => mutated(each, random, 0.5), files[path]);
        await askAbout(path, files[path], text, random);
      }
    });
  }

  it('is answered in mutated markers and manifests', async function () {
    const random = randomFor(this);
    editor = await Editor.start(onDisk(example));
    for (const round of rounds(16)) {
      const [path, samples] = round % 4 ? ['lone/v1/types.go', loneFiles] : ['manifest.yaml', manifests];
      const original = random.pick(samples);
      const slip = (line) => (/\+|:/.test(line) && random.chance(0.3) ? random.mutated(line, FRAGMENTS, 0) : line);
      await askAbout(path, original, original.split('\n').map(slip).join('\n').toWellFormed(), random);
    }
  });

  it('is answered while a marker is typed, key by key', async function () {
    const random = randomFor(this);
    const original = loneFiles.find((text) => text.includes('Items') && text.includes('Spec'));
    editor = await Editor.start(onDisk({ 'types.go': original }));
    await editor.open('types.go');
    for (const marker of rounds(8).map(() => `// ${random.pick(markers)}`)) {
      const { index } = random.pick([...original.matchAll(/^(type |\t\w.*`json)/gm)]);
      for (let typed = 1; typed <= marker.length; typed++) {
        const text = `${original.slice(0, index)}${marker.slice(0, typed)}\n${original.slice(index)}`;
        await editor.change('types.go', text);
        await withInput(text, () => askAt(editor.document('types.go'), index + typed));
      }
    }
  });
});
