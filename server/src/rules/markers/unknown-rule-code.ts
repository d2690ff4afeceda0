import { closest } from 'fastest-levenshtein';
import type { Rule } from '../rule.js';
import { markerRule, rewriting } from './marker-rule.js';
import { slipOf } from './nearest.js';

/** The codes come from a function, because this rule is in the list that has them. */
export function unknownRuleCode(codesOf: () => readonly string[]): Rule {
  return markerRule('unknown-rule-code', 'An ignore marker names a rule that does not exist.', (marker, markers) => {
    if (marker.definition?.grammar !== 'calico-lsp' || marker.value?.type !== 'list') return undefined;
    const codes = codesOf();
    return marker.value.items.flatMap((item) => {
      // A reason may follow the codes.
      const code = item.type === 'string' ? /^[\w-]+(?=$|[;:]|\s+(?:\/\/|#|--))/.exec(item.value)?.[0] : undefined;
      if (!code || codes.includes(code) || /\s(\/\/|#|--)/.test(marker.text.slice(0, item.start - marker.start)))
        return [];
      const span = { start: item.start, end: item.start + code.length };
      const text = slipOf(code, codes);
      const fix = text ? rewriting(marker, markers, `Change to ${text}`, { ...span, text }) : undefined;
      return {
        span,
        severity: 'warning',
        message: `There is no rule "${code}", so this silences nothing. The nearest is ${closest(code, codes)}.`,
        fix: fix && { ...fix, safe: true },
      };
    });
  });
}
