import { closest } from 'fastest-levenshtein';
import { ChangeSet } from '../edit/change-set.js';
import { crdTargetsOf, whyUndescribed, type CrdTarget } from '../generate/crd/targets.js';
import { pluralOf } from '../model/crd/definition.js';
import { differencesFrom } from '../generate/crd/differences.js';
import { projectOf } from '../model/project.js';
import {
  committedText,
  generatedText,
  pathOf,
  renderCrd,
  shortfallOf,
  whatIsLeft,
  whyLeftAlone,
  type RenderedCrd,
} from '../generate/crd/render.js';
import { clauseOf, isCertain } from '../rules/generated/wording.js';
import { counted } from '../syntax/counted.js';
import { isList, isRecord, recordAt, type Json } from '../syntax/json.js';
import type { Installation } from '../workspace/installation.js';
import type { Workspace } from '../workspace/workspace.js';
import { writeChanges } from '../workspace/write.js';
import { openWorkspace, placeOf, rootOf, type RootOption } from './open.js';
import { notice, print, printable, Refusal } from './terminal.js';

export interface CrdOptions extends RootOption {
  readonly check?: boolean;
  readonly write?: boolean;
}

export async function crd(installation: Installation, name: string | undefined, options: CrdOptions): Promise<number> {
  const workspace = await openWorkspace(installation, rootOf(options));
  const project = projectOf(workspace.snapshot);
  const all = crdTargetsOf(project);
  const named = name === undefined ? all : targetsNamed(all, name);
  const placed = named.filter(({ path }) => path !== undefined);
  const targets = placed.length > 0 || options.check || options.write ? placed : named;
  if (targets.length === 0 && named.length > 0 && options.write)
    throw new Refusal('No committed CRD or Makefile says where CRDs go. Run `calico-lsp crd` to print them.');
  if (targets.length === 0) {
    notice(`No ${named.length > 0 ? 'committed CRDs' : 'Kinds with an API group'} found in ${workspace.root}.`);
    return 0;
  }
  const rendered = targets.map((target) => renderCrd(project, target));
  if (options.check) return check(rendered);
  if (options.write) return write(workspace, rendered);
  process.stdout.write(rendered.map(generatedText).join(''));
  for (const { target, shortfall } of rendered) if (shortfall) notice(`${pathOf(target)} is incomplete: ${shortfall}.`);
  return 0;
}

/** A Kind's name or plural gives its CRD in every group; `Kind.group` gives one. */
function targetsNamed(targets: readonly CrdTarget[], qualified: string): CrdTarget[] {
  const [name = '', group = ''] = qualified.toLowerCase().split(/\.(.*)/);
  const found = targets.filter(
    (target) =>
      [target.kind.toLowerCase(), pluralOf(target)].includes(name) &&
      ['', target.group, ...target.versions.map((version) => `${version.name}.${target.group}`)].includes(group),
  );
  if (found.length > 0) return found;
  const names = targets.map((target) => (group ? `${target.kind}.${target.group}` : target.kind));
  const nearest = names.length > 0 ? ` The nearest is ${closest(qualified, names)}.` : '';
  throw new Refusal(`There is no Kind ${qualified} with a CRD.${nearest}`);
}

function check(rendered: readonly RenderedCrd[]): number {
  const broken = rendered.find(({ crd, target }) => crd.faults.length > 0 && !whyUndescribed(target));
  if (broken) throw new Refusal(`${pathOf(broken.target)} cannot be derived: ${broken.shortfall}.`);
  const stale = rendered.filter((each) => {
    const lines = complaintsAbout(each);
    for (const line of lines) print(printable(line));
    return lines.length > 0;
  });
  const loose = rendered.filter(({ target }) => whyUndescribed(target));
  const [first] = loose;
  if (first)
    notice(
      `Only the fields of ${counted(loose.length, 'CRD')} were compared. ${pathOf(first.target)} is one: ${whyUndescribed(first.target)}.`,
    );
  const commands = [...new Set(stale.map(({ target }) => `\`${target.command}\``))].join(' and ');
  const remedy = stale.length > 0 ? ` Run \`calico-lsp crd --write\`, or ${commands}.` : '';
  notice(`Checked ${counted(rendered.length, 'CRD')}: ${stale.length} stale.${remedy}`);
  return stale.length > 0 ? 1 : 0;
}

