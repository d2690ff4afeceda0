import { setTimeout as delay } from 'node:timers/promises';
import { CURSOR } from '../support/editor.js';
import { percentile, rounded, timed } from './measure.js';
import { at, editorOn, inMarker, typistIn } from './subject.js';

const SAMPLES = 200;
const PLANS = 5;
const KEY_INTERVAL_MS = 20;

/** Every request through the real server, as an editor sees it. */
export async function requests(subject, { runs, renamed }) {
  const { path, kind } = subject;
  const times = {};
  const record = async (title, work) => (times[title] ??= []).push(await timed(work));
  let editor;
  const ask = (method, parameters) => editor.request(`textDocument/${method}`, parameters);
  const execute = (command, argument) => editor.request('workspace/executeCommand', { command, arguments: [argument] });
  const askInMarker = (method, index) => ask(method, at(editor, subject, inMarker(subject, index)));

  /** Sent by the clock, so that a stall counts for as many requests as it holds up. */
  async function assistDuring(title, work) {
    let isDone = false;
    const pending = [work.finally(() => (isDone = true))];
    for (let index = 0; !isDone; index++) {
      const method = index % 2 ? 'hover' : 'completion';
      pending.push(record(`hover or completion while ${title}`, () => askInMarker(method, index)));
      await delay(KEY_INTERVAL_MS);
    }
    await Promise.all(pending);
  }

  for (let run = 0; run < runs; run++) {
    await editor?.stop();
    editor = await editorOn(subject);
    // The wait for the first answer is among the figures of starting.
    await askInMarker('hover', 0);
    await assistDuring('indexing', editor.findings());
  }

  const onKind = editor.at(path, `type ${CURSOR}${kind} struct`);
  const { textDocument, position } = onKind;
  const quick = {
    hover: (index) => askInMarker('hover', index),
    'hover on a Kind': () => ask('hover', onKind),
    completion: (index) => askInMarker('completion', index),
    signatureHelp: (index) => askInMarker('signatureHelp', index),
    definition: () => ask('definition', onKind),
    implementation: () => ask('implementation', onKind),
    references: () => ask('references', { ...onKind, context: { includeDeclaration: true } }),
    codeLens: () => ask('codeLens', { textDocument }),
    documentSymbol: () => ask('documentSymbol', { textDocument }),
    'workspace/symbol': () => editor.request('workspace/symbol', { query: kind.slice(0, 5) }),
    codeAction: () =>
      ask('codeAction', { textDocument, range: { start: position, end: position }, context: { diagnostics: [] } }),
    prepareRename: () => ask('prepareRename', onKind),
    'calico.goToRegistration': () => execute('calico.goToRegistration', onKind),
  };
  for (const [title, request] of Object.entries(quick))
    for (let index = 0; index < SAMPLES; index++) await record(title, () => request(index));

  for (let plan = 0; plan < PLANS; plan++) {
    const [name, apply] = [`Benchmarked${plan}`, false];
    await record('calico.newKind', () => execute('calico.newKind', { textDocument, name, apply }));
    for (const old of renamed) {
      const rename = () => execute('calico.renameKind', { kind: old, newName: name, apply });
      await assistDuring('planning a rename', record(`calico.renameKind ${old}`, rename));
    }
  }

  const { typeKey, cursor } = await typistIn(editor, subject);
  const afterEdit = {
    'edit to diagnostics of the file': () => editor.nextDiagnostics(path),
    'edit to diagnostics of all files': () => editor.request('calico/settled'),
    'edit to hover': () => ask('hover', at(editor, subject, cursor() + '\n\t// +'.length)),
    'edit to completion': () => ask('completion', at(editor, subject, cursor())),
    'edit to calico.previewCrd': () => execute('calico.previewCrd', editor.at(path, `type ${CURSOR}${kind} struct`)),
  };
  for (const [title, answer] of Object.entries(afterEdit)) {
    for (let index = 0; index < SAMPLES; index++) {
      await editor.request('calico/settled');
      await record(title, () => typeKey().then(answer));
    }
  }
  await editor.stop();

  const rowOf = (values) => ({
    'p50 ms': rounded(percentile(values, 0.5), 1),
    'p95 ms': rounded(percentile(values, 0.95), 1),
    samples: values.length,
  });
  return Object.fromEntries(Object.entries(times).map(([title, values]) => [title, rowOf(values)]));
}
