import { markersIn } from '../api/markers.js';
import type { Project } from '../go/project.js';
import { placesOf } from '../api/schema/index.js';
import { touches } from '../base/span.js';
import type { Finding } from './rule.js';

/** The Kind that a finding names, or else the only one that is made of the type that it is on. */
export function kindConcerned(project: Project, { kind, file, span }: Finding): string | undefined {
  if (kind !== undefined || !file.isGo) return kind;
  const owner = markersIn(file).all.find((marker) => touches(marker, span.start))?.attachment.controllerGen;
  const type = owner?.target === 'type' ? owner.node : file.go.types.find((each) => touches(each, span.start));
  const [only, other] = new Set(type && placesOf(project, file, type).map((place) => place.kind.name));
  return other === undefined ? only : undefined;
}
