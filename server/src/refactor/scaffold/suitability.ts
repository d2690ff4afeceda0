// Whether another Kind's code can be copied, and whether the copy has a place to go.
import { PlanRefusal } from '../../edit/refusal.js';
import { isStatusPart, type Kind, type Layer } from '../../layers/layer.js';
import type { Model, Piece } from '../../layers/writer.js';
import { contains } from '../../base/span.js';
import { directoryOf, type Location, type SourceFile } from '../../workspace/source-file.js';
import { Copier, OWN_FIELD, type Target } from './copier.js';
import { declarationsIn, namesDeclaredBy } from './files.js';
import { usesOwnHelper } from './siblings.js';

/** A copy must not state the other scope, write a status that the Kind lacks, or read the sibling's own fields. */
export function suits(model: Model, target: Target, layer: Layer): boolean {
  const { registry, shape } = target;
  const { kind, file, span } = model;
  const claims = registry.sites(layer, kind).flatMap(({ scopes = [] }) => scopes);
  const isCopied = (claim: Location): boolean =>
    claim.file === file &&
    contains(span, claim.span) &&
    !model.patches?.().some((patch) => contains(patch.span, claim.span));
  if (claims.some((claim) => claim.value !== shape.scope && isCopied(claim))) return false;
  if (usesOwnHelper(registry, model)) return false;
  const anonymous = { ...target, codeNames: {}, shape: { ...shape, name: 'Xx', plural: 'xxs' } };
  const code = new Copier(kind, anonymous).copy({ ...model, others: [] }, (_, qualifier) => qualifier);
  const isAboutStatus = isStatusPart(layer);
  const mayHaveStatus = isAboutStatus || !kind.type.status || (shape.status && registry.scopeOf(kind) === shape.scope);
  return !OWN_FIELD.test(code) && (mayHaveStatus || !/Status/.test(code));
}

/** The Kind's file in a layer, if it has one. Refuses a path or a name that is taken by something else. */
export function ownFileLike(kind: Kind, target: Target, model: Piece, path: string): SourceFile | undefined {
  const { project, mentions } = target.registry;
  const copier = new Copier(model.kind, target);
  const goPackage = project.packages.get(directoryOf(path));
  const names = declarationsIn(model.file)
    .flatMap(namesDeclaredBy)
    .map((name) => copier.identifier(name));
  for (const name of names) {
    const importer = goPackage?.files.find((file) => file.includes(name) && project.importOf(file, name));
    if (importer)
      throw new PlanRefusal(`${path} cannot declare ${name}: ${importer.path} imports a package under that name.`);
  }
  const isOwn = (file: SourceFile): boolean => {
    const kinds = declarationsIn(file)
      .flatMap((section) => mentions.within(file, section))
      .map((mention) => mention.kind);
    return (
      declarationsIn(file).every(({ text }) => /^func init\(\) \{\s*\}$/.test(text)) ||
      kinds.includes(kind) ||
      names.some((name) => name.includes(kind.name) && file.go.declared(name))
    );
  };
  if (goPackage && goPackage.directory !== model.file.directory && !goPackage.files.some(isOwn))
    throw new PlanRefusal(
      `${kind.name} needs the package ${goPackage.directory}, but that exists already and has another purpose.`,
    );
  const atPath = project.snapshot.file(path);
  if (atPath && !isOwn(atPath)) throw new PlanRefusal(`${path} exists already, and is not about ${kind.name}.`);
  const declared = names.flatMap((name) => goPackage?.declared(name) ?? []);
  const foreign = declared.find(({ file }) => !isOwn(file));
  if (foreign)
    throw new PlanRefusal(
      `${path} cannot declare ${foreign.declaration.name.name}: ${foreign.file.path} declares that name.`,
    );
  return atPath ?? declared[0]?.file;
}
