import { clientPlural, crdPlural } from '../../catalog/plurals.js';
import type { KindType } from '../../api/kind-types.js';
import { resourceSettingsOf, stringsIn, typeMarkers } from '../../api/type-markers.js';
import type { Span } from '../../base/span.js';
import { linesAbove } from '../comment-edits.js';
import { textAt } from './regions.js';
import type { Renaming } from './renaming.js';

/** Changes the markers that state the Kind's names, and adds those without which a generator would choose another plural. */
export function renameInMarkers(renaming: Renaming): void {
  const { oldKind, spelling, decisions } = renaming;
  const { from, to } = spelling;
  if (from.plural !== clientPlural(from.name).toLowerCase())
    decisions.oneWay.add(`the plural ${from.plural}, unless it is asked for with --plural`);
  for (const type of oldKind.types) {
    const { file } = type;
    const replace = (span: Span | undefined, old: string, fresh: string): void => {
      const start = span ? textAt({ file, span }).lastIndexOf(old) : -1;
      if (span && start >= 0)
        decisions.edit(file, { start: span.start + start, end: span.start + start + old.length }, fresh);
    };
    const added: string[] = [];

    const { marker, path } = resourceSettingsOf(type);
    replace(path, from.plural, to.plural);
    replace(stringsIn(marker, 'singular')[0], from.name.toLowerCase(), to.name.toLowerCase());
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
    replace(resourceName, from.plural, to.plural);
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
