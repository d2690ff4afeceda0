import { posix } from 'node:path';
import { internalPackageAbove } from '../../api/group-version.js';
import { withArticle } from '../../base/article.js';
import { ChangeSet } from '../../edit/change-set.js';
import { PlanRefusal } from '../../edit/refusal.js';
import { nameLocation } from '../../go/package.js';
import type { Project } from '../../go/project.js';
import { STATUS_MARKER } from '../../layers/common/status-marker.js';
import type { Shape } from '../../layers/writer.js';
import { placeAt } from '../../workspace/place.js';
import type { Importer } from './copier.js';
import { fileLike, typesFileLike } from './files.js';
import type { Home } from './home.js';
import { refusingWith } from './plan.js';
import { circlesAround } from './siblings.js';
import { SourceEditor } from './source-editor.js';
import { kindMarkers, plainestType, structLike } from './types.js';

/** The struct that makes it a Kind, with an empty Spec and Status. Everything else is then a gap like any other. */
export function typeFile(project: Project, home: Home, shape: Shape): ChangeSet {
  const { registry, directory } = home;
  const { name, status } = shape;
  const sets = circlesAround(registry, home.model.package.directory).map((kinds) =>
    kinds.map((kind) => ({ ...kind.type, kind })),
  );
  const [types = []] = sets;
  const path = posix.join(directory, typesFileLike(types, name, registry.conventions.typesFileOf));
  const existing = project.snapshot.file(path);
  if (existing && !types.some(({ file }) => file === existing)) throw new PlanRefusal(`${path} exists already.`);
  const parts = status ? ['Spec', 'Status'] : ['Spec'];
  refuseTakenNames(project, directory, name, parts);

  const model = refusingWith(`${name} cannot be given a Spec`, () => plainestType(...sets));
  const target = { registry, shape, directory, codeNames: {} };
  const yieldsCrd = types.some(({ kind }) => registry.yieldsCrd(kind));
  const markers = [...kindMarkers(types, shape, yieldsCrd), ...(yieldsCrd && status ? [`+${STATUS_MARKER}`] : [])];
  const doc = `${name} is a ${shape.scope === 'Cluster' ? 'cluster-scoped' : 'namespaced'} resource.`;
  const partOf = (part: string): string =>
    `// ${name}${part} is the ${part === 'Spec' ? 'desired' : 'observed'} state of ${withArticle(name)}.\ntype ${name}${part} struct{}`;
  const textWith = (importer: Importer): string =>
    [structLike(model, target, importer, { name, markers, doc, status }), ...parts.map(partOf)].join('\n\n');
  if (!existing) return new ChangeSet().create(path, fileLike(model.file, path, textWith));

  const editor = new SourceEditor(project);
  editor.append(existing, textWith(editor.importerInto(existing)));
  return editor.changes;
}

/** In its package, and in the internal one above it. */
function refuseTakenNames(project: Project, directory: string, name: string, parts: readonly string[]): void {
  const names = [
    name,
    ...[...parts, 'List'].map((part) => name + part),
    `Kind${name}`,
    `Kind${name}List`,
    `New${name}`,
  ];
  const packages = [project.packages.get(directory), internalPackageAbove(project, directory)];
  const [taken] = packages.flatMap((goPackage) => names.flatMap((each) => goPackage?.declared(each) ?? []));
  if (taken)
    throw new PlanRefusal(
      `${name} needs the name ${taken.declaration.name.name}, which ${placeAt(nameLocation(taken))} declares.`,
    );
}
