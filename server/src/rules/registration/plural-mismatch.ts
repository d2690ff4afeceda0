import type { Spelling } from '../../layers/layer.js';
import { spellingsOf } from '../../layers/spellings.js';
import { IN_ROLE, served } from '../needs.js';
import type { Rule } from '../rule.js';
import { forEachKind, oncePerSpan } from '../units.js';
import { pluralFix } from './claim-fixes.js';
import { dissents } from './claims.js';

export const pluralMismatch: Rule = {
  code: 'plural-mismatch',
  summary: "A Kind's plural differs between its layers.",
  check: oncePerSpan(
    forEachKind(function* (entry) {
      const { kind, registry } = entry;
      const expected = ({ of }: Spelling): string[] => (of ? [registry.pluralOf(kind, of)] : registry.pluralsOf(kind));
      for (const dissent of dissents(
        entry,
        (site) => spellingsOf(site, 'plural'),
        (each) => expected(each).includes(each.value),
      )) {
        const { layer, claim, severity, related } = dissent;
        const [plural = ''] = expected(claim);
        const [stated, remedy] = claim.implied
          ? [`defaults to "${claim.value}"`, `Add path=${plural} to its +kubebuilder:resource marker.`]
          : [`is "${claim.value}"`, `Change it to "${plural}".`];
        const effect = claim.minor
          ? 'users are shown a name that the resource does not have'
          : 'this layer refers to a resource that the others do not know';
        const message = `The plural of ${kind.name} ${stated} here (${layer.title}) but is "${plural}" elsewhere, so ${effect}. ${remedy}`;
        yield {
          file: claim.file,
          span: claim.span,
          kind: kind.name,
          severity,
          message,
          related,
          needs: layer.feedsRole ? IN_ROLE : served(kind.type),
          findFix: () => pluralFix(dissent, plural),
        };
      }
    }),
  ),
};