function complaintsAbout({ target, crd, committed, json }: RenderedCrd): string[] {
  const path = pathOf(target);
  const isDescribed = !whyUndescribed(target);
  if (!target.committed) return isDescribed ? [`${path} is missing.`] : [];
  if (!isRecord(committed)) return isDescribed ? [`${path} cannot be parsed.`] : [];
  const lines = (crd.faults.length > 0 ? [] : differencesFrom(crd, committed))
    .filter((difference) => isCertain(target, difference))
    .map((difference) => `${placeOf(difference).path}:${placeOf(difference).line}: ${path} ${clauseOf(difference)}.`);
  if (lines.length > 0 || !isDescribed) return lines;
  const other =
    firstDifference(json['spec'], committed['spec'], 'spec') ??
    firstDifference(json['metadata'], pruned(committed['metadata'], json['metadata']), 'metadata');
  return other ? [`${path} differs at ${other}.`] : [];
}

/** Later steps may add labels and annotations. */
function pruned(value: Json | undefined, like: Json | undefined): Json | undefined {
  if (!isRecord(value) || !isRecord(like)) return value;
  return Object.fromEntries(Object.keys(like).map((key) => [key, pruned(value[key], like[key]) ?? null]));
}

/** Formatters may change the white space of a description. */
function firstDifference(ours: Json | undefined, theirs: Json | undefined, path: string): string | undefined {
  if (typeof ours === 'string' && typeof theirs === 'string' && path.endsWith('.description'))
    return ours.trim().replace(/\s+/g, ' ') === theirs.trim().replace(/\s+/g, ' ') ? undefined : path;
  const [left, right] = [ours, theirs].map((each) =>
    recordAt(isList(each) ? Object.fromEntries(each.entries()) : each),
  );
  if (!left || !right) return ours === theirs ? undefined : path;
  return Object.keys({ ...left, ...right }).reduce<string | undefined>(
    (found, key) => found ?? firstDifference(left[key], right[key], `${path}.${key}`),
    undefined,
  );
}

async function write(workspace: Workspace, rendered: readonly RenderedCrd[]): Promise<number> {
  const project = projectOf(workspace.snapshot);
  const writable = rendered.filter(({ target }) => !whyLeftAlone(target));
  const left = rendered.find((each) => !writable.includes(each))?.target;
  const reason = left && `${pathOf(left)} was left alone: ${whyLeftAlone(left)}.`;
  if (reason && writable.length === 0) throw new Refusal(`${reason} No file was changed.`);
  const short = writable.filter(({ shortfall }) => shortfall);
  if (short[0]) {
    const cause = shortfallOf(project, short);
    throw new Refusal(`${pathOf(short[0].target)} cannot be completed: ${cause}. No file was changed.`);
  }

  const changes = new ChangeSet();
  for (const each of writable) {
    const path = pathOf(each.target);
    // A file that cannot be parsed is in no index, but it is there.
    const file = each.target.committed ?? workspace.snapshot.file(path);
    const text = await committedText(each);
    if (!file) changes.create(path, text);
    else changes.setText(file, text);
  }
  writeChanges(workspace, changes);
  const paths = changes.paths;
  for (const path of paths.sort()) print(printable(path));
  const others = rendered.length - writable.length - 1;
  if (reason) notice(`${reason}${others > 0 ? ` So were ${others} more.` : ''}`);
  const done = `Updated ${paths.length} of ${counted(writable.length, 'CRD')}.`;
  const targets = writable.map(({ target }) => target);
  notice(paths.length > 0 ? `${done} ${whatIsLeft(project, targets)}` : done);
  return 0;
}
