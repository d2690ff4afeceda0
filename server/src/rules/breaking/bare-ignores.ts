// A bare `ignore=breaking-change` does not say which change it accepts, so that is told from when it was written.
import { groupBy } from '../../base/group-by.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { diagnose, type Diagnostic } from '../diagnose.js';
import { codeLineFrom, IGNORE_MARKER, ignoreMarkersIn, ignoreMarkersOver, type IgnoreMarker } from '../ignore.js';
import { breakingChange } from './breaking-change.js';

/** The commits since the base that added a text to a file, oldest first. */
export type RevisionsAdding = (path: string, text: string) => Iterable<Snapshot>;

/** Leaves out the one change that each bare marker was written for. A marker that the base has is used up. */
export function withoutBareIgnored(
  found: Diagnostic[],
  snapshot: Snapshot,
  revisionsAdding: RevisionsAdding,
): Diagnostic[] {
  const { base } = snapshot.options;
  if (!base) return found;
  const accepted = [...groupBy(found, markedDeclarationOf)].flatMap(([declaration, changes]) => {
    if (declaration === undefined) return [];
    let counted = markerCountOn(declaration, base);
    const fresh = markerCountOn(declaration, snapshot) - counted;
    if (fresh <= 0) return [];
    if (gravest(changes).length <= fresh) return gravest(changes);

    const ids: unknown[] = [];
    const acceptAmong = (known: readonly Diagnostic[], count: number): void => {
      const open = gravest(known.filter((each) => markedDeclarationOf(each) === declaration && !ids.includes(each.id)));
      // With more changes than markers, silencing any of them could hide the one that was not meant.
      if (open.length <= count - counted) ids.push(...open.map(({ id }) => id));
      counted = Math.max(counted, count);
    };
    for (const revision of revisionsAdding(changes[0].file.path, IGNORE_MARKER))
      acceptAmong(diagnose(revision.asking({ base }), [breakingChange]), markerCountOn(declaration, revision));
    acceptAmong(changes, markerCountOn(declaration, snapshot));
    return changes.filter(({ id }) => ids.includes(id));
  });
  return found.filter((each) => !accepted.includes(each));
}

/** Nobody writes a marker for a note while a warning is there. */
function gravest(changes: readonly Diagnostic[]): readonly Diagnostic[] {
  const warnings = changes.filter(({ severity }) => severity !== 'info');
  return warnings.length > 0 ? warnings : changes;
}

function isBare({ entries }: IgnoreMarker): boolean {
  return entries.includes(breakingChange.code);
}

function markedDeclarationOf(finding: Diagnostic): string | undefined {
  const marker = finding.code === breakingChange.code ? ignoreMarkersOver(finding).find(isBare) : undefined;
  return marker && declarationOf(finding.file, marker);
}

function markerCountOn(declaration: string, snapshot: Snapshot): number {
  return snapshot.files
    .filter((file) => file.isGo)
    .flatMap((file) =>
      ignoreMarkersIn(file).filter((each) => isBare(each) && declarationOf(file, each) === declaration),
    ).length;
}

/** Names the package, type or field that a marker is on, whichever file or line it has moved to. */
function declarationOf(file: SourceFile, marker: IgnoreMarker): string {
  const { line, text } = codeLineFrom(file, marker.line);
  const section = file.go.sectionAt(file.lines.offsetAt({ line, character: 0 }));
  return [file.go.packageClause?.name, section?.name, /[\w.]+/.exec(text)?.[0]].join(' ');
}
