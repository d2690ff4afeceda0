// Small workspaces, kept many to a file in Go's txtar format: a line `-- NAME/PATH --` starts each file.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT } from './workspace.js';

/** The workspaces of `test/fixtures/cases/ARCHIVE.txtar`, by name. */
export function casesIn(archive) {
  const parts = readFileSync(join(PROJECT, 'test/fixtures/cases', `${archive}.txtar`), 'utf8').split(
    /^-- ([^/\n]+)\/(.+) --\n/m,
  );
  const cases = {};
  for (let at = 1; at < parts.length; at += 3) (cases[parts[at]] ??= {})[parts[at + 1]] = parts[at + 2];
  return cases;
}

/** One workspace, without the `EXPECT.txt` that says what it is to show. */
export function caseIn(archive, name) {
  const files = casesIn(archive)[name];
  assert.ok(files, `${archive}.txtar has no workspace ${name}`);
  delete files['EXPECT.txt'];
  return files;
}
