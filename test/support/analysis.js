// Runs the analysis in this process, on workspaces in memory, for tables of cases too long to send through a server.
import assert from 'node:assert/strict';
import { applyRule, diagnose } from '../../server/src/rules/diagnose.js';
import { rules } from '../../server/src/service/engine.js';
import { loadGoParser } from '../../server/src/syntax/go/parser.js';
import { Installation } from '../../server/src/workspace/installation.js';
import { layouts } from '../../server/src/layouts/index.js';
import { Snapshot } from '../../server/src/workspace/snapshot.js';
import { SourceFile } from '../../server/src/workspace/source-file.js';
import { PROJECT } from './workspace.js';

await loadGoParser(new Installation(PROJECT).wasm);

const latest = new Map();

/** Unchanged files are shared between snapshots, as they are in the server. */
function sourceFile(path, text) {
  if (latest.get(path)?.text !== text) latest.set(path, SourceFile.withText(path, text));
  return latest.get(path);
}

/** The key of a workspace that holds its base revision. */
export const BASE = Symbol('base');

/** Snapshots with the same origin build on each other's results. The files below `open/` count as open. */
export function snapshotOf(files, origin = {}) {
  const options = {
    layouts,
    isRequested: (path) => path.startsWith('open/'),
    base: files[BASE] && snapshotOf(files[BASE]),
  };
  const sources = new Map(Object.entries(files).map(([path, text]) => [path, sourceFile(path, text)]));
  return new Snapshot(sources, origin, { ...options, layouts });
}

/** A diagnostic as plain data; `text` is what it underlines. */
export function plain({ file, span, severity, code, message, kind, related = [], fix }) {
  const line = file.lines.positionAt(span.start).line + 1;
  const text = file.text.slice(span.start, span.end);
  return {
    code,
    severity,
    kind,
    path: file.path,
    line,
    text,
    message,
    related: related.map((remark) => remark.file.path),
    fix,
  };
}

/** On the way, it checks that a file with findings gets the same ones when it is looked at alone, as after an edit. */
export function findingsIn(files) {
  const snapshot = snapshotOf(files);
  const found = diagnose(snapshot);
  for (const file of new Set(found.map((each) => each.file))) {
    const messagesOf = (diagnostics) =>
      diagnostics.map(({ severity, span, message }) => `${severity} ${span.start} ${message}`).sort();
    assert.deepEqual(
      messagesOf(rules.flatMap((rule) => applyRule(rule, snapshot, file))),
      messagesOf(found.filter((each) => each.file === file)),
    );
  }
  return found.map(plain);
}
