import { posix } from 'node:path';
import { PlanRefusal } from '../../edit/refusal.js';
import { isReserved } from '../../syntax/go/words.js';
import type { Move } from '../../workspace/moves.js';
import { isWithin, type SourceFile } from '../../workspace/source-file.js';
import { refuseCapture } from './clashes.js';
import { codeWords, matchesIn } from './regions.js';
import type { Renaming } from './renaming.js';

/** The go command treats a directory with one of these names in a way of its own. */
const SPECIAL_DIRECTORY = /^(internal|vendor|testdata)$/;

/** For a directory that moves: its package clauses, the paths that import it, and the qualifiers that those bring. */
export function followPackageMoves(renaming: Renaming, file: SourceFile): void {
  const { project, oldKind, moves, decisions } = renaming;
  for (const move of moves.filter(({ from }) => oldKind.ownDirectories.has(from))) {
    const [oldName, newName] = [posix.basename(move.from), posix.basename(move.to)];
    if (isReserved(newName) || SPECIAL_DIRECTORY.test(newName))
      throw new PlanRefusal(`The package ${move.from} cannot be named ${newName}, which Go reserves.`);
    const clause = file.go.packageClause;
    if (clause && file.directory === move.from && [oldName, `${oldName}_test`].includes(clause.name)) {
      for (const span of matchesIn(file, new RegExp(`(?<=^// Package )${oldName}\\b`, 'gm')))
        if (span.start < clause.start) decisions.edit(file, span, newName);
      decisions.edit(file, clause.nameSpan, clause.name.replace(oldName, newName));
    }

    for (const { path, alias, start, end } of file.go.imports) {
      const imported = path.includes(oldName) ? project.packageAt(path, file) : undefined;
      if (!imported || !isWithin(move.from, imported.directory)) continue;
      const pathEnd = end - 1 - (imported.directory.length - move.from.length);
      decisions.edit(file, { start: pathEnd - oldName.length, end: pathEnd }, newName);
      const qualifier = alias ?? imported.name;
      const follows = imported.directory === move.from && (alias ? alias.endsWith(oldName) : qualifier === oldName);
      if (!follows) continue;
      const newQualifier = qualifier.slice(0, -oldName.length) + newName;
      if (alias) decisions.edit(file, { start, end: start + alias.length }, newQualifier);
      requalify(renaming, file, { from: qualifier, to: newQualifier });
    }
  }
}

function requalify(renaming: Renaming, file: SourceFile, { from, to }: Move): void {
  const { project, types, decisions } = renaming;
  if (project.importOf(file, to) ?? types.siblingsOf(file).some((each) => each.go.declared(to)))
    throw new PlanRefusal(`${file.path} would import a package as ${to}, a name that it uses already.`);
  for (const span of codeWords(file, new RegExp(`(?<![\\w.])${from}(?=\\.)|(?<=\\.\\.\\.)${from}(?=\\.)`, 'g'))) {
    if (types.localAt(file, from, span.start)) continue;
    refuseCapture(renaming, { file, span }, to);
    decisions.edit(file, span, to);
  }
}
