import { served } from '../needs.js';
import type { Rule } from '../rule.js';
import { dissents } from './claims.js';
import { scopeFix } from './claim-fixes.js';
import { forEachKind, oncePerSpan } from '../units.js';

export const scopeMismatch: Rule = {
  code: 'scope-mismatch',
  summary: "A Kind's scope differs between the places that state it.",
  check: oncePerSpan(
    forEachKind(function* (entry) {
      const { kind, scope } = entry;
      for (const dissent of dissents(
        entry,
        (site) => site.scopes,
        (each) => each.value === scope,
      )) {
        const { layer, claim, severity, related } = dissent;
        const stated = claim.implied ? `defaults to scope ${claim.value}` : `has scope ${claim.value}`;
        const remedy =
          claim.implied && scope === 'Cluster'
            ? 'Add +kubebuilder:resource:scope=Cluster to the type.'
            : `Make it ${scope} here too.`;
        const message = `${kind.name} ${stated} here (${layer.title}) but is ${scope} elsewhere, so the two disagree on whether its objects have a namespace. ${remedy}`;
        // Where nothing is written here and one marker says otherwise, that marker is all there is to point at.
        const [witness] = related;
        const { span } = claim.implied && related.length === 1 && witness?.file === claim.file ? witness : claim;
        yield {
          file: claim.file,
          span,
          kind: kind.name,
          severity,
          message,
          related,
          needs: served(kind.type),
          findFix: () => scopeFix(dissent, scope),
        };
      }
    }),
  ),
};
