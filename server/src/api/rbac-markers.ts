import { memoizeWeakly } from '../base/memoize.js';
import type { Marker } from './markers.js';
import type { ResourceRule } from './resource-rules.js';
import { stringsIn } from './type-markers.js';

/** The rule that a +kubebuilder:rbac marker states. */
export const ruleOf = memoizeWeakly((marker: Marker): ResourceRule => {
  const values = (argument: string): string[] => stringsIn(marker, argument).map(({ value }) => value);
  const resources = stringsIn(marker, 'resources').map((each) => ({
    ...each,
    kind: 'scalar' as const,
    style: 'string' as const,
  }));
  const { start, end } = marker;
  return { start, end, groups: values('groups'), resources, resourceNames: [], verbs: values('verbs') };
});
