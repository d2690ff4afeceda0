import type { Rule } from '../rule.js';
import { dissents } from './claims.js';

export const scopeMismatch: Rule = {
  code: 'scope-mismatch',
  summary: "A Kind's scope differs between the places that state it.",
  *check({ entries }) {
    for (const entry of entries) {
      const { kind, scope } = entry;
      for (const { layer, claim, severity, related } of dissents(
        entry,
        (site) => site.scopes,
        (each) => each.value === scope,
      )) {
        const stated = claim.implied ? `defaults to scope ${claim.value}` : `has scope ${claim.value}`;
        const remedy =
          claim.implied && scope === 'Cluster'
            ? 'Add +kubebuilder:resource:scope=Cluster to the type.'
            : `Make it ${scope} here too.`;
        const message = `${kind.name} ${stated} here (${layer.title}) but is ${scope} elsewhere, so the two disagree on whether its objects have a namespace. ${remedy}`;
        yield { file: claim.file, span: claim.span, kind: kind.name, severity, message, related };
      }
    }
  },
};
