import assert from 'node:assert/strict';
import { cpuWhileWaiting, medians, program, residentMegabytes, rounded } from './measure.js';
import { goplsCommand } from './peers.js';
import { at, editorOn } from './subject.js';

const GOPLS = 'gopls, first diagnostics of the file';

/** From starting a server on the whole checkout, with the API file open. */
export async function startup(subject, { runs, withPeers }) {
  async function until(reached, { command, weigh = false } = {}) {
    const start = performance.now();
    const editor = await editorOn(subject, command);
    await reached(editor);
    const ms = performance.now() - start;
    while (weigh && (await cpuWhileWaiting(editor.server, 2000)) > 20);
    const memory = weigh && { 'MB once indexed': residentMegabytes(editor.server) };
    await editor.exit();
    return { ms, ...memory };
  }
  const hover = async (editor) =>
    assert.ok(await editor.request('textDocument/hover', at(editor, subject, subject.anchor + '// +'.length)));
  const diagnostics = (editor) => editor.nextDiagnostics(subject.path);

  const figures = await medians(
    {
      'node -e 0': () => program([process.execPath, '-e', '0']),
      'first marker hover': () => until(hover),
      'first diagnostics of the file': () => until(diagnostics),
      'all diagnostics of all files': () => until((editor) => editor.findings(), { weigh: true }),
      ...(withPeers && {
        [GOPLS]: () => until(diagnostics, { command: goplsCommand(), weigh: true }),
      }),
    },
    runs,
  );
  for (const [title, row] of Object.entries(figures))
    if (withPeers && title !== GOPLS && title.includes('diagnostics'))
      row['times as fast'] = rounded(figures[GOPLS].ms / row.ms, 1);
  return figures;
}
