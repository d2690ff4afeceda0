import { setTimeout as delay } from 'node:timers/promises';
import { cpuWhileWaiting, residentMegabytes } from './measure.js';
import { editorOn, typistIn } from './subject.js';

const EDITS = 10_000;
const STEP = 2000;
const KEYS_BETWEEN_PAUSES = 20;
const IDLE_MS = 10_000;

/** Memory over a long spell of typing, in which each key gets its diagnostics, and then CPU at rest. */
export async function endurance(subject) {
  const editor = await editorOn(subject);
  const { typeKey } = await typistIn(editor, subject);
  await editor.findings();
  const rows = { indexed: { MB: residentMegabytes(editor.server) } };
  for (let edit = 1; edit <= EDITS; edit++) {
    await typeKey().then(() => editor.nextDiagnostics(subject.path));
    if (edit % KEYS_BETWEEN_PAUSES === 0) await editor.findings();
    if (edit % STEP === 0) rows[`${edit} edits`] = { MB: residentMegabytes(editor.server) };
  }
  // V8 collects and shrinks its heap some seconds after the last work.
  await delay(3 * IDLE_MS);
  const cpu = await cpuWhileWaiting(editor.server, IDLE_MS);
  rows.idle = { MB: residentMegabytes(editor.server), [`ms of CPU in ${IDLE_MS / 1000} s`]: cpu };
  await editor.stop();
  return rows;
}
