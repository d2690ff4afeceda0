import { dirname, relative, resolve } from 'node:path';
import { diffOf } from '../edit/diff.js';
import { PlanRefusal } from '../edit/refusal.js';
import { check, withRepeatsFolded, type Diagnostic } from '../service/index.js';
import type { Installation } from '../workspace/installation.js';
import { appendToJobSummary } from '../workspace/job-summary.js';
import { counted } from '../base/counted.js';
import { isCheckable } from '../workspace/requested.js';
import { entryTypeOf, realPathOf } from '../workspace/roots.js';
import type { Workspace } from '../workspace/workspace.js';
import { writeChanges } from '../workspace/write.js';
import { furtherFixes, whatWasFixed } from './fix-summary.js';
import type { Format } from './formats/format.js';
import { asGitHubAnnotations } from './formats/github.js';
import { asJobSummary } from './formats/job-summary.js';
import { asJson } from './formats/json.js';
import { asSarif } from './formats/sarif.js';
import { asText } from './formats/text.js';
import { openWorkspace, rootOf, type RootOption } from './open.js';
import { withProgress } from './progress.js';
import { notice, print } from './terminal.js';
import { refuseUnchecked } from './unchecked.js';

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
  readonly hints?: boolean;
}

export async function runCheck(
  installation: Installation,
  paths: readonly string[],
  options: CheckOptions,
): Promise<number> {
  if (options.diff && options.format !== 'text')
    throw new PlanRefusal(
      `--diff prints a diff, and cannot print ${options.format}. --format json alone lists each fix.`,
    );
  const targets = paths.map((path) => existingPath(path, options));
  const workspace = await openWorkspace(installation, rootFor(targets, options));
  const wanted = targets.map((target) => pathIn(workspace, target));
  for (const path of wanted) workspace.name(path);
  refuseUnchecked(workspace, wanted);
  for (const path of wanted.filter((each) => workspace.snapshot.filesIn(each).length === 0))
    notice(`Nothing to check in ${path || '.'}: it has no Go, YAML or JSON.`);

  const { rule: codes, base } = options;
  const fix = options.diff ? 'preview' : options.fix ? 'apply' : undefined;
  const checked = await withProgress('Checking generated files', (progressed) =>
    check(workspace, { paths: wanted, codes, base, fix, progressed }, installation.gofmt),
  );
  const { snapshot, fixed } = checked;
  const diagnostics = withRepeatsFolded(checked.diagnostics);
  const wantsAllFixes = codes !== undefined;
  // A program can filter JSON for itself.
  const showsHints = options.hints === true || codes !== undefined || options.format === 'json';
  const shown = diagnostics.filter(({ severity }) => showsHints || severity !== 'hint');
  if (fixed && fix === 'apply') writeChanges(workspace, fixed.changes);
  if (fixed) notice(whatWasFixed(fixed, fix === 'apply', wantsAllFixes));

  if (fixed && fix === 'preview') {
    process.stdout.write(diffOf(fixed.changes, snapshot.files));
  } else {
    const output = CHECK_FORMATS[options.format](shown, {
      installation,
      snapshot,
      root: workspace.root,
      wantsAllFixes,
    });
    if (output) print(output);
  }

  const summary = summaryOf(shown, checked.kindCount, workspace.root);
  if (checked.releaseNote) notice(checked.releaseNote);
  notice(summary);
  if (options.format === 'github') appendToJobSummary(asJobSummary(shown, workspace.root, summary));
  const hidden = diagnostics.length - shown.length;
  if (hidden > 0)
    notice(`Not shown: ${counted(hidden, 'hint')}, which you need not act on. To see hints, add --hints.`);
  for (const line of furtherFixes(checked)) notice(line);
  return diagnostics.some(({ severity }) => severity === 'error' || severity === 'warning') ? 1 : 0;
}

function summaryOf(diagnostics: readonly Diagnostic[], kinds: number, root: string): string {
  const count = (...severities: string[]): number =>
    diagnostics.filter(({ severity }) => severities.includes(severity)).length;
  const found = `${counted(count('error'), 'error')}, ${counted(count('warning'), 'warning')}, ${counted(count('info', 'hint'), 'note')}`;
  return kinds > 0
    ? `Checked ${counted(kinds, 'Kind')}: ${found}.`
    : `No Kinds found in ${root}${diagnostics.length > 0 ? `: ${found}` : ''}.`;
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
