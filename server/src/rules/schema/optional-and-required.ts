import { presenceMarkersOf, saysRequired } from '../../model/schema/presence.js';
import { schemaRule } from './subjects.js';

export const optionalAndRequired = schemaRule(
  'optional-and-required',
  'A field is marked both optional and required.',
  ({ file, field, name, list }) => {
    const [winner, ...others] = field && !list ? presenceMarkersOf({ file, field }) : [];
    const loser = winner && others.find((marker) => saysRequired(marker) !== saysRequired(winner));
    if (!loser) return undefined;
    return {
      span: loser,
      severity: 'warning',
      message: `+${winner.name} overrides +${loser.name}, so ${name} is ${saysRequired(winner) ? 'required' : 'optional'} in the CRD. Remove the one that is not meant.`,
      related: [{ file, span: winner, message: 'This one decides.' }],
    };
  },
);
