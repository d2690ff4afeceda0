import { stringsIn } from '../../api/type-markers.js';
import { isRead, markerRule } from './marker-rule.js';

export const webhookSideEffects = markerRule(
  'webhook-side-effects',
  'A webhook marker lacks sideEffects, or has a value that only v1beta1 allowed.',
  (marker) => {
    if (marker.name !== 'kubebuilder:webhook' || !isRead(marker) || marker.errors.length > 0) return undefined;
    // Releases that do not ask for admissionReviewVersions write v1beta1, which needs neither.
    const versions = stringsIn(marker, 'webhookVersions').map(({ value }) => value);
    if (!marker.args.has('admissionReviewVersions') || (versions.length > 0 && !versions.includes('v1')))
      return undefined;
    const [written] = stringsIn(marker, 'sideEffects');
    if (written && !/^(?:some|unknown)$/i.test(written.value)) return undefined;
    return {
      span: written ?? marker.nameSpan,
      severity: 'error',
      message: `A v1 webhook ${written ? `cannot have sideEffects=${written.value}` : 'must state its sideEffects'}, so controller-gen fails. Write sideEffects=None, or NoneOnDryRun if it changes other things except in a dry run.`,
    };
  },
);
