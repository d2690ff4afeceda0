import { setTimeout as delay } from 'node:timers/promises';
import { cloneOf } from './clone.js';
import { cpuWhileWaiting, residentMegabytes } from './measure.js';
import { editorOn, typistIn } from './subject.js';

const SWITCHES = 50;
const COMMITS_APART = 50;
/** For the last file events of a switch to reach the server. */
const EVENTS_MS = 100;
const EDITS = 10_000;
const STEP = 2000;
const KEYS_BETWEEN_PAUSES = 20;
const REST_MS = 60_000;
const IDLE_MS = 10_000;

/** Memory over many branch switches and over a long spell of typing, and after each, memory and CPU at rest. */
export async function endurance(subject, { quick }) {
  return { ...(await switching(subject)), ...(!quick && (await typing(subject))) };
}

async function switching(subject) {
  const { git, ...clone } = cloneOf(subject);
  const commits = String(git('rev-list', '--first-parent', `--max-count=${COMMITS_APART + 1}`, 'HEAD')).match(/\w+/g);
  const earlier = commits.findLast((commit) => git('ls-tree', commit, subject.path).length > 0);
  const editor = await editorOn(clone);
  await editor.findings();
  const rows = { indexed: { MB: residentMegabytes(editor.server) } };
  for (let count = 1; count <= SWITCHES; count++) {
    git('checkout', '--quiet', count % 2 ? earlier : commits[0]);
    // An editor reloads an open file.
    await editor.change(subject.path, String(git('show', `HEAD:./${subject.path}`)));
    await delay(EVENTS_MS);
    await editor.findings();
  }
  rows[`${SWITCHES} branch switches`] = { MB: residentMegabytes(editor.server) };
  return { ...rows, 'a minute after the switches': await atRest(editor) };
}

/** Each key gets its diagnostics. */
async function typing(subject) {
  const editor = await editorOn(subject);
  const { typeKey } = await typistIn(editor, subject);
  await editor.findings();
  const rows = {};
  for (let edit = 1; edit <= EDITS; edit++) {
    await typeKey().then(() => editor.nextDiagnostics(subject.path));
    if (edit % KEYS_BETWEEN_PAUSES === 0) await editor.findings();
    if (edit % STEP === 0) rows[`${edit} edits`] = { MB: residentMegabytes(editor.server) };
  }
  return { ...rows, 'a minute after the edits': await atRest(editor) };
}

async function atRest(editor) {
  await delay(REST_MS - IDLE_MS);
  const cpu = await cpuWhileWaiting(editor.server, IDLE_MS);
  const row = { MB: residentMegabytes(editor.server), [`ms of CPU in ${IDLE_MS / 1000} s`]: cpu };
  await editor.stop();
  return row;
}
