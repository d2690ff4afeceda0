import type { Field } from '../../syntax/go/ast.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { DeclaredType } from '../../go/package.js';
import { accumulates, type Keyword, type Keywords, type Setting } from './keywords.js';

export interface DeclaredField {
  readonly file: SourceFile;
  readonly field: Field;
}

export interface Property {
  /** The JSON name. */
  readonly name: string;
  readonly required: boolean;
  readonly schema: Schema;
  /** Absent inside a well-known Kubernetes type. */
  readonly declared?: DeclaredField;
}

export interface Members {
  /** With those of inline structs. */
  readonly properties: ReadonlyMap<string, Property>;
  /** The fields whose properties and markers are merged into this struct's. */
  readonly inlined: readonly Property[];
  /** The names that several of its own and its inline structs' fields have. The generator merges their schemas. */
  readonly repeated?: ReadonlySet<string>;
  /** False where there may be properties that cannot be seen. */
  readonly complete: boolean;
  /** The inline types that cannot be read, as `import/path.Name`. */
  readonly unread?: readonly string[];
  /** Those of a map that it inlines. */
  readonly values?: Schema;
  /** As the struct declares them, with those that are in no schema. */
  readonly fields?: readonly DeclaredField[];
}

/** Why controller-gen fails on a Go type. */
export interface Unsupported {
  /** Completes "The field holds …". */
  readonly what: string;
  readonly remedy: string;
  /** An option of the generator allows it. */
  readonly isFloat?: boolean;
  /** A Type marker on the same declaration repairs it. */
  readonly unlessTyped?: boolean;
}

/** What a schema holds. Each part is derived on first use, which is what lets types be recursive. */
export interface Parts {
  /** The schema that this one refines: the named type's, for a field or for `type A B`. */
  readonly base?: Schema;
  readonly settings?: readonly Setting[];
  readonly itemSettings?: readonly Setting[];
  readonly declared?: DeclaredType;
  /** The import path and name of a type that is known without being read. */
  readonly wellKnown?: string;
  readonly opaque?: boolean;
  /** The import path and name of a type whose package is out of sight. */
  readonly unresolved?: string;
  /** The generator leaves out the doc comment of a type that writes its own JSON. */
  readonly undocumented?: boolean;
  readonly unsupported?: Unsupported;
  readonly isSchemaless?: boolean;
  /** The type that the generator sees while it applies markers, where that is not the one among the settings. */
  readonly visibleType?: () => string | undefined;
  readonly items?: () => Schema;
  readonly values?: () => Schema;
  readonly members?: () => Members;
}

/** The OpenAPI schema of a Go type or field. */
export class Schema {
  /** The schema of the named type, without what this declaration adds. */
  readonly base: Schema | undefined;
  /** What this declaration itself sets, with only the last of each keyword that is not a list. */
  readonly own: readonly Setting[];
  /** Its type is not in the workspace, or has no schema. Only what markers add is known, so it is never judged. */
  readonly opaque: boolean;
  /** Such as `k8s.io/apimachinery/pkg/apis/meta/v1.Time`. */
  readonly wellKnown: string | undefined;
  #namedTypes?: readonly DeclaredType[];
  #settings?: readonly Setting[];
  #items?: Schema;
  #values?: Schema;
  #members?: Members;

  constructor(private readonly parts: Parts) {
    const { base, settings = [] } = parts;
    this.base = base;
    this.own = settings.filter(
      (setting) =>
        accumulates(setting.keyword) || settings.findLast((each) => each.keyword === setting.keyword) === setting,
    );
    this.opaque = parts.opaque ?? base?.opaque ?? false;
    this.wellKnown = parts.wellKnown ?? base?.wellKnown;
  }

  /** The same declaration with more markers applied to it. */
  with(
    settings: readonly Setting[],
    more: Pick<Parts, 'itemSettings' | 'declared' | 'unsupported' | 'visibleType'> = {},
  ): Schema {
    return new Schema({ ...this.parts, ...more, settings: [...this.own, ...settings] });
  }

  /** The type that this very declaration is, if it is one. */
  get declared(): DeclaredType | undefined {
    return this.parts.declared;
  }

  /** Of this declaration itself, and not of its named type or its parts. */
  get unsupported(): Unsupported | undefined {
    return this.parts.unsupported;
  }

  get isSchemaless(): boolean {
    return this.parts.isSchemaless ?? false;
  }

  /** Markers are applied before named types are looked up, so the generator often sees no type then. */
  get visibleType(): string | undefined {
    const own = this.own.find((setting): setting is Setting<'type'> => setting.keyword === 'type');
    return this.parts.visibleType && !own?.origin ? this.parts.visibleType() : own?.value;
  }

  get unresolved(): string | undefined {
    return this.parts.unresolved ?? this.base?.unresolved;
  }

  /** The named types whose doc comments may describe it, outermost first. */
  get documentedTypes(): DeclaredType[] {
    const { declared, undocumented } = this.parts;
    return [...(declared && !undocumented ? [declared] : []), ...(this.base?.documentedTypes ?? [])];
  }

  /** The named types that it is defined by, outermost first. */
  get namedTypes(): readonly DeclaredType[] {
    const { declared } = this.parts;
    return (this.#namedTypes ??= [...(declared ? [declared] : []), ...(this.base?.namedTypes ?? [])]);
  }

  /** Those of the structs that it inlines, its own and its named type's: the order in which rules are written out. */
  get settings(): readonly Setting[] {
    return (this.#settings ??= [...this.inlinedSettings(), ...this.own, ...(this.base?.settings ?? [])]);
  }

  /** Nearest first. More than one is a list of rules or keys, or else constraints that all hold. */
  settingsOf<K extends Keyword>(keyword: K): Setting<K>[] {
    return this.settings.filter((setting): setting is Setting<K> => setting.keyword === keyword);
  }

  /** The nearest value: a field's before its type's. */
  get<K extends Keyword>(keyword: K): Keywords[K] | undefined {
    return this.settings.find((setting): setting is Setting<K> => setting.keyword === keyword)?.value;
  }

  get type(): string | undefined {
    return this.get('type');
  }

  get items(): Schema | undefined {
    if (this.#items) return this.#items;
    const { items, itemSettings = [] } = this.parts;
    const plain = items ? items() : this.base?.items && new Schema({ base: this.base.items });
    return (this.#items = itemSettings.length > 0 ? plain?.with(itemSettings) : plain);
  }

  /** The `additionalProperties` of a map. */
  get values(): Schema | undefined {
    return (this.#values ??= this.parts.values?.() ?? this.base?.values ?? this.members?.values);
  }

  /** Undefined for anything but a struct. */
  get members(): Members | undefined {
    return (this.#members ??= this.parts.members?.() ?? this.base?.members);
  }

  get properties(): ReadonlyMap<string, Property> | undefined {
    return this.members?.properties;
  }

  private inlinedSettings(): Setting[] {
    const inlined = this.parts.members ? (this.members?.inlined ?? []) : [];
    // A struct that is inlined along two routes counts once, or the list could double at each level.
    const settings = new Set(inlined.toReversed().flatMap(({ schema }) => schema.settings));
    return [...settings].filter(({ keyword }) => keyword !== 'type');
  }
}

export const OPAQUE = new Schema({ opaque: true });

/** A schema that no marker has a part in. */
export function plain(keywords: Partial<Keywords>, parts: Parts = {}): Schema {
  const settings = Object.entries(keywords).map(([keyword, value]) => ({ keyword: keyword as Keyword, value }));
  return new Schema({ ...parts, settings });
}
