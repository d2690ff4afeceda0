import type { Json } from '../../api/schema/index.js';
import { generatorHas } from '../../api/schema/releases.js';
import { withoutMarker } from '../../refactor/comment-edits.js';
import { schemaRule, stated } from './scopes.js';
import { listed, remarkOn, shown } from './wording.js';

/** The values of the first list that the second lacks, as a message shows them. */
export function lackingFrom(values: readonly Json[], others: readonly Json[]): string[] {
  const known = new Set(others.map((each) => JSON.stringify(each)));
  return values.filter((each) => !known.has(JSON.stringify(each))).map(shown);
}

export const enumOnTypeAndField = schemaRule(
  'enum-on-type-and-field',
  'A field has an Enum, and so has its named type.',
  (scope) => {
    const { file, schema, markers, goType } = scope;
    const own = stated(scope, 'enum');
    const [inherited] = schema.base?.settingsOf('enum') ?? [];
    if (!own || !inherited) return undefined;
    const type = file.text.slice(goType.start, goType.end);
    const { marker } = own.origin;
    const finding = {
      span: marker,
      severity: 'warning',
      related: remarkOn(inherited, `The Enum of ${type}.`),
    } as const;
    const isDropped = generatorHas(file, 'typeEnumHidesFieldEnum');

    const extra = lackingFrom(own.value, inherited.value);
    if (extra.length > 0) {
      const message = `The Enum of ${type} lacks ${listed(extra)} and still applies, so the API server refuses what only this Enum lists. Keep one Enum, on the type.`;
      return { ...finding, message };
    }
    const omitted = lackingFrom(inherited.value, own.value);
    if (omitted.length > 0) {
      const message = `controller-gen ${markers.profile.version} drops this Enum for that of ${type}, so the API server accepts ${listed(omitted)} too. Narrow it with a CEL rule, or give the field a type of its own.`;
      return isDropped && markers.profile.known ? { ...finding, message } : undefined;
    }
    const edit = withoutMarker(file, marker);
    const effect = isDropped
      ? 'so this one has no effect'
      : 'so the CRD gets an allOf with both copies instead of an enum, and kubectl explain and documentation tools do not show the values';
    return {
      ...finding,
      severity: isDropped ? 'info' : 'warning',
      message: `The field's type, ${type}, already has this Enum, ${effect}. Remove the Enum from the field.`,
      fix: edit && { title: 'Remove the repeated Enum', edits: [edit], safe: isDropped && markers.profile.known },
    };
  },
);
