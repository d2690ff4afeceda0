import { posix } from 'node:path';
import { withArticle } from '../../base/article.js';
import { withLineEndingsOf } from '../../base/line-endings.js';
import { lineAround } from '../../base/span.js';
import type { DeclaredType, GoPackage } from '../../go/package.js';
import { GroupRegistry } from '../../layers/common/group-registry.js';
import type { Kind, Layer, Remark, Site } from '../../layers/layer.js';
import type { Registry } from '../../layers/registry.js';
import {
  documented,
  entryOf,
  giveUp,
  type EntryOptions,
  type Model,
  type Patch,
  type Piece,
  type Shape,
  type Writer,
} from '../../layers/writer.js';
import type { Section } from '../../syntax/go/file.js';
import { directoryOf, type Location, type SourceFile } from '../../workspace/source-file.js';
import { withTypeMarker } from '../comment-edits.js';
import { textAt } from '../rename/regions.js';
import { Copier, type Target } from './copier.js';
import { declarationsIn, fileLike, fileNameLike, namesDeclaredBy, withWhatTheyNeed } from './files.js';
import { writeInternalType } from './internal-type.js';
import { frameOf, listsAmong, place } from './lists.js';
import { byPlainness, circlesAround } from './siblings.js';
import { skeletonOf } from './skeleton.js';
import { SourceEditor } from './source-editor.js';
import { ownFileLike, suits } from './suitability.js';
import { firstList, listMarkers, plainestType, storedTypeMarkers, structLike, type SiblingType } from './types.js';

/** Carries out what one layer's description says to write for a Kind. */
export class LayerWriter implements Writer<Registry> {
  readonly editor: SourceEditor;
  readonly left: Remark[] = [];
  readonly own: readonly Site[];
  readonly all: readonly Site[];
  readonly others: readonly Site[];
  private readonly target: Target;

  constructor(
    readonly registry: Registry,
    readonly kind: Kind,
    readonly shape: Shape,
    private readonly layer: Layer,
  ) {
    this.editor = new SourceEditor(registry.project);
    this.own = registry.sites(layer, kind);
    this.all = registry.sites(layer);
    const [siblings = []] = circlesAround(registry, kind.type.package.directory, kind);
    this.others = registry.sites(layer).filter((site) => siblings.includes(site.kind) && !site.file.isGenerated);
    this.target = { registry, shape, directory: kind.type.package.directory, codeNames: registry.codeNamesOf(kind) };
  }

  plainest<P extends Piece>(pieces: readonly P[]): Model<P> {
    const models = byPlainness(pieces).map((piece) => ({ ...piece, others: pieces }));
    const like = this.shape.scope === 'Cluster' ? 'cluster-scoped' : 'namespaced';
    return (
      models.find((model) => this.suits(model)) ??
      giveUp(`no ${like} Kind has an entry here that is simple enough to copy`)
    );
  }

  copy(model: Model, into: SourceFile): string {
    if (this.kind.twin && into.isGo) giveUp('the Kind is stored as another type');
    return new Copier(model.kind, this.target).copy(model, this.editor.importerInto(into));
  }

  replace(at: Location, text: string): void {
    this.editor.replace(at, text);
  }

  leave({ file, span }: Location, message: string): void {
    this.left.push({ file, span, message });
  }

  addBelow(at: Location, lines: string): void {
    this.editor.addBelow(at, lines);
  }

  addAtHead(at: Location, lines: string): void {
    this.editor.atHeads.push(this.editor.addBelow(at, lines));
  }

  addEntry(pieces: readonly Piece[] = this.others.map(entryOf), options: EntryOptions = {}): void {
    const lists = listsAmong(pieces.some(frameOf) ? pieces.filter(frameOf) : pieces).sort(
      (a, b) => b.length - a.length,
    );
    const model = this.plainest(lists[0]?.filter((piece) => options.isModel?.(piece) ?? true) ?? []);
    const copy = this.copy(model, model.file);
    const among =
      options.among ??
      this.registry
        .sites(this.layer)
        .filter((site) => !this.others.includes(site))
        .map(entryOf);
    const [first] = lists[0] ?? [];
    const list = listsAmong([...(lists[0] ?? []), ...among.filter(frameOf)]).find((each) =>
      each.includes(first as Piece),
    );
    place(this.editor, list ?? [], this.shape.name, options.entries?.(copy) ?? [copy], options.first);
  }

