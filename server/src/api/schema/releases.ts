import { isAtLeast } from '../../syntax/markers/versions.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { markersIn } from '../markers.js';

/** The controller-gen release that brought each change in how schemas are derived. */
export const SINCE = {
  /** Until then a Required marker counted only in a package that is optional by default. */
  requiredMarkerWins: 'v0.16.0',
  textMarshalerIsString: 'v0.17.0',
  /** Until then an alias was the type that it stands for. */
  seesAliases: 'v0.17.0',
  /** Until then a field of any named type had no `type` while its markers were applied. */
  seesLocalScalarTypes: 'v0.20.0',
  /** Until then the two were joined by `allOf`. */
  typeEnumHidesFieldEnum: 'v0.21.0',
  allowsTextKeys: 'v0.22.0',
  dropsRepeatedListKeys: 'v0.22.0',
  omitZeroIsOptional: 'v0.22.0',
  fieldListTypeWins: 'v0.22.0',
  oneOfIsSum: 'v0.22.0',
  seesNamedCollections: 'v0.23.0',
  mergesPropertyCounts: 'v0.23.0',
  requiredIsNonEmpty: 'v0.23.0',
} as const;

export function generatorHas(file: SourceFile, change: keyof typeof SINCE): boolean {
  return isAtLeast(markersIn(file).profile.version, SINCE[change]);
}

/** For a change that brought a failure, which is not reported on a guess at the release. */
export function generatorSurelyHas(file: SourceFile, change: keyof typeof SINCE): boolean {
  return markersIn(file).profile.known && generatorHas(file, change);
}
