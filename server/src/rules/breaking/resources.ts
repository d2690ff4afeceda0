import { resourceSettingsOf, typeMarkers } from '../../api/type-markers.js';
import { crdPlural } from '../../catalog/plurals.js';
import type { Served } from '../../layers/served.js';
import type { Location } from '../../workspace/source-file.js';
import { listed } from '../schema/wording.js';
import { breaks, changeId, HARMLESS, type Change, type Consequence } from './change.js';

export const UNREACHABLE = 'its clients and manifests stop working';

export function unservedMarkerOf({ type }: Served): Location | undefined {
  const [span] = typeMarkers(type, 'controllerGen', 'kubebuilder:unservedversion');
  return span && { file: type.file, span };
}

function change(aspect: string, id: string, what: string, consequence: Consequence, at?: Location): Change {
  return { category: 'resource', aspect, id, what, at, ...consequence };
}

/** The changes to a Kind's names, scope and subresources. */
export function* resourceChanges(before: Served, after: Served): Generator<Change> {
  const [old, now] = [resourceSettingsOf(before.type), resourceSettingsOf(after.type)];
  const at = now.marker && { file: after.type.file, span: now.marker };
  const isCrd = before.hasCrd && after.hasCrd;
  const [oldScope, scope] = isCrd
    ? [old.scope?.value ?? 'Namespaced', now.scope?.value ?? 'Namespaced']
    : [before.entry.scope, after.entry.scope];
  if (oldScope !== scope) {
    const consequence = breaks('clusters that have it cannot be upgraded', 'Add a new Kind instead.');
    yield change('scope', changeId('scope', scope), `changed its scope from ${oldScope} to ${scope}`, consequence, at);
  }
  if (!isCrd) return;
  const [oldPlural, plural] = [old, now].map(({ path }) => path?.value ?? crdPlural(after.kind));
  if (oldPlural !== plural) {
    const consequence = breaks('stored objects stay behind in the old CRD', 'Keep the plural.');
    yield change(
      'plural',
      changeId('plural', plural),
      `changed its plural from ${oldPlural} to ${plural}`,
      consequence,
      at,
    );
  }
  const lost = old.shortNames.filter((name) => !now.shortNames.includes(name));
  if (lost.length > 0) {
    const consequence = breaks('scripts that say so fail', 'Keep the short name.');
    const what = `is no longer called ${listed(lost)}`;
    yield { ...change('shortName', changeId('no-shortName', ...lost), what, consequence, at), lost };
  }
  const gained = now.shortNames.filter((name) => !old.shortNames.includes(name));
  if (gained.length > 0)
    yield change('shortName', changeId('shortName', ...gained), `is now also called ${listed(gained)}`, HARMLESS, at);
  for (const name of ['status', 'scale']) {
    const [had, has] = [before, after].map(
      ({ type }) => typeMarkers(type, 'controllerGen', `kubebuilder:subresource:${name}`).length > 0,
    );
    if (had && !has) yield change(name, `no-${name}`, `lost its ${name} subresource`, breaks('requests to it fail'));
    if (has && !had) yield change(name, name, `gained a ${name} subresource`, HARMLESS);
  }
  const unserved = unservedMarkerOf(after);
  if (unserved)
    yield change(
      'served',
      'unserved',
      'is no longer served',
      breaks(UNREACHABLE, 'Deprecate it for a release first.'),
      unserved,
    );
}
