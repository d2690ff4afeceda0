import { isRequired, jsonTagOf, presenceMarkersOf, saysRequired } from '../../api/schema/presence.js';
import { schemaRule } from './scopes.js';

export const optionalAndRequired = schemaRule(
  'optional-and-required',
  'A field is marked both optional and required.',
  ({ project, file, field, name, list }) => {
    const tag = field && jsonTagOf(field);
    if (!tag || list) return undefined;
    const markers = presenceMarkersOf({ file, field });
    const required = markers.length > 1 && isRequired(project, { file, field }, tag);
    const winner = markers.find((marker) => saysRequired(marker) === required);
    const loser = markers.find((marker) => saysRequired(marker) !== required);
    if (!winner || !loser) return undefined;
    return {
      span: loser,
      severity: 'warning',
      message: `+${winner.name} overrides +${loser.name}, so ${name} is ${required ? 'required' : 'optional'} in the CRD. Remove the one that is not meant.`,
      related: [{ file, span: winner, message: 'This one decides.' }],
    };
  },
);