  addFile(sites = this.others, patches?: (model: Site) => readonly Patch[]): void {
    if (this.kind.twin) giveUp('the Kind is stored as another type');
    const pieces = sites.map((site) => {
      const { kind, file } = site;
      const [first = site.span] = declarationsIn(file);
      const span = { start: documented(file, first).start, end: file.text.length };
      return { kind, file, span, site, patches: () => patches?.(site) ?? [] };
    });
    const pathFor = ({ file, kind }: Piece): string => {
      const directory = new Copier(kind, this.target).directory(file.directory);
      const name =
        directory === file.directory
          ? fileNameLike(
              sites.map((site) => site.file),
              this.shape.name,
            )
          : posix.basename(file.path);
      return posix.join(directory, name);
    };
    const [sample = giveUp('no other Kind has an entry here to copy')] = byPlainness(pieces);
    const path = pathFor(sample);
    const existing = ownFileLike(this.kind, this.target, sample, path);
    if (existing) {
      const declarationOf = ({ file, site }: typeof sample): Section | undefined => file.go.sectionAt(site.span.start);
      // The declaration may call on the rest of its file.
      const suitable = pieces.filter((piece) => this.suits({ ...piece, others: [] }));
      const model = this.plainest(
        (suitable.length > 0 ? suitable : pieces).map((piece) => ({
          ...piece,
          span: declarationOf(piece) ?? piece.span,
        })),
      );
      return this.addDeclarations(
        { ...model, others: pieces },
        (section) => section === declarationOf(model),
        existing,
      );
    }
    const model = this.plainest(pieces);
    const copier = new Copier(model.kind, this.target);
    this.editor.changes.create(
      path,
      fileLike(model.file, path, (importer) => copier.copy(model, importer)),
    );
  }

  addDeclarations(model: Model, isWanted: (section: Section) => boolean, into: SourceFile): void {
    const copier = new Copier(model.kind, this.target);
    const goPackage = this.registry.project.packageOf(into);
    const lacking = declarationsIn(model.file).filter((section) =>
      section.receiver
        ? !goPackage.method(copier.identifier(section.receiver), section.name)
        : !namesDeclaredBy(section).some((name) => goPackage.declared(copier.identifier(name))),
    );
    for (const section of withWhatTheyNeed(lacking.filter(isWanted), lacking)) {
      const part = { ...model, span: documented(model.file, section) };
      if (!this.suits(part)) giveUp(`${section.name} is specific to ${model.kind.name}, so it cannot be copied`);
      this.editor.append(into, this.copy(part, into));
    }
  }

  addList(): void {
    const sets = circlesAround(this.registry, this.kind.type.package.directory, this.kind)
      .map((kinds) => kinds.flatMap((kind) => (kind.type.list ? [{ ...kind.type.list, kind }] : [])))
      .filter((lists) => lists.length > 0);
    const { file, declaration, name } = this.kind.type;
    const [lists = [{ ...this.kind.type, kind: this.kind }]] = sets;
    const model = sets.length > 0 ? plainestType(...sets) : undefined;
    const struct = {
      name: `${name}List`,
      markers: listMarkers(lists, this.shape, this.kind.type).filter(
        (marker) => model ?? /deepcopy|object:|lifecycle/.test(marker),
      ),
      doc: `${name}List is a list of ${name} resources.`,
    };
    const text = model
      ? structLike(model, this.target, this.editor.importerInto(file), struct)
      : firstList(this.kind.type, struct);
    const previous = file.go.sections.findLast(({ end }) => end <= declaration.start);
    const comesFirst =
      model && model.file === model.kind.type.file && model.declaration.start < model.kind.type.declaration.start;
    const below = previous && lineAround(file.text, previous.end).end;
    if (comesFirst && below) this.editor.insert(file, below + file.text.slice(below).search(/\S/), `${text}\n\n`);
    else this.addBelow({ file, span: file.go.sectionAt(declaration.start) ?? declaration }, `\n${text}`);
  }

