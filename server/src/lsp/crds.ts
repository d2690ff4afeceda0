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
import { ChangeSet } from '../edit/change-set.js';
import { differencesOf } from '../generate/crd/staleness.js';
import { crdTargetsOf, type CrdTarget } from '../generate/crd/targets.js';
import type { KindEntry } from '../layouts/index.js';
import { nameLocation } from '../model/package.js';
import type { Project } from '../model/project.js';
import { placesOf } from '../model/schema/index.js';
import { committedText, generatedText, pathOf, renderCrd, whatIsLeft, whyLeftAlone } from '../generate/crd/render.js';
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
  const crds = (placed.length > 0 ? placed : named).map((each) => {
    const rendered = renderCrd(project, each);
    return { path: pathOf(each), text: generatedText(rendered), incomplete: rendered.shortfall };
  });
  return { kind: name[0], crds };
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
      const isStale = target.committed ? differences.length > 0 : canCreate && !project.snapshot.file(pathOf(target));
      const places = [...differences, ...target.versions.map(({ type }) => nameLocation(type))];
      return target.path && isStale && places.some(isHere) && !whyLeftAlone(target) ? target.path : [];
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
    const edit = await this.editFor(folder, this.targetsAt(folder, paths));
    return typeof edit === 'string' ? [] : [{ ...action, edit }];
  }

  async resolve(action: CodeAction): Promise<CodeAction> {
    const { uri = '', paths } = (action.data ?? {}) as Partial<Update>;
    const folder = action.title === UPDATE_CRD && Array.isArray(paths) && this.session.folders.locate(uri)?.folder;
    if (!folder) return action;
    const targets = this.targetsAt(folder, paths);
    const edit = await this.editFor(folder, targets);
    if (typeof edit === 'string') throw new ResponseError(LSPErrorCodes.RequestFailed, edit);
    void this.connection.sendNotification(ShowMessageNotification.type, {
      type: MessageType.Info,
      message: whatIsLeft(projectIn(folder), targets),
    });
    return { ...action, edit };
  }

  private targetsAt(folder: Folder, paths: readonly unknown[]): CrdTarget[] {
    return crdTargetsOf(projectIn(folder)).filter((target) => paths.includes(target.path) && !whyLeftAlone(target));
  }

  /** Or why there can be none. */
  private async editFor(folder: Folder, targets: readonly CrdTarget[]): Promise<WorkspaceEdit | string> {
    const project = projectIn(folder);
    const plan = new ChangeSet();
    for (const target of targets) {
      const rendered = renderCrd(project, target);
      if (rendered.shortfall) return `${pathOf(target)} cannot be completed: ${rendered.shortfall}.`;
      const [file, newText] = [target.committed, await committedText(rendered)];
      if (file) plan.edit([{ file, span: { start: 0, end: file.text.length }, newText }]);
      else plan.create(pathOf(target), newText);
    }
    if (projectIn(folder) !== project) return 'The files changed while the CRD was being formatted. Try again.';
    return workspaceEditOf(plan, folder, this.session);
  }
}
