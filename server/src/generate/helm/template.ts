// A template is static text between lines of logic. A change to that text is the same change in what Helm renders.
const LOGIC = /^(?:.*(?:\{\{|\}\}).*|---.*)$/m;

/** A run of whole lines, before and after the change. */
export interface Replacement {
  readonly before: string;
  readonly after: string;
  /** Whether it is under a condition, so that a manifest may lack it. */
  readonly isConditional: boolean;
}

/** Helm drops the blank lines around a document, and `{{-` those beside it. */
const trimmed = (run: string): string => `${run.replace(/^\s*\n/, '').trimEnd()}\n`;

export function countOf(lines: string, text: string): number {
  return `\n${text}`.split(`\n${lines}`).length - 1;
}

/** The static runs of a template that are long enough to tell what was rendered from it. */
export function landmarksOf(template: string): string[] {
  return template
    .split(LOGIC)
    .map(trimmed)
    .filter((run) => run.split('\n').length > 8);
}

/** Undefined if the change is to the logic, or could stand at several places in the output. */
export function replacementsOf(before: string, after: string): Replacement[] | undefined {
  const logicOf = (text: string): string[] => text.match(new RegExp(LOGIC, 'gm')) ?? [];
  const logic = logicOf(before);
  if (logic.join('\n') !== logicOf(after).join('\n')) return undefined;
  const runs = after.split(LOGIC);
  const replacements: Replacement[] = [];
  const blocks: string[] = [];
  let isInDirective = false;
  for (const [index, run] of before.split(LOGIC).entries()) {
    const changed = runs[index] ?? '';
    if (run !== changed) {
      const [old, now] = [trimmed(run), trimmed(changed)];
      const hasSameMargins = run.replace(old, '') === changed.replace(now, '');
      const isRepeated = blocks.some((block) => block !== 'if' && block !== 'with');
      if (!hasSameMargins || isRepeated || isInDirective || !old.trim() || countOf(old, before) !== 1) return undefined;
      replacements.push({ before: old, after: now, isConditional: blocks.length > 0 });
    }
    const line = logic[index] ?? '';
    for (const [, word = ''] of line.matchAll(/\{\{-?\s*(if|with|range|define|block|end)\b/g)) {
      if (word === 'end') blocks.pop();
      else blocks.push(word);
    }
    if (line.includes('{{') || line.includes('}}')) isInDirective = line.lastIndexOf('{{') > line.lastIndexOf('}}');
  }
  return replacements;
}
