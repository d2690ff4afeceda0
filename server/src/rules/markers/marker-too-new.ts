import { sinceOn } from '../../catalog/availability.js';
import { markerRule } from './marker-rule.js';

export const markerTooNew = markerRule(
  'marker-too-new',
  'A marker came after the controller-gen release that the repository uses.',
  ({ definition, ignored, readBy, attachment }, { profile }) => {
    const target = attachment.controllerGen?.target;
    if (!definition || !target || ignored !== 'too-new' || readBy.length > 0) return undefined;
    const place = definition.targetSince?.[target] ? ` on a ${target}` : '';
    return {
      severity: 'warning',
      slip: definition.name + place,
      message: `+${definition.name}${place} needs controller-gen ${sinceOn(definition, target)} or later, but ${profile.source} has ${profile.version}, which ignores it. Upgrade controller-gen, or remove the marker.`,
    };
  },
);
