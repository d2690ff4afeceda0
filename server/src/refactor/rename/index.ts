import { posix } from 'node:path';
import { ChangeSet } from '../../edit/change-set.js';
import { reformatted } from '../../edit/reformat.js';
import { PlanRefusal } from '../../edit/refusal.js';
import type { TextEdit } from '../../edit/text-edit.js';
import { yamlParseError } from '../../layers/parse-errors.js';
import { indexOf, type KindEntry } from '../../layers/index.js';
import { ExpressionTypes } from '../../go/expression-types.js';
import { yamlDocuments } from '../../api/resource-rules.js';
import type { Gofmt } from '../../syntax/go/gofmt.js';
import { assertIntact, assertNoConflict, MAX_CHECKED_LENGTH } from '../../workspace/intact.js';
import { flatMapInSteps, type Steps } from '../../base/steps.js';
import { type Move, pathAfter } from '../../workspace/moves.js';
import { placeAt } from '../../workspace/place.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { unlistedIn } from '../../workspace/unlisted.js';
import type { Workspace } from '../../workspace/workspace.js';
import { checkWritable } from '../../workspace/write.js';
import type { KindNames } from '../spelling.js';
import { checkedNames, refuseTakenConstant, refuseTakenNames } from './clashes.js';
import { Comments } from './comments.js';
import { Declarations } from './declarations.js';
import { Decisions } from './decisions.js';
import { followPackageMoves } from './imports.js';
import { leftoversOf, pathsLeft, unreadAmong, type Leftover } from './leftovers.js';
import { movesOf } from './moves.js';
import { addPluralMarkers } from './plural-markers.js';
import { archivesLeft, isLinkedTo, linksLeft, refuseLinkedCode, refuseSparseCheckout } from './reach.js';
import { renameInCode } from './references.js';
import type { Renaming } from './renaming.js';
import { Search } from './search.js';
import { Strings } from './strings.js';
import { OldKind } from './old-kind.js';

export interface RenameRequest {
  readonly workspace: Workspace;
  /** Any version of the Kind: all of them are renamed. */
  readonly entry: KindEntry;
  readonly newName: string;
  readonly plural?: string;
  readonly gofmt: Gofmt;
  /** False for an editor that cannot move files. */
  readonly canMove?: boolean;
  /** An editor's text for a file that the snapshot does not hold. */
  readonly overlay?: (file: SourceFile) => SourceFile;
}

export interface Rename {
  readonly oldKind: OldKind;
  readonly to: KindNames;
  readonly plan: ChangeSet;
  /** Every file that was considered, and not only those of the snapshot. */
  readonly files: readonly SourceFile[];
  readonly leftovers: readonly Leftover[];
  /** What renaming back would not restore. */
  readonly oneWay: readonly string[];
  /** The moves that the editor cannot make. */
  readonly unmoved: readonly Move[];
}

/** Plans the rename of a Kind in every layer, or throws a PlanRefusal or a WriteError that says why it cannot be done. */
export function* planRename(request: RenameRequest): Steps<Rename> {
  const { workspace, canMove = true, overlay = (file) => file } = request;
  const oldKind = oldKindOf(request);
  const to = checkedNames(
    request.newName,
    request.plural,
    oldKind.peers.filter(({ sharesGroup }) => sharesGroup),
  );
  if (to.name === oldKind.name) throw new PlanRefusal(`${oldKind.name} has that name already.`);

  const { project } = oldKind;
  const all = [...project.snapshot.files, ...(yield* workspace.otherFiles()).map(overlay)];
  const search = new Search(oldKind);
  const { links, absent } = yield* unlistedIn(workspace, all);
  yield* refuseSparseCheckout(oldKind, search.whole, absent);
  const archived = new Set(yield* flatMapInSteps(all, (file) => (oldKind.isArchived(file.path) ? file : [])));
  const files = all.filter((file) => !archived.has(file));
  const mentioning = new Set(yield* flatMapInSteps(files, (file) => (file.mayMatch(search.stem) ? file : [])));
  const unread = unreadAmong(oldKind.name, [...mentioning]);
  const decisions = new Decisions();
  const declarations = new Declarations(oldKind, to, decisions);
  yield* declarations.chooseAmong([...mentioning]);
  const wanted = movesOf(oldKind, declarations, files);
  const moves = canMove ? wanted.filter((move) => !links.some((link) => isLinkedTo(move, link))) : [];
  const types = new ExpressionTypes(project);
  const { spelling } = declarations;
  const renaming = { project, files, types, oldKind, search, spelling, declarations, moves, decisions };
  refuseLinkedCode(
    renaming,
    links,
    [...mentioning].filter((file) => file.isGo),
  );

  // A path that abbreviates the name is written in files that never mention the Kind.
  const shortened = moves.map(({ from }) => posix.basename(from)).filter((name) => name.search(search.stem) < 0);
  for (const name of new Set(shortened)) for (const file of files) yield file.includes(name) && mentioning.add(file);
  for (const { from, to: path, isOneWay } of moves)
    if (isOneWay) decisions.oneWay.add(`${from} becomes ${posix.basename(path)}`);
  yield* decideAll(renaming, [...mentioning]);

  const edits = decisions.edits();
  const plan = yield* formattedPlan(renaming, edits, request.gofmt);
  assertNoConflict(plan.byFile.keys());
  yield* refuseParseErrors(oldKind, plan);
  const beside = oldKind.versions.flatMap(({ kind }) => kind.type.package.files).filter((file) => !file.isGenerated);
  for (const file of beside) yield assertIntact([file]);
  refuseTakenPaths(all, plan.moves);
  yield;
  checkWritable(workspace, plan);

  const leftovers = [
    ...(yield* leftoversOf(renaming, [...mentioning], edits)),
    ...unread,
    ...linksLeft(links, all, wanted),
    ...(yield* archivesLeft(oldKind, search, [...archived])),
    ...(canMove ? pathsLeft(renaming) : []),
  ];
  return { oldKind, to, plan, files: all, leftovers, oneWay: [...decisions.oneWay], unmoved: canMove ? [] : wanted };
}

