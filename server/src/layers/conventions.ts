import type { Scope } from '../api/type-markers.js';
import type { LayerPath } from './layer-path.js';
import type { Kind } from './site.js';

export interface DerivedName {
  readonly before: string;
  readonly after: string;
  /** It cannot be that of a Kind of the same name in another group. */
  readonly hasGroup?: boolean;
}

/** The habits of a layout, which are the same in all of its repositories. `new` and `rename` follow them. */
export interface Conventions {
  /** The scope of a new Kind, unless another is asked for. By default, Namespaced. */
  readonly usualScope?: Scope;
  /** The file that the layout's guide puts a Kind in. The repository's own habit comes first. */
  readonly typesFileOf?: (name: string) => string | undefined;
  /** A cluster-scoped Kind's List has +genclient:nonNamespaced too. */
  readonly marksScopeOfLists?: boolean;
  /** Directories whose files feed the generators, and name generated code. */
  readonly generatorInputs?: readonly LayerPath[];
  /** What the layout's own code puts before a plural to make the name of another resource. */
  readonly resourcePrefixes?: readonly string[];
  /** The names that the layout's tools make by joining other words to the Kind's name in lower case. */
  readonly namesDerivedFrom?: (kind: Kind) => readonly DerivedName[];
}
