import { clientPlural, crdPlural } from '../../catalog/plurals.js';
import type { KindType } from '../../api/kind-types.js';
import { resourceSettingsOf, typeMarkers } from '../../api/type-markers.js';
import { linesAbove } from '../comment-edits.js';
import type { Renaming } from './renaming.js';

/** Adds the markers without which a generator would choose another plural. */
export function addPluralMarkers(renaming: Renaming): void {
  const { oldKind, spelling, decisions } = renaming;
  const { from, to } = spelling;
  if (from.plural !== clientPlural(from.name).toLowerCase())
    decisions.oneWay.add(`the plural ${from.plural}, unless it is asked for with --plural`);
  for (const type of oldKind.types) {
    const { file } = type;
    const added: string[] = [];

    const { marker, path } = resourceSettingsOf(type);
    if (!path && to.plural !== crdPlural(to.name) && (marker ?? yieldsCrd(renaming, type))) {
      // A second resource marker would undo the first.
      if (marker)
        decisions.edit(
          file,
          { start: marker.end, end: marker.end },
          `${marker.args.size > 0 ? ',' : ':'}path=${to.plural}`,
        );
      else added.push(`// +kubebuilder:resource:path=${to.plural}`);
      decisions.oneWay.add(`path=${to.plural} is added to the resource marker in ${file.path}, for controller-gen`);
    }

    const [resourceName] = typeMarkers(type, 'gengo', 'resourceName');
    const [genclient] = typeMarkers(type, 'gengo', 'genclient');
    if (genclient && !resourceName && to.plural !== clientPlural(to.name).toLowerCase()) {
      added.push(`// +resourceName=${to.plural}`);
      decisions.oneWay.add(`+resourceName=${to.plural} is added in ${file.path}, for client-gen`);
    }

    // Both families of generators read the comment group above the doc comment, as well as that comment.
    const anchor = genclient ?? typeMarkers(type, 'controllerGen')[0] ?? type.declaration;
    const { span, newText } = linesAbove(file, anchor.start, added);
    if (newText) decisions.edit(file, span, newText);
  }
}

/** A twin is the only struct of the Kind that controller-gen does not read. */
function yieldsCrd({ oldKind }: Renaming, type: KindType): boolean {
  const version = oldKind.versions.find(({ kind }) => kind.type === type);
  return version ? version.registry.yieldsCrd(version.kind) : oldKind.versions.every(({ kind }) => kind.twin !== type);
}
