import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import { CURSOR } from '../support/editor.js';
import { percentile, rounded, timed } from './measure.js';
import { at, editorOn, inMarker, textWithNewField, typistIn } from './subject.js';

const SAMPLES = 200;
/** Fewer, since each waits for the generators. Each is a whole number of rounds of the marker that is typed. */
const EDITS = { ofTarget: 102, ofOthers: 34 };
const TARGET = 'edit to diagnostics of the file';
const RESOURCE = 'benchmarked.yaml';
const KEY_INTERVAL_MS = 20;

/** Every request through the real server, as an editor sees it. */
export async function requests(subject, { runs, renamed }) {
  const { path, kind, apiVersion, fields } = subject;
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
  const onField = fields[0] && editor.at(path, `\n\t${CURSOR}${fields[0].split('.')[1]} `);
  const onceIndexed = {
    hover: (index) => askInMarker('hover', index),
    'hover on a Kind': () => ask('hover', onKind),
    ...(onField && { 'hover on a field': async () => assert.ok(await ask('hover', onField)) }),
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
  for (const [title, request] of Object.entries(onceIndexed))
    for (let index = 0; index < SAMPLES; index++) await record(title, () => request(index));

  const plan = (title, command, argument, suffix = '') =>
    assistDuring(
      title,
      record(command + suffix, () => execute(command, { textDocument, apply: false, ...argument })),
    );
  for (let run = 0; run < runs; run++) {
    const newName = `Benchmarked${run}`;
    await plan('planning a new Kind', 'calico.newKind', { name: newName });
    for (const old of renamed) {
      if (old.includes('.'))
        await plan('planning a field rename', 'calico.renameField', { field: old, newName }, ` ${old}`);
      else await plan('planning a rename', 'calico.renameKind', { kind: old, newName }, ` ${old}`);
    }
  }

  // Each run has a field of its own, so that it cannot reuse the last result.
  for (let run = 0; run < (onField ? runs : 0); run++) {
    await editor.change(path, textWithNewField(subject).replace(/enchmarked/g, `$&${run}`));
    await editor.nextDiagnostics(path);
    await plan('generating', 'calico.updateGenerated');
    await assistDuring('checking all files', editor.findings());
    await plan('comparing the API', 'calico.apiDiff');
  }

  await editor.open(RESOURCE, `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: default\nspec:\n  x: 1\n`);
  for (let index = 0; index < EDITS.ofOthers; index++) {
    await editor.request('calico/settled');
    await record('edit to diagnostics of a custom resource', async () => {
      await editor.replace(RESOURCE, ': 1', 'x: 1');
      assert.notDeepEqual(await editor.nextDiagnostics(RESOURCE), []);
    });
  }
  await editor.close(RESOURCE);

  const { typeKey, cursor } = await typistIn(editor, subject);
  const afterEdit = {
    [TARGET]: () => editor.nextDiagnostics(path),
    'edit to diagnostics of all files': () => editor.request('calico/settled'),
    'edit to hover': () => ask('hover', at(editor, subject, cursor() + '\n\t// +'.length)),
    'edit to completion': () => ask('completion', at(editor, subject, cursor())),
    'edit to calico.previewCrd': () => execute('calico.previewCrd', editor.at(path, `type ${CURSOR}${kind} struct`)),
  };
  for (const [title, answer] of Object.entries(afterEdit)) {
    const count = title === TARGET ? EDITS.ofTarget : EDITS.ofOthers;
    for (let index = 0; index < count; index++) {
      await editor.request('calico/settled');
      await record(title, () => typeKey().then(answer));
    }
  }
  await editor.stop();

  const rowOf = (values) => ({
    'p50 ms': rounded(percentile(values, 0.5), 1),
    'p95 ms': rounded(percentile(values, 0.95), 1),
    'max ms': rounded(Math.max(...values), 1),
    samples: values.length,
  });
  return Object.fromEntries(Object.entries(times).map(([title, values]) => [title, rowOf(values)]));
}
