import { IGNORE_MARKER, isIgnored } from '../ignore.js';
import type { Finding, Rule } from '../rule.js';
import { listed } from '../schema/wording.js';
import { changesSinceBase, type Edit, type WeighedChange } from './since-base.js';

const CODE = 'breaking-change';

export const breakingChange: Rule = {
  code: CODE,
  summary: 'An API has changed since the base revision in a way that breaks its users.',
  check: (index) =>
    index.project.snapshot.options.base ? changesSinceBase(index).edits.flatMap((edit) => findingOf(edit) ?? []) : [],
};

/** One edit of a shared type is one finding, however many Kinds use the type. */
export function findingOf(edit: Edit): Finding | undefined {
  const open = edit.filter(({ impact, owner, id }) => impact !== 'none' && !isIgnored({ ...owner, id }, CODE));
  const [first] = open;
  if (!first) return undefined;
  const { served, id, at, impact, effect, remedy } = first;
  const kind = served.entry.kind.name;
  const alike = open.filter((each) => each.impact === impact);
  const others = [...new Set(alike.map((each) => each.served.entry.kind.name))].slice(1);
  const also = others.length > 0 && !first.isVersionGone ? ` The same goes for ${listed(others)}.` : '';
  const accept = `If it is meant, put "// ${IGNORE_MARKER}${CODE}:${id} -- REASON" above this line, with your reason.`;
  const message = `${faultOf(first, alike)}, so ${effect}. ${remedy}${also} ${accept}`;
  return { ...at, id, kind, severity: impact === 'breaking' ? 'warning' : 'info', message };
}

function faultOf(change: WeighedChange, alike: readonly WeighedChange[]): string {
  const { served, path, what, aspect, category } = change;
  const { kind, apiVersion } = served;
  if (change.isVersionGone)
    return `${apiVersion} was removed, with ${listed([...new Set(alike.map((each) => each.served.kind))])}`;
  if (aspect === 'kind') return `${kind} was removed from ${listed(alike.map((each) => each.served.apiVersion))}`;
  if (category !== 'removed') return `${kind}${path} (${apiVersion}) ${what}`;
  const name = aspect.slice('field '.length);
  return `${kind}${path.slice(0, -name.length - 1)} (${apiVersion}) lost its field ${name}`;
}
