import { dirname, relative, resolve } from 'node:path';
import { indexOf } from '../layouts/index.js';
import { projectOf, type Project } from '../model/project.js';
import { diagnose, unknownRuleProblem, type Diagnostic } from '../rules/diagnose.js';
import { fixAll, type Fixed } from '../rules/fix.js';
import { rules } from '../rules/index.js';
import { newSince } from '../rules/new-since.js';
import type { Rule } from '../rules/rule.js';
import type { Installation } from '../workspace/installation.js';
import { counted } from '../syntax/counted.js';
import { isCheckable } from '../workspace/requested.js';
import { snapshotAt } from '../workspace/revision.js';
import { entryTypeOf, realPathOf } from '../workspace/roots.js';
import { SETTINGS_FILE } from '../workspace/settings.js';
import type { Snapshot } from '../workspace/snapshot.js';
import { isWithin } from '../workspace/source-file.js';
import type { Workspace } from '../workspace/workspace.js';
import { writeChanges } from '../workspace/write.js';
import { asGitHubAnnotations } from './formats/github.js';
import { asJson } from './formats/json.js';
import { asSarif } from './formats/sarif.js';
import { asText } from './formats/text.js';
import { openWorkspace, rootOf, type RootOption } from './open.js';
import { notice, print, Refusal } from './terminal.js';

type Format = (diagnostics: readonly Diagnostic[], installation: Installation, project: Project) => string;

export const CHECK_FORMATS = {
  text: asText,
  json: asJson,
  sarif: asSarif,
  github: asGitHubAnnotations,
} satisfies Record<string, Format>;

export interface CheckOptions extends RootOption {
  readonly format: keyof typeof CHECK_FORMATS;
  readonly fix?: boolean;
  readonly rule?: readonly string[];
  readonly base?: string;
}

export async function check(
  installation: Installation,
  paths: readonly string[],
  options: CheckOptions,
): Promise<number> {
  const chosen = options.rule && rulesNamed(options.rule);
  const targets = paths.map((path) => existingPath(path, options));
  const workspace = await openWorkspace(installation, rootFor(targets, options));
  const wanted = targets.map((target) => pathIn(workspace, target));
  const isWanted = (path: string): boolean => wanted.length === 0 || wanted.some((each) => isWithin(each, path));

  askFor(workspace, wanted);

  const base = options.base === undefined ? undefined : snapshotAt(workspace, options.base);
  const known = base ? diagnose(base, chosen) : [];
  const current = base ? workspace.snapshot.asking({ base }) : workspace.snapshot;
  const findingsIn = (each: Snapshot): Diagnostic[] => newSince(known, diagnose(each, chosen));
  const fixed = options.fix
    ? fixOnDisk(workspace, current, installation.gofmt, { isWanted, findingsIn, unsafe: chosen !== undefined })
    : undefined;
  const snapshot = fixed?.snapshot ?? current;
  const diagnostics = fixed?.left ?? findingsIn(snapshot).filter(({ file }) => isWanted(file.path));
  const output = CHECK_FORMATS[options.format](diagnostics, installation, projectOf(snapshot));
  if (output) print(output);

  const kinds = indexOf(snapshot).entries.length;
  const count = (...severities: string[]): number =>
    diagnostics.filter(({ severity }) => severities.includes(severity)).length;
  const found = `${counted(count('error'), 'error')}, ${counted(count('warning'), 'warning')}, ${counted(count('info', 'hint'), 'note')}`;
  notice(
    kinds > 0
      ? `Checked ${counted(kinds, 'Kind')}: ${found}.`
      : `No Kinds found in ${workspace.root}${diagnostics.length > 0 ? `: ${found}` : ''}.`,
  );
  return count('error', 'warning') > 0 ? 1 : 0;
}

function rulesNamed(codes: readonly string[]): Rule[] {
  const unknown = codes.map(unknownRuleProblem).find(Boolean);
  if (unknown) throw new Refusal(unknown);
  return rules.filter(({ code }) => codes.includes(code));
}

function fixOnDisk(workspace: Workspace, ...task: Parameters<typeof fixAll>): Fixed {
  const fixed = fixAll(...task);
  writeChanges(workspace, fixed.changes);
  const files = fixed.changes.paths.length;
  notice(files > 0 ? `Fixed ${counted(fixed.count, 'finding')} in ${counted(files, 'file')}.` : 'Nothing to fix.');
  return fixed;
}

/** Relative to the current directory or, like the paths that we print, to the root. */
function existingPath(path: string, options: RootOption): string {
  const found = [resolve(options.root ?? '', path), resolve(path), resolve(rootOf(options), path)].find(entryTypeOf);
  if (found === undefined) throw new Refusal(`There is no file or directory ${path}.`);
  return realPathOf(found);
}

/** A path outside the current repository is checked in its own. */
function rootFor([first]: readonly string[], options: RootOption): string {
  if (first === undefined || options.root !== undefined) return rootOf(options);
  const own = rootOf(options, entryTypeOf(first) === 'directory' ? first : dirname(first));
  const current = rootOf(options);
  // Outside any repository, the current directory stands in for one if it holds the path.
  return !relative(current, own).startsWith('..') &&
    entryTypeOf(resolve(own, '.git')) === undefined &&
    entryTypeOf(resolve(own, 'go.mod')) === undefined
    ? current
    : own;
}

function pathIn(workspace: Workspace, target: string): string {
  const path = workspace.pathOf(target);
  if (path === undefined) throw new Refusal(`${target} is outside the root ${workspace.root}.`);
  if (entryTypeOf(target) === 'file' && !isCheckable(path))
    throw new Refusal(`${path} cannot be checked, since its name does not end in .go, .yaml, .yml or .json.`);
  return path;
}

function askFor(workspace: Workspace, paths: readonly string[]): void {
  for (const path of paths) workspace.name(path);
  const { snapshot } = workspace;
  for (const path of paths) {
    const files = snapshot.filesIn(path);
    if (files.length === 0) notice(`Nothing to check in ${path || '.'}: it has no Go, YAML or JSON.`);
    else if (files.every((file) => snapshot.settings.excludes(file.path)))
      notice(`${path || '.'} is not checked, since ${SETTINGS_FILE} excludes it.`);
  }
}
