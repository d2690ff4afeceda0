import { posix } from 'node:path';
import { documented } from '../../layers/writer.js';
import type { KindType } from '../../api/kind-types.js';
import type { DeclaredType, GoPackage } from '../../go/package.js';
import type { Project } from '../../go/project.js';
import { typeMarkers } from '../../api/type-markers.js';
import { commentGroups } from '../../syntax/go/comments.js';
import { qualified, withPatches, type Importer } from './copier.js';
import type { SourceEditor } from './source-editor.js';
import { fileLike } from './files.js';

/** The markers that mean something on an internal type. */
const KEPT = /^\+(genclient(:nonNamespaced)?$|resourceName=|k8s:deepcopy-gen)/;

/** Declares a versioned Kind in its internal package, with the types that its fields need and that are not there yet. */
export function writeInternalType(project: Project, type: KindType, internal: GoPackage, editor: SourceEditor): void {
  const source = type.origin ?? type;
  const needed = new Map<string, DeclaredType>([[type.name, source]]);
  for (const { file, declaration } of needed.values()) {
    for (const { name, qualifier } of file.go.find('name', declaration.type)) {
      const part = qualifier === undefined && !internal.declared(name) ? source.package.type(name) : undefined;
      if (part && !needed.has(name)) needed.set(name, part);
    }
  }
  const textWith = (importer: Importer): string =>
    [...needed.values()].map((part) => qualified(project, part.file, withoutEncoding(part), importer)).join('\n\n');

  const path = posix.join(internal.directory, posix.basename(type.file.path));
  const into = project.snapshot.file(path) ?? project.snapshot.file(posix.join(internal.directory, 'types.go'));
  if (into) editor.append(into, textWith(editor.importerInto(into)));
  else editor.changes.create(path, fileLike(type.file, path, textWith));
}

/** An internal type is never serialised or validated by schema, so it has no struct tags and few markers. */
function withoutEncoding(type: DeclaredType): string {
  const { file, declaration } = type;
  const body = withPatches(file, { start: declaration.name.start, end: declaration.end }, []);
  const { start } = documented(file, file.go.sectionAt(declaration.start) ?? declaration);
  const doc = commentGroups(file.go).find((group) => group.start === start);
  const markers = typeMarkers(type, 'gengo').flatMap(({ text }) => (KEPT.test(text) ? `// ${text}\n` : []));
  const prose = `${doc ? `${withPatches(file, doc, [])}\n` : ''}type ${body}`
    .replace(/^[ \t]*\/\/ ?\+.*\n/gm, '')
    .replace(/(?<=^[^/\n]*)[ \t]+`[^`\n]*`/gm, '');
  return `${markers.join('')}${markers.length > 0 ? '\n' : ''}${prose}`;
}
