import {
  CodeActionKind,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  type CodeAction,
  type CodeActionParams,
  type Connection,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { differencesOf } from '../generate/crd/staleness.js';
import { crdTargetsOf, whyUndescribed, type CrdTarget } from '../generate/crd/targets.js';
import type { KindEntry } from '../layouts/index.js';
import { nameLocation } from '../go/package.js';
import type { Project } from '../go/project.js';
import { placesOf } from '../api/schema/index.js';
import { generatedText, pathOf, renderCrd, whatIsLeft } from '../generate/crd/render.js';
import { crds } from '../generate/crd/index.js';
import { changesOf, statesOf, whyLeft } from '../generate/engine.js';
import { PlanRefusal } from '../edit/refusal.js';
import { WriteError } from '../workspace/write.js';
import { staleCrd } from '../rules/generated/stale-crd.js';
import type { Location } from '../workspace/source-file.js';
import { rangeOf, sharesLineWith, type Folder } from './folder.js';
import { findKind, targetOf, type KindTarget } from './kind-target.js';
import { cursorAt, projectIn } from './requests.js';
import type { Session } from './session.js';
import { canCreateFiles, workspaceEditOf } from './workspace-edit.js';

export const PREVIEW_CRD = 'calico.previewCrd';

const UPDATE_CRD = 'Update CRD';

interface Preview {
  readonly kind: string;
  readonly crds: readonly { readonly path: string; readonly text: string; readonly incomplete?: string }[];
}

/** What an action that is resolved later has to remember. */
interface Update {
  readonly uri: string;
  readonly paths: readonly string[];
}

/** The CRDs of a Kind from the unsaved buffers, as controller-gen writes them. */
export function previewCrd(_connection: Connection, session: Session, args: readonly unknown[]): Preview | null {
  const target = targetOf(args);
  const { project, name, group } = kindAtType(session, target) ?? kindInIndex(findKind(session, target)) ?? {};
  if (!project || !name) return null;
  // Calico stores a Kind under a second group, which has `crd.` in front.
  const named = crdTargetsOf(project).filter(
    (each) => name.includes(each.kind) && [group, `crd.${group}`].includes(each.group),
  );
  const placed = named.filter(({ path }) => path !== undefined);
  const previews = (placed.length > 0 ? placed : named).map((each) => {
    const rendered = renderCrd(project, each);
    return { path: pathOf(each), text: generatedText(rendered), incomplete: rendered.shortfall };
  });
  return { kind: name[0], crds: previews };
}

interface Named {
  readonly project: Project;
  /** The Kind's name, and its twin's. */
  readonly name: readonly [string, ...string[]];
  readonly group: string;
}

function kindInIndex(found: { folder: Folder; entry: KindEntry } | undefined): Named | undefined {
  if (!found) return undefined;
  const { name, twin, group } = found.entry.kind;
  return { project: projectIn(found.folder), name: [name, twin?.name ?? name], group };
}

/** Any type that a Kind is made of stands for it. */
function kindAtType(session: Session, target: KindTarget): Named | undefined {
  const { textDocument, uri = textDocument?.uri, position } = target;
  const cursor = uri && position ? cursorAt(session.folders, { textDocument: { uri }, position }) : undefined;
  if (!cursor?.file.isGo || findKind(session, target)) return undefined;
  const project = projectIn(cursor.folder);
  const type = cursor.file.go.types.find(({ end }) => end >= cursor.offset);
  const kind = type && placesOf(project, cursor.file, type)[0]?.kind;
  return (
    kind &&
    kindInIndex(
      findKind(session, { uri: cursor.folder.uriOf(kind.file.path), position: rangeOf(nameLocation(kind)).start }),
    )
  );
}

/** "Update CRD", on a line that a committed CRD disagrees with, and on a Kind whose CRD is stale or missing. */
export class CrdUpdates {
  constructor(
    private readonly connection: Connection,
    private readonly session: Session,
  ) {}

  async actionsFor({ textDocument: { uri }, range, context }: CodeActionParams): Promise<CodeAction[]> {
    const { folder, file } = this.session.folders.locate(uri) ?? {};
    if (!folder || !file?.isGo) return [];
    const project = projectIn(folder);
    const isHere = (location: Location): boolean => location.file === file && sharesLineWith(range, location);
    const canCreate = canCreateFiles(this.session);
    const paths = crdTargetsOf(project).flatMap((target) => {
      const differences = differencesOf(project, target);
      const isStale = target.committed
        ? differences.length > 0
        : canCreate && !project.snapshot.file(pathOf(target)) && !whyUndescribed(target);
      const places = [...differences, ...target.versions.map(({ type }) => nameLocation(type))];
      return target.path && isStale && places.some(isHere) ? target.path : [];
    });
    if (paths.length === 0) return [];
    const action = {
      title: UPDATE_CRD,
      kind: CodeActionKind.QuickFix,
      diagnostics: context.diagnostics.filter(({ code }) => code === staleCrd.code),
    };
    // Formatting is slow, and editors ask for actions on every move of the cursor.
    if (this.session.capabilities.textDocument?.codeAction?.resolveSupport?.properties.includes('edit'))
      return [{ ...action, data: { uri, paths } }];
    const update = await this.editFor(folder, this.targetsAt(folder, paths));
    return typeof update === 'string' ? [] : [{ ...action, edit: update.edit }];
  }

  async resolve(action: CodeAction): Promise<CodeAction> {
    const { uri = '', paths } = (action.data ?? {}) as Partial<Update>;
    const folder = action.title === UPDATE_CRD && Array.isArray(paths) && this.session.folders.locate(uri)?.folder;
    if (!folder) return action;
    const targets = this.targetsAt(folder, paths);
    const update = await this.editFor(folder, targets);
    if (typeof update === 'string') throw new ResponseError(LSPErrorCodes.RequestFailed, update);
    const { edit, complaint } = update;
    void this.connection.sendNotification(ShowMessageNotification.type, {
      type: MessageType.Info,
      message: [complaint ?? [], whatIsLeft(projectIn(folder), targets)].flat().join(' '),
    });
    return { ...action, edit };
  }

  private targetsAt(folder: Folder, paths: readonly unknown[]): CrdTarget[] {
    return crdTargetsOf(projectIn(folder)).filter((target) => paths.includes(target.path));
  }

  /** Or why there can be none. */
  private async editFor(
    folder: Folder,
    targets: readonly CrdTarget[],
  ): Promise<{ edit: WorkspaceEdit; complaint?: string } | string> {
    const project = projectIn(folder);
    const { snapshot } = project;
    const outputs = crds.outputsOf(snapshot).filter(({ target }) => targets.includes(target));
    try {
      const states = await statesOf(snapshot, outputs);
      if (projectIn(folder) !== project) return 'The files changed while the CRD was being formatted. Try again.';
      const changes = changesOf(snapshot, states);
      const left = states.flatMap(({ results }) => results).find(({ cause }) => cause);
      const complaint = left && `${left.output.path} ${whyLeft(left)}`;
      if (changes.isEmpty) return complaint ?? 'The change to the types explains no difference in the CRD.';
      return { edit: workspaceEditOf(changes, folder, this.session), complaint };
    } catch (error) {
      if (error instanceof PlanRefusal || error instanceof WriteError) return error.message;
      throw error;
    }
  }
}
