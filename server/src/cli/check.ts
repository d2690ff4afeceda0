import { dirname, relative, resolve } from 'node:path';
import { diffOf } from '../edit/diff.js';
import { PlanRefusal } from '../edit/refusal.js';
import { indexOf } from '../layouts/index.js';
import { projectOf } from '../model/project.js';
import { withoutBareIgnored, type RevisionsAdding } from '../rules/breaking/bare-ignores.js';
import { diagnose, unknownRuleProblem, type Diagnostic } from '../rules/diagnose.js';
import { fixAll } from '../rules/fix.js';
import { rules } from '../rules/index.js';
import { newSince } from '../rules/new-since.js';
import { offeredFixOf } from '../rules/offered-fix.js';
import type { Rule } from '../rules/rule.js';
import type { Installation } from '../workspace/installation.js';
import { counted } from '../syntax/counted.js';
import { isCheckable } from '../workspace/requested.js';
import { mergeBaseOf, revisionsAdding, snapshotAt } from '../workspace/revision.js';
import { entryTypeOf, realPathOf } from '../workspace/roots.js';
import type { Snapshot } from '../workspace/snapshot.js';
import { isWithin } from '../workspace/source-file.js';
import type { Workspace } from '../workspace/workspace.js';
import { writeChanges } from '../workspace/write.js';
import { furtherFixes, whatWasFixed } from './fix-summary.js';
import type { Format } from './formats/format.js';
import { asGitHubAnnotations } from './formats/github.js';
import { asJson } from './formats/json.js';
import { asSarif } from './formats/sarif.js';
import { asText } from './formats/text.js';
import { openWorkspace, rootOf, type RootOption } from './open.js';
import { notice, print } from './terminal.js';
import { whatIsUnchecked } from './unchecked.js';

export const CHECK_FORMATS = {
  text: asText,
  json: asJson,
  sarif: asSarif,
  github: asGitHubAnnotations,
} satisfies Record<string, Format>;

export interface CheckOptions extends RootOption {
  readonly format: keyof typeof CHECK_FORMATS;
  readonly fix?: boolean;
  readonly diff?: boolean;
  readonly rule?: readonly string[];
  readonly base?: string;
}

export async function check(
  installation: Installation,
  paths: readonly string[],
  options: CheckOptions,
): Promise<number> {
  if (options.diff && options.format !== 'text')
    throw new PlanRefusal(
      `--diff prints a diff, and cannot print ${options.format}. --format json alone lists each fix.`,
    );
  const chosen = options.rule && rulesNamed(options.rule);
  const targets = paths.map((path) => existingPath(path, options));
  const workspace = await openWorkspace(installation, rootFor(targets, options));
  const wanted = targets.map((target) => pathIn(workspace, target));
  const isWanted = (path: string): boolean => wanted.length === 0 || wanted.some((each) => isWithin(each, path));

  for (const path of wanted) workspace.name(path);
  for (const sentence of whatIsUnchecked(workspace, wanted)) notice(sentence);

  const { current, findingsIn } =
    options.base === undefined
      ? { current: workspace.snapshot, findingsIn: (each: Snapshot) => diagnose(each, chosen) }
      : comparedWith(workspace, mergeBaseOf(workspace.root, options.base), chosen);
  const { gofmt } = installation;
  const unsafe = chosen !== undefined;
  const fixed = options.fix || options.diff ? fixAll(current, gofmt, { isWanted, findingsIn, unsafe }) : undefined;
  const written = options.diff ? undefined : fixed;
  if (written) writeChanges(workspace, written.changes);
  if (fixed) notice(whatWasFixed(fixed, !options.diff, unsafe));

  const snapshot = written?.snapshot ?? current;
  const diagnostics = written?.left ?? findingsIn(snapshot).filter(({ file }) => isWanted(file.path));
  if (fixed && options.diff) {
    process.stdout.write(diffOf(fixed.changes, current.files));
  } else {
    const context = { installation, project: projectOf(snapshot), root: workspace.root, wantsAllFixes: unsafe };
    const output = CHECK_FORMATS[options.format](diagnostics, context);
    if (output) print(output);
  }

  notice(summaryOf(diagnostics, indexOf(snapshot).entries.length, workspace.root));
  const canBeWritten =
    fixed && ((each: Diagnostic) => offeredFixOf(each, fixed.snapshot, gofmt)?.changes.paths.every(isWanted) ?? false);
  if (!(fixed && unsafe)) for (const line of furtherFixes(fixed?.left ?? diagnostics, canBeWritten)) notice(line);
  return diagnostics.some(({ severity }) => severity === 'error' || severity === 'warning') ? 1 : 0;
}

function comparedWith(
  workspace: Workspace,
  commit: string,
  chosen: readonly Rule[] | undefined,
): { current: Snapshot; findingsIn: (snapshot: Snapshot) => Diagnostic[] } {
  const base = snapshotAt(workspace, commit);
  const known = diagnose(base, chosen);
  const history: RevisionsAdding = (path, text) => revisionsAdding(workspace, commit, path, text);
  return {
    current: workspace.snapshot.asking({ base }),
    findingsIn: (each) => newSince(known, withoutBareIgnored(diagnose(each, chosen), each, history)),
  };
}

function summaryOf(diagnostics: readonly Diagnostic[], kinds: number, root: string): string {
  const count = (...severities: string[]): number =>
    diagnostics.filter(({ severity }) => severities.includes(severity)).length;
  const found = `${counted(count('error'), 'error')}, ${counted(count('warning'), 'warning')}, ${counted(count('info', 'hint'), 'note')}`;
  return kinds > 0
    ? `Checked ${counted(kinds, 'Kind')}: ${found}.`
    : `No Kinds found in ${root}${diagnostics.length > 0 ? `: ${found}` : ''}.`;
}

function rulesNamed(codes: readonly string[]): Rule[] {
  const unknown = codes.map(unknownRuleProblem).find(Boolean);
  if (unknown) throw new PlanRefusal(unknown);
  return rules.filter(({ code }) => codes.includes(code));
}

/** Relative to the current directory or, like the paths that we print, to the root. */
function existingPath(path: string, options: RootOption): string {
  const found = [resolve(options.root ?? '', path), resolve(path), resolve(rootOf(options), path)].find(entryTypeOf);
  if (found === undefined) throw new PlanRefusal(`There is no file or directory ${path}.`);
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
  if (path === undefined) throw new PlanRefusal(`${target} is outside the root ${workspace.root}.`);
  if (entryTypeOf(target) === 'file' && !isCheckable(path))
    throw new PlanRefusal(`${path} cannot be checked, since its name does not end in .go, .yaml, .yml or .json.`);
  return path;
}
