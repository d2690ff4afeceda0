// Rules report each place, so that paths, `--base`, ignore markers and `--fix` see them all. Repeats are folded only for show.
import { counted } from '../base/counted.js';
import { groupBy } from '../base/group-by.js';
import { ChangeSet } from '../edit/change-set.js';
import type { Diagnostic } from './diagnose.js';
import { fixOf, type Fix } from './rule.js';

type Repeats = readonly [Diagnostic, ...Diagnostic[]];

/** The findings by slip. Those of one slip are in one file, so that a file can be checked alone. */
export function bySlip(found: readonly Diagnostic[]): Repeats[] {
  return [...groupBy(found, slipOf).values()];
}

function slipOf(diagnostic: Diagnostic): string | Diagnostic {
  const { file, span, code, severity, id, slip, message, lacks } = diagnostic;
  // A hint is in no list, and shows only at its own place.
  if (lacks || severity === 'hint') return diagnostic;
  return JSON.stringify([file.path, code, severity, id, slip ?? [message, file.text.slice(span.start, span.end)]]);
}

/** One finding for each slip, at its first place. The others are related information, and its fix repairs them all. */
export function withRepeatsFolded(found: readonly Diagnostic[]): Diagnostic[] {
  return bySlip(found).map((repeats) => {
    const [first, ...others] = repeats;
    if (others.length === 0) return first;
    const places = others.map(({ file, span }) => ({ file, span, message: 'The same mistake.' }));
    return {
      ...first,
      message: `${first.message} This file has the same mistake in ${counted(others.length, 'more place')}.`,
      related: [...(first.related ?? []), ...places],
      fix: undefined,
      findFix: () => fixForAll(repeats),
    };
  });
}

/** Undefined unless each place has a fix. */
export function fixForAll(repeats: Repeats): Fix | undefined {
  const fixes = repeats.flatMap((each) => fixOf(each) ?? []);
  const [first] = fixes;
  if (!first || fixes.length < repeats.length) return undefined;
  const isAlike = fixes.every(({ title }) => title === first.title);
  return {
    title: `${isAlike ? first.title : 'Fix this'} in all ${repeats.length} places of this file`,
    edits: [...changesOf(fixes).byFile.values()].flat(),
    safe: fixes.every(({ safe }) => safe),
  };
}

/** Of two fixes that touch, the first is kept. */
export function changesOf(fixes: readonly Fix[]): ChangeSet {
  const changes = new ChangeSet();
  for (const { edits } of fixes) if (!changes.touches(edits)) changes.edit(edits);
  return changes;
}
