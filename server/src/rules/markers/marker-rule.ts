import { isNeverBuilt } from '../../go/build.js';
import type { MarkerDefinition } from '../../catalog/types.js';
import type { Reader } from '../../api/attachment.js';
import { isKind, mayDeclareKind } from '../../api/kind-types.js';
import { markersIn, readerOf, type FileMarkers, type Marker } from '../../api/markers.js';
import type { Project } from '../../go/project.js';
import type { Replacement } from '../../syntax/markers/types.js';
import { memoizeWeakly } from '../../base/memoize.js';
import type { Span } from '../../base/span.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { Finding, Fix, Rule } from '../rule.js';
import { withWeight } from './weight.js';
import { unit } from '../units.js';

/** A finding on one marker. It underlines all of the marker unless it has a span. */
export type MarkerFinding = Omit<Finding, 'file' | 'span'> & {
  readonly span?: Span;
  /** The marker that an unknown name was meant to be. */
  readonly meant?: MarkerDefinition;
};

const hasMarkers = memoizeWeakly(
  (file: SourceFile): boolean =>
    (file.mayHaveMarkers || file.includes('kubebuilder:') || mayDeclareKind(file)) &&
    !file.isGenerated &&
    !isNeverBuilt(file),
);

/** The files in which someone writes markers. Generated files only hold copies. */
export const markedFilesOf = memoizeWeakly((project: Project): readonly FileMarkers[] =>
  project.sources.filter(hasMarkers).map(markersIn),
);

/** Those of `markedFilesOf` that are this file. */
export function markersOf(file: SourceFile): FileMarkers[] {
  return file.isGo && !file.isTest && hasMarkers(file) ? [markersIn(file)] : [];
}

export const forEachMarkedFile = unit(
  ({ project }) => markedFilesOf(project),
  (_, file) => markersOf(file),
);

type Check = (marker: Marker, markers: FileMarkers) => MarkerFinding | MarkerFinding[] | undefined;

/** A rule that looks at each marker in turn. It must need no other file, since its findings are kept with the file. */
export function markerRule(code: string, summary: string, check: Check): Rule {
  const faultsIn = memoizeWeakly((markers: FileMarkers) =>
    markers.all.flatMap((marker) => {
      const found = marker.foreign ? undefined : check(marker, markers);
      if (!found || isQuoted(marker, markers.file)) return [];
      return [found].flat().map(({ meant = marker.definition ?? marker.resembles, ...finding }) => ({
        marker,
        meant,
        finding: findingOn(marker, markers.file, finding),
      }));
    }),
  );
  return {
    code,
    summary,
    check: forEachMarkedFile((markers, { project }) =>
      faultsIn(markers).flatMap(({ marker, meant, finding }) =>
        project.snapshot.settings.isOwnMarker(marker.text) ? [] : withWeight(finding, marker, meant, project),
      ),
    ),
  };
}

export function findingOn(marker: Marker, file: SourceFile, finding: MarkerFinding): Finding {
  const owner = marker.attachment.controllerGen;
  const type = owner?.target === 'field' ? owner.parent : owner?.target === 'type' ? owner.node : undefined;
  const kind = type && isKind(type) ? type.name.name : undefined;
  return { file, kind, ...finding, span: finding.span ?? { start: marker.start, end: marker.end } };
}

/** An example in a comment's code block or in a block comment of prose, which is not meant to have an effect. */
function isQuoted(marker: Marker, { text }: SourceFile): boolean {
  if (marker.attachment.declarations[readerOf(marker.definition)].length > 0) return false;
  return !/(?:\/\/|\/\*) ?$/.test(text.slice(Math.max(0, marker.start - 3), marker.start));
}

/** Whether a generator gets to parse the marker where it stands. */
export function isRead({ definition, attachment, readBy }: Marker): boolean {
  const readers: Reader[] = definition?.gengo ? ['controllerGen', 'gengo'] : [readerOf(definition)];
  return readBy.length > 0 && readers.some((reader) => attachment[reader]);
}

/** A sentence that happens to start with a marker. */
export function isProse({ errors, text }: Marker): boolean {
  return errors.length > 0 && /\s/.test(text);
}

/** The markers that a generator finds on the same declaration, this one included. */
export function siblingsOf(marker: Marker, markers: FileMarkers): readonly Marker[] {
  const reader = readerOf(marker.definition);
  const [owner] = marker.attachment.declarations[reader];
  return owner ? markers.on(owner.node, reader) : [];
}

/** A fix that rewrites part of a marker, provided that the result is read, parses, and repeats no other marker. */
export function rewriting(
  marker: Marker,
  markers: FileMarkers,
  title: string,
  { start, end, text }: Replacement,
): Fix | undefined {
  const source = markers.file.text;
  const repairedText = source.slice(marker.start, start) + text + source.slice(end, marker.end);
  const repaired = markers.read(repairedText, marker.start, marker.attachment);
  const isRepeat =
    !repaired.definition?.repeatable &&
    siblingsOf(repaired, markers).some((other) => other !== marker && other.definition === repaired.definition);
  if (!isRead(repaired) || repaired.ignored || repaired.errors.length > 0 || isRepeat) return undefined;
  return { title, edits: [{ file: markers.file, span: { start, end }, newText: text }] };
}
