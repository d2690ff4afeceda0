import { jsonTagOf } from '../../api/schema/index.js';
import { presenceMarkersOf } from '../../api/schema/presence.js';
import { docLinesAbove } from '../../syntax/go/comments.js';
import { fieldRule } from './field-rule.js';

/** At the start of a sentence, so that an optional part of the value does not count. */
const SAYS_OPTIONAL = new RegExp(
  [
    /(?:^|\. )(?:\(?optional[.:,)]|(?:an )?optional \w|(?:it|this|this field) is optional\b)/,
    /^\w+ (?:is|are|holds|contains|specifies|defines) (?:an |the )?optional\b|^\w+ optionally\b|\(optional\)\.?$/,
    /(?:^|\. )(?:if|when) (?:it is |this is |this field is )?(?:omitted|unset|unspecified|not (?:set|specified|provided))\b/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);

export const missingOmitempty = fieldRule(
  'missing-omitempty',
  'A field that is meant to be optional lacks omitempty, so it is required or sent as null.',
  (field) => !field.embedded && !/omit(?:empty|zero)/.test(field.tag?.value ?? ''),
  ({ file, field, name, schema, places }) => {
    if (jsonTagOf(field)?.inline || schema.get('default') !== undefined) return undefined;
    const isRequired = (): boolean => places().every(({ property }) => property?.required);
    const lines = docLinesAbove(file.go, field.start).map((line) => line.trim());
    const prose = lines.filter((line) => line && !line.startsWith('+')).join(' ');
    const isUnmarked = (): boolean => presenceMarkersOf({ file, field }).length === 0;
    // A marker that is misspelt or lacks its plus has a finding of its own.
    const hasBrokenMarker = lines.some((line) => /^[+\w:]*opt\w*$/i.test(line));
    if (SAYS_OPTIONAL.test(prose) && !hasBrokenMarker && isUnmarked() && isRequired())
      return {
        severity: 'warning',
        message: `The comment lets ${name} be left out, but without omitempty or +optional the CRD requires it, so the API server refuses such an object. Add omitempty to the json tag.`,
      };
    if ((field.type.kind !== 'slice' && field.type.kind !== 'map') || schema.get('nullable')) return undefined;
    if (!isRequired())
      return {
        severity: 'info',
        slip: 'null',
        message: `A Go client that does not set ${name} sends null, which server-side apply refuses. Add omitempty to the json tag, or omitzero if an empty value must still be sent.`,
      };
    const isStatus =
      isUnmarked() && !schema.get('minItems') && places().every(({ path }) => /^\.status\.\w+$/.test(path));
    return isStatus
      ? {
          severity: 'info',
          message: `Without omitempty or +optional the CRD requires ${name}, so the API server refuses a status in which it is nil. Add omitempty to the json tag.`,
        }
      : undefined;
  },
);