function oldKindOf({ workspace, entry }: RenameRequest): OldKind {
  const { entries, project } = indexOf(workspace.snapshot);
  const moduleOf = ({ kind }: KindEntry): unknown => project.modules.moduleOf(kind.type.file.directory);
  const namesakes = entries.filter((each) => each !== entry && each.kind.name === entry.kind.name);
  const versions = namesakes.filter(
    (each) => each.kind.group === entry.kind.group && entry.kind.group !== '' && moduleOf(each) === moduleOf(entry),
  );
  return new OldKind([entry, ...versions], entries);
}

function* decideAll(renaming: Renaming, files: readonly SourceFile[]): Steps {
  const { oldKind, spelling, decisions } = renaming;
  const sources = files.filter((file) => file.isGo);
  decisions.hasNamesake = oldKind.hasNamesake;
  for (const file of sources) yield followPackageMoves(renaming, file);
  yield* refuseTakenNames(renaming, sources);
  refuseTakenConstant(renaming);
  const comments = new Comments(renaming, yield* renameInCode(renaming, sources));
  for (const file of sources) yield comments.renameIn(file);
  addPluralMarkers(renaming);
  yield* new Strings(renaming, comments).renameIn(files.filter((file) => oldKind.isMeantIn(file)));

  const to = { ...spelling.to, pathAfter: (path: string) => pathAfter(renaming.moves, path) };
  for (const { kind, registry } of oldKind.versions) {
    for (const adjustment of registry.layers.flatMap((layer) => layer.renamed?.(kind, to, registry) ?? [])) {
      for (const { file, span, newText } of adjustment.edits)
        if (!oldKind.isArchived(file.path)) decisions.edit(file, span, newText);
      if (adjustment.note) decisions.oneWay.add(adjustment.note);
    }
  }
}

function* formattedPlan(
  { moves, decisions }: Renaming,
  edits: ReadonlyMap<SourceFile, TextEdit[]>,
  gofmt: Gofmt,
): Steps<ChangeSet> {
  const plan = new ChangeSet();
  for (const move of moves) plan.move(move);
  for (const [file, inFile] of [...edits].sort(([a], [b]) => (a.path < b.path ? -1 : 1))) {
    const result = file.isGo ? yield* reformatted(file, inFile, gofmt) : { edits: inFile, broken: [] };
    plan.edit(result.edits);
    for (const span of result.broken)
      decisions.oneWay.add(`gofmt breaks a line that grew too long, after ${placeAt({ file, span })}`);
  }
  return plan;
}

/** The index cannot vouch for what it found in a broken file. Other YAML may be a fixture that is broken on purpose. */
function* refuseParseErrors({ registry, sites }: OldKind, plan: ChangeSet): Steps {
  const yaml = [...new Set(sites.map(({ file }) => file))].filter(
    (file) => file.isYaml && file.text.length <= MAX_CHECKED_LENGTH,
  );
  const parsed = yield* flatMapInSteps(yaml, (file) =>
    yamlDocuments(file, () => true).flatMap(({ error }) => yamlParseError(file, error) ?? []),
  );
  const parseError = [...registry.parseErrorsOf(registry.kinds), ...parsed].find(
    ({ file, certain }) => certain && plan.byFile.has(file),
  );
  if (parseError)
    throw new PlanRefusal(`${placeAt(parseError)} must change, but cannot be parsed. ${parseError.message}.`);
}

/** Some file systems ignore case. */
function refuseTakenPaths(files: readonly SourceFile[], moves: readonly Move[]): void {
  const paths = files.map(({ path }) => `${path.toLowerCase()}/`);
  for (const [index, { from, to }] of moves.entries()) {
    const [source, target] = [`${from.toLowerCase()}/`, `${to.toLowerCase()}/`];
    const isTaken = source !== target && paths.some((path) => path.startsWith(target));
    if (isTaken || moves.findIndex((move) => move.to === to) < index)
      throw new PlanRefusal(`${from} cannot be moved to ${to}, which exists already.`);
  }
}
