import { flatMapInSteps, type Steps } from '../../base/steps.js';
import { ChangeSet } from '../../edit/change-set.js';
import { reformatted } from '../../edit/reformat.js';
import { PlanRefusal } from '../../edit/refusal.js';
import type { TextEdit } from '../../edit/text-edit.js';
import { ExpressionTypes } from '../../go/expression-types.js';
import { labelOf, layersOfField, type FieldLayerSites, type KindField } from '../../layers/fields/index.js';
import type { Gofmt } from '../../syntax/go/gofmt.js';
import { isArchive } from '../../workspace/archives.js';
import { assertIntact, assertNoConflict } from '../../workspace/intact.js';
import { placeAt } from '../../workspace/place.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { unlistedIn } from '../../workspace/unlisted.js';
import type { Workspace } from '../../workspace/workspace.js';
import { checkWritable } from '../../workspace/write.js';
import { unreadAmong, type Leftover } from '../rename/leftovers.js';
import { linksLeft, refuseSparseCheckout } from '../rename/reach.js';
import { refuseConversions, refuseTakenGoName, refuseTakenJsonName } from './clashes.js';
import { regenerated, type Generated } from './generated.js';
import { Mentions } from './leftovers.js';
import { checkedNames, respelled, type FieldNames } from './names.js';
import { releaseOf, type Release } from './released.js';
import { usesOf, type RenamedMember } from './uses.js';

export interface FieldRenameRequest {
  readonly workspace: Workspace;
  readonly field: KindField;
  readonly newName: string;
  /** By default it follows the Go name, if it did so far. */
  readonly jsonName?: string;
  readonly gofmt: Gofmt;
  /** An editor's text for a file that the snapshot does not hold. */
  readonly overlay?: (file: SourceFile) => SourceFile;
}

export interface FieldRename extends Generated {
  readonly field: KindField;
  readonly to: FieldNames;
  /** Every file that was considered, and not only those of the snapshot. */
  readonly files: readonly SourceFile[];
  /** With only the sites that change. */
  readonly layers: readonly FieldLayerSites[];
  readonly uses: readonly TextEdit[];
  readonly leftovers: readonly Leftover[];
  readonly release: Release | undefined;
}

/** Plans the rename of a field in every layer, or throws a PlanRefusal or a WriteError that says why it cannot be done. */
export function* planFieldRename(request: FieldRenameRequest): Steps<FieldRename> {
  const { workspace, field, gofmt, overlay = (file) => file } = request;
  const { project } = field.index;
  const to = checkedNames(field, request.newName, request.jsonName);
  assertIntact(new Set(field.all.map(({ file }) => file)));
  refuseTakenJsonName(field, to);

  const all = [...project.snapshot.files, ...(yield* workspace.otherFiles()).map(overlay)];
  const mentions = new Mentions(field, to);
  const { links, absent } = yield* unlistedIn(workspace, all);
  yield* refuseSparseCheckout({ name: field.name, directory: field.file.directory }, mentions.any, absent);
  const files = all.filter(({ path }) => !isArchive(path, field.file.directory));
  const mentioning = yield* flatMapInSteps(files, (file) => (file.mayMatch(mentions.any) ? file : []));
  const unread = unreadAmong(field.name, mentioning);

  const found = yield* layersOfField(field, mentioning);
  const { layers, edits, members } = respelledSites(field, to, found);
  const types = new ExpressionTypes(project);
  for (const member of members.filter(({ isMethod }) => !isMethod))
    yield* refuseTakenGoName(types, member, project.snapshot.files);
  const uses = yield* usesOf(project, types, members, mentioning);
  yield* refuseConversions(types, members, uses.others, project.snapshot.files);

  const byFile = new ChangeSet().edit([...edits, ...uses.edits]).byFile;
  const generated = yield* regenerated(project.snapshot, byFile, function* (file, inFile) {
    return file.isGo ? (yield* reformatted(file, inFile, gofmt)).edits : inFile;
  });
  assertNoConflict(generated.plan.byFile.keys());
  checkWritable(workspace, generated.plan);

  const handWritten = mentioning.filter((file) => !file.isGenerated && !generated.ownsWhole(file));
  const leftovers = [
    ...uses.unresolved
      .filter(({ file }) => !generated.ownsWhole(file))
      .map((at): Leftover => ({ ...at, reason: 'unresolved' })),
    ...(yield* mentions.in(handWritten, (file) => byFile.get(file)?.map(({ span }) => span) ?? [])),
    ...unread,
    ...linksLeft(links, all, []),
  ];
  const release = to.jsonName === field.jsonName ? undefined : yield* releaseOf(workspace, field);
  return { ...generated, field, to, files: all, layers, uses: uses.edits, leftovers, release };
}

function respelledSites(
  field: KindField,
  to: FieldNames,
  found: readonly FieldLayerSites[],
): { layers: FieldLayerSites[]; edits: TextEdit[]; members: RenamedMember[] } {
  const [edits, members] = [[] as TextEdit[], [] as RenamedMember[]];
  const layers = found.map(({ layer, sites }) => ({
    layer,
    sites: sites.filter((site) => {
      const { file, spellings = [], declares: name } = site;
      const own = spellings.flatMap((spelling) => {
        const newText = respelled(spelling, field, to);
        return newText === undefined ? [] : { file: spelling.file, span: spelling.span, newText };
      });
      if (site.isShared && own.length > 0)
        throw new PlanRefusal(
          `${placeAt(site)} names both ${labelOf(field)} and a field of another type, so neither can be renamed alone.`,
        );
      edits.push(...own);
      const inName = name && own.find(({ span }) => span.end === name.end);
      if (inName) {
        const prefix = file.text.slice(name.start, inName.span.start);
        members.push({ file, name, newName: prefix + inName.newText, isMethod: prefix !== '' });
      }
      return own.length > 0;
    }),
  }));
  return { layers: layers.filter(({ sites }) => sites.length > 0), edits, members };
}
