import { named } from '../../api/markers.js';
import { markerRule, rewriting, siblingsOf } from './marker-rule.js';

export const legacyMarker = markerRule(
  'legacy-marker',
  'A marker of an early generator, which nothing reads now.',
  (marker, markers) => {
    const { definition, nameSpan, errors } = marker;
    if (definition?.grammar !== 'legacy' || marker.ignored || !marker.attachment.controllerGen) return undefined;
    const { name, replacedBy, rewrittenAs } = definition;
    const [error] = errors;
    if (error) {
      const fix =
        error.replacement && rewriting(marker, markers, `Change to ${error.replacement.text}`, error.replacement);
      return { severity: 'error', message: error.message, fix };
    }
    if (!replacedBy) return { severity: 'info', message: `No current generator reads +${name}. Remove it.` };
    if (
      !rewrittenAs &&
      marker.text === `+${name}` &&
      !siblingsOf(marker, markers).some((each) => each.name === 'genclient')
    )
      return undefined;

    const isReplaced = named(siblingsOf(marker, markers), replacedBy).length > 0;
    const replacement = rewrittenAs && { ...nameSpan, text: rewrittenAs };
    return {
      severity: isReplaced ? 'info' : 'warning',
      message: `No current generator reads +${name}, so it has no effect. Use +${rewrittenAs ?? replacedBy} instead.`,
      fix:
        replacement && !isReplaced ? rewriting(marker, markers, `Change to +${rewrittenAs}`, replacement) : undefined,
    };
  },
);