  addType(types: readonly SiblingType[]): void {
    const { twin, name, type } = this.kind;
    if (twin || !type.spec || textAt({ file: type.file, span: type.spec.type }) !== `${name}Spec`)
      giveUp(`the Kind is not stored with ${withArticle(name)}Spec`);
    const model = plainestType(types);
    const path = posix.join(
      model.file.directory,
      fileNameLike(
        types.map(({ file }) => file),
        name,
      ),
    );
    const struct = { name, markers: storedTypeMarkers(types, this.shape) };
    const existing = this.registry.project.snapshot.file(path);
    if (existing)
      this.editor.append(existing, structLike(model, this.target, this.editor.importerInto(existing), struct));
    else
      this.editor.changes.create(
        path,
        fileLike(model.file, path, (importer) => structLike(model, this.target, importer, struct)),
      );
  }

  addMarker(type: DeclaredType, marker: string): void {
    const { file, declaration } = type;
    const last = file.go.comments.findLast(
      ({ start, end }) => end <= declaration.start && file.text.startsWith('// +kubebuilder:resource', start),
    );
    const isOwn = last && !file.go.sections.some(({ end }) => last.end < end && end <= declaration.start);
    if (isOwn) this.addBelow({ file, span: lineAround(file.text, last.start) }, `// +${marker}`);
    else
      this.editor.changes.edit([
        withTypeMarker(type, `+${marker}`) ?? giveUp('the comments above the type have no safe place for it'),
      ]);
  }

  addInternalType(goPackage: GoPackage): void {
    writeInternalType(this.registry.project, this.kind.type, goPackage, this.editor);
  }

  addScheme(): void {
    const { registry, kind } = this;
    const { directory } = kind.type.package;
    const [[sibling] = []] = circlesAround(registry, directory, kind, ({ type }) => type.package !== kind.type.package);
    const isVersion = sibling && directoryOf(sibling.type.package.directory) === directoryOf(directory);
    const group = kind.group || (isVersion ? sibling.group : giveUp('nothing says what its group is'));
    if (!(registry instanceof GroupRegistry)) return;
    for (const [path, text] of skeletonOf(registry, { group, version: kind.version, directory }))
      this.editor.changes.create(path, text);
  }

  addPackage(model: Kind, files: readonly SourceFile[], patches: (file: SourceFile) => readonly Patch[]): void {
    const copier = new Copier(model, this.target);
    for (const file of files) {
      const path = posix.join(copier.directory(file.directory), posix.basename(file.path));
      const start = documented(file, declarationsIn(file)[0] ?? { start: file.text.length, end: 0 }).start;
      const piece = { kind: model, file, span: { start, end: file.text.length }, patches: () => patches(file) };
      const others = this.others.flatMap(({ kind, file: { directory } }) => {
        const twin = this.registry.project.snapshot.file(posix.join(directory, posix.basename(path)));
        return twin ? [{ kind, file: twin, span: { start: 0, end: twin.text.length } }] : [];
      });
      ownFileLike(this.kind, this.target, piece, path);
      this.createAt(
        path,
        fileLike(file, path, (importer) => copier.copy({ ...piece, others }, importer)),
      );
    }
  }

  append(file: SourceFile, declarations: string): void {
    this.editor.append(file, declarations);
  }

  create(path: string, model: SourceFile, text: string, header?: string): void {
    this.createAt(
      path,
      path.endsWith('.go') ? fileLike(model, path, () => text, header) : withLineEndingsOf(model, text),
    );
  }

  qualifierIn(file: SourceFile, path: string, name = posix.basename(path)): string {
    const alias = name === posix.basename(path) ? undefined : name;
    return this.editor.importerInto(file)({ path, alias, start: 0, end: 0 }, name);
  }

  private createAt(path: string, text: string): void {
    if (this.registry.project.snapshot.file(path)) giveUp(`${path} exists already`);
    this.editor.changes.create(path, text);
  }

  private suits(model: Model): boolean {
    return suits(model, this.target, this.layer);
  }
}
