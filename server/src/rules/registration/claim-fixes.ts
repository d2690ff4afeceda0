// Only a word that states a plural or a scope is rewritten. A signature or a key function is left to a person.
import { distance } from 'fastest-levenshtein';
import type { TextEdit } from '../../edit/text-edit.js';
import { ruleCodeOf, type Claim } from '../../layers/layer.js';
import { typeMarkers, resourceSettingsOf, type Scope } from '../../api/type-markers.js';
import { markersIn } from '../../api/markers.js';
import { withoutMarker, withTypeMarker } from '../../refactor/comment-edits.js';
import { textAt } from '../../refactor/rename/regions.js';
import type { Fix } from '../rule.js';
import type { Dissent } from './claims.js';
import { wordOf } from '../../layers/spellings.js';

/** Further from the plural than this, one of calicoctl's aliases is meant as it stands. */
const MAX_SLIP = 3;

function fixOf<C extends Claim<string>>(
  { layer, claim, others, isOutvoted }: Dissent<C>,
  title: string,
  editOf: (claim: C) => TextEdit | undefined,
): Fix | undefined {
  if (ruleCodeOf(layer) === 'stale-generated' || !isOutvoted()) return undefined;
  const claims = [claim, ...others];
  const edits = claims.flatMap((each) => editOf(each) ?? []);
  return edits.length === claims.length ? { title, edits } : undefined;
}

export function pluralFix(dissent: Dissent<Claim<string>>, plural: string): Fix | undefined {
  return fixOf(dissent, `Change the plural to "${plural}"`, (claim) => {
    if (claim.implied) return withResourceArgument(claim, `path=${plural}`);
    const word = wordOf(claim);
    const isAlias = claim.minor && dissent.layer.keyedByPlural && distance(claim.value, plural) > MAX_SLIP;
    if (!word || isAlias) return undefined;
    // Letters that stay keep their case.
    const text = textAt(word);
    const newText = [...plural].map((letter, at) => (text[at]?.toLowerCase() === letter ? text[at] : letter)).join('');
    return { ...word, newText };
  });
}

export function scopeFix(dissent: Dissent<Claim<Scope>>, scope: Scope): Fix | undefined {
  return fixOf(dissent, `Make it ${scope} here`, (claim) => {
    const { file, span, value, implied } = claim;
    if (implied) return withResourceArgument(claim, `scope=${scope}`);
    const text = textAt(claim);
    if (/^(true|false)$/.test(text)) return { file, span, newText: String(scope === 'Namespaced') };
    if (text.replaceAll('"', '') === value) return { file, span, newText: text.replace(value, scope) };
    const marker = markersIn(file).all.find(
      ({ start, name }) => start === span.start && name === 'genclient:nonNamespaced',
    );
    return marker && withoutMarker(file, marker);
  });
}

/** An implied claim stands on the type's resource marker, or on its name if it has none. */
function withResourceArgument({ file, span }: Claim<string>, argument: string): TextEdit | undefined {
  const declaration = file.go.types.find(
    (each) =>
      each.name === span || typeMarkers({ file, declaration: each }, 'controllerGen').some((marker) => marker === span),
  );
  if (!declaration) return undefined;
  const { marker } = resourceSettingsOf({ file, declaration });
  if (!marker) return withTypeMarker({ file, declaration }, `+kubebuilder:resource:${argument}`);
  const start = marker.start + '+kubebuilder:resource'.length;
  return {
    file,
    span: { start, end: Math.min(start + 1, marker.end) },
    newText: `:${argument}${marker.args.size > 0 ? ',' : ''}`,
  };
}
